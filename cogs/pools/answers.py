"""What somebody is told, in private, when they have acted in a pool."""

from bot.pools.requests import Pressed
from cogs.kit import text
from cogs.kit.screen import Screen
from cogs.kit.voice import tr, tr_n
from cogs.pools import card, hearing, screen, slips
from cogs.pools.view import PoolView
from rules.pools import Kind, Phase, actions, lapsing, payouts, posting
from rules.text.messages import Moment, Tokens


def to(
    action: type[actions.Press], pressed: Pressed, shown: PoolView, fixture: int
) -> Screen | str:
    """A card's slip goes on from `fixture`."""
    pool = shown.pool
    if action is actions.Enter and pool.terms.kind is Kind.CARD:
        return slips.picking(slips.of_picks(pool, pressed.player).at_next_blank(fixture))
    if action is actions.FillIn and pool.hearing.postings == pressed.before.hearing.postings:
        return slips.filling_in(slips.of_results(pool).at_next_blank(fixture))
    return _in_words(action, pressed, shown)


def _in_words(action: type[actions.Press], pressed: Pressed, shown: PoolView) -> str:
    pool = shown.pool
    if action is actions.Enter:
        return _entered(pressed, shown)
    if action is actions.Expect:
        return hearing.due(pool) or tr("This pool has no date for its result.")
    if action is actions.Withdraw and not pressed.before.stake_of(pressed.player):
        return tr("You have withdrawn.")
    if action is actions.Withdraw:
        back = Tokens(pressed.before.stake_of(pressed.player), bold=True)
        return tr("You have withdrawn, and have your {amount} back.", amount=back)
    if pool.phase is Phase.REFUNDED:
        return screen.refunded(pool)
    if pool.phase is Phase.SETTLED:
        if pool.terms.kind is Kind.CARD and not pool.terms.entry:
            return tr("🏁 Result: {result}", result=screen.result(shown))
        return tr_n(
            "The result is {result}, and {count} winner has been paid.",
            "The result is {result}, and {count} winners have been paid.",
            len(pool.paid),
            result=screen.result(shown),
        )
    if action is actions.Retract:
        return tr("You have withdrawn your result.")
    if action is actions.KeepWaiting:
        when = Moment(lapsing.refund_at(pool) or 0, "f")
        return tr("This pool will now wait for its result until {time}.", time=when)
    if action is actions.Agree:
        return text.lines(tr("You have agreed."), hearing.standing_of(shown))
    if action is actions.Dispute:
        return tr(
            "You have disputed the result. It cannot pay until you agree, or a moderator rules."
        )
    if pool.hearing.posted:
        undo = tr("If that is a mistake, press **Withdraw result**.")
        may_undo = posting.may_change(pool, pressed.player)
        return text.lines(*card.leaders(shown), hearing.status(shown), undo if may_undo else None)
    if pool.terms.event:
        return tr("The pool is closed. It pays by itself when there is a winner.")
    return tr("The pool is closed. Press **Settle** once the result is known.")


def _entered(pressed: Pressed, shown: PoolView) -> str:
    pool, player = shown.pool, pressed.player
    stake, earlier = pool.stakes[player], pressed.before.stakes.get(player)
    amount = Tokens(stake.amount, bold=True)
    if stake.on is None and len(pool.stakes) > len(pool.outcomes):
        return tr(
            "You are in, for {amount}, but there are more entries than players so far. "
            "If that leaves you nobody to draw, you are refunded.",
            amount=amount,
        )
    if stake.on is None:
        return tr(
            "You are in, for {amount}. The dice deal your outcomes at the close. "
            "The pot is now {pot}.",
            amount=amount,
            pot=Tokens(pool.total, bold=True),
        )
    values = {"amount": amount, "outcome": shown.outcome(stake.on)}
    prize = Tokens(payouts.would_win(pool, player), bold=True)
    if pool.terms.kind is Kind.CLOSEST:
        return text.lines(
            tr("You have guessed **{outcome}**, for {amount}.", **values),
            tr("If you alone are nearest, you win the pot, which is now {pot}.", pot=prize),
        )
    moved = earlier is not None and earlier.on != stake.on
    return text.lines(
        tr("Your whole stake of {amount} is now on **{outcome}**.", **values)
        if moved
        else tr("You have {amount} on **{outcome}**.", **values),
        tr("As things stand, that would win you {prize}, your stake included.", prize=prize),
    )
