"""A closed pool in words and buttons: the result that waits, its dispute, and its lapse."""

from discord import ButtonStyle

from cogs.kit import text
from cogs.kit.screen import Button, button
from cogs.kit.voice import tr, tr_in, tr_n, translate
from cogs.pools import card
from cogs.pools.view import MOST_DISPUTERS, PoolView
from rules.pools import Kind, Pool, Posting, lapsing, posting, settling
from rules.pools.card import as_results
from rules.text.messages import Listed, Moment


def result(view: PoolView, answers: tuple[int, ...]) -> str:
    """The winning outcomes, the number, or a card's results."""
    terms = view.pool.terms
    if terms.kind is Kind.CARD:
        return card.signs(as_results(answers))
    named = [f"**{view.outcome(each)}**" for each in answers[:5]]
    if terms.prizes[1:]:
        return " ".join(f"{text.place(n)} {each}" for n, each in enumerate(named, 1))
    return translate(Listed(named))


def status(view: PoolView) -> str:
    pool, posted = view.pool, view.pool.hearing.posted
    return text.lines(
        _claim(view, posted) if posted else _closed(view),
        standing_of(view),
        lapse(pool) if pool.hearing.warned else None,
    )


def standing_of(view: PoolView) -> str | None:
    """What the result is waiting for."""
    return _dispute(view) if view.pool.disputed else _wait(view.pool)


def _claim(view: PoolView, posted: Posting) -> str:
    player, said = view.name(posted.by), result(view, posted.answers)
    if posted.role.rules and posted.answers:
        words = tr(
            "⚖️ {player}, a moderator, rules that it is {result}.", player=player, result=said
        )
    elif posted.role.rules:
        words = tr("⚖️ {player}, a moderator, rules that every stake comes back.", player=player)
    elif posted.answers:
        words = tr("⚖️ {player} says that the result is {result}.", player=player, result=said)
    else:
        words = tr("⚖️ {player} wants to cancel this pool, and refund every stake.", player=player)
    return text.lines(words, staked_ruling(view))


def staked_ruling(view: PoolView) -> str | None:
    ruling = view.pool.hearing.ruling
    if ruling and ruling.role.rules_with_a_stake:
        return tr(
            "{player} has ruled on a pool in which they have a stake.", player=view.name(ruling.by)
        )
    return None


def _wait(pool: Pool) -> str | None:
    if (pays_at := pool.hearing.pays_at) is None:
        return None
    if not (awaited := settling.awaited(pool)):
        return tr("It becomes final {when}.", when=Moment(pays_at))
    return tr_n(
        "It becomes final {when}, or as soon as {count} more entrant agrees.",
        "It becomes final {when}, or as soon as {count} more entrants agree.",
        len(awaited),
        when=Moment(pays_at),
    )


def lapse(pool: Pool) -> str:
    when = Moment(lapsing.refund_at(pool) or 0)
    return tr("⏳ Unless this pool is settled, every stake comes back {when}.", when=when)


def due(pool: Pool) -> str | None:
    if (decided_at := pool.terms.decided_at) is None:
        return None
    return tr("🏁 The result is due on {time}.", time=Moment(decided_at, "F"))


def answers(pool: Pool) -> list[Button]:
    """What its entrants and its host can say to how it stands."""
    posted, found = pool.hearing.posted, []
    if posted:
        which = pool.number, posted.number
        found.append(
            button(tr_in("button", "Agree"), "pool-agree", *which, style=ButtonStyle.success)
        )
        if not posted.role.rules:
            label = tr_in("button", "Dispute")
            found.append(button(label, "pool-dispute", *which, style=ButtonStyle.danger))
    if lapsing.can_keep_waiting(pool):
        found.append(button(tr_in("button", "Keep waiting"), "pool-wait", pool.number))
    return found


def _closed(view: PoolView) -> str:
    pool = view.pool
    if (anyone_at := posting.entrants_may_settle_at(pool)) is None:
        return tr("🔒 Closed. It pays by itself when there is a winner.")
    return text.lines(
        tr("🔒 Closed. {host} will post the result.", host=view.name(pool.host)),
        due(pool),
        "-# " + tr("Any entrant can post it from {time}.", time=Moment(anyone_at, "f")),
    )


def _dispute(view: PoolView) -> str | None:
    hearing = view.pool.hearing
    if view.pool.terms.event and not hearing.posted:
        return None
    return tr(
        "**Disputed by {players}.** No result is final until they agree, or a moderator rules.",
        players=Listed(view.name(player) for player in hearing.disputers[:MOST_DISPUTERS]),
    )
