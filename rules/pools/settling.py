"""From a posted result to the payout: agreeing to it, and disputing it."""

from dataclasses import replace

from rules.pools import entries, lapsing
from rules.pools.actions import Agree, Dispute, EventFinished
from rules.pools.payouts import could_win_more, payouts, winnings
from rules.pools.stakes import refund
from rules.pools.state import Phase, Pool, Posting, Verdict, Why
from rules.pools.terms import Kind
from rules.refusal import Refusal, Stale
from rules.text.messages import msg


class Ruled(Refusal):
    code = "result-ruled"

    def __init__(self) -> None:
        super().__init__(
            msg("A moderator has ruled. Only a moderator with no stake can change the result.")
        )


def concerned(pool: Pool, answers: tuple[int, ...]) -> set[int]:
    """Those whom another result would pay more. If this one refunds everyone, that is all."""
    paid = payouts(pool, answers)
    present = {player for player, stake in pool.stakes.items() if not stake.given_up}
    if all(paid.get(player) == stake.amount for player, stake in pool.stakes.items()):
        return present
    return present - set(paid).difference(could_win_more(pool, paid))


def awaited(pool: Pool) -> set[int]:
    """Those whose agreement would have the posted result paid before its time."""
    posted = pool.hearing.posted
    if posted is None or not pool.is_running:
        return set()
    disputers = pool.hearing.disputers if pool.disputed else ()
    return (concerned(pool, posted.answers) - posted.agreed).union(disputers)


def agree(pool: Pool, action: Agree, now: float) -> Pool:
    posted = _answered(pool, action)
    if action.player not in awaited(pool):
        raise Refusal(
            msg("This result is not waiting for you to agree."), code="agreement-not-needed"
        )
    agreed = replace(posted, agreed=posted.agreed | {action.player})
    return _without_objection(_with(pool, agreed), action.player, now)


def dispute(pool: Pool, action: Dispute, now: float) -> Pool:
    player, hearing, posted = action.player, pool.hearing, _answered(pool, action)
    if posted.role.rules:
        raise Ruled
    # Each end of a dispute pings everybody, so nobody may start and end one over and over.
    if player in hearing.disputers or player in posted.doubted:
        raise Refusal(msg("You have already disputed this result."), code="already-disputed")
    posted = replace(posted, agreed=posted.agreed - {player}, doubted=posted.doubted | {player})
    pool = pool.with_hearing(claim=posted, disputers=(*hearing.disputers, player))
    return pool if hearing.disputers else start_dispute(pool, now)


def start_dispute(pool: Pool, now: float) -> Pool:
    """Every moderator gets their turn to rule before the pool can lapse."""
    last_turn = now + pool.waits.before_a_staked_ruling
    return lapsing.not_warned_before(pool.with_hearing(disputed_at=now), last_turn)


def give_up(pool: Pool, player: int, now: float) -> Pool:
    """Leave an entry to the house, which neither agrees nor disputes."""
    stake, objected = pool.stakes.get(player), player in awaited(pool)
    if stake and not stake.given_up:
        pool = replace(pool, stakes=pool.stakes | {player: replace(stake, given_up=True)})
    elif player not in pool.hearing.disputers:
        raise Stale
    if objected:
        pool = _without_objection(pool, player, now)
    # Even under a ruling, since they could never end a dispute that came back.
    return _without_dispute(pool, player)


def finish(pool: Pool, action: EventFinished) -> Pool:
    answers = action.winners
    if answers and pool.terms.kind is Kind.CLOSEST:
        if action.total is None:
            raise ValueError("a `closest` pool needs the winner's total")
        answers = (action.total,)
    return pay(pool, Verdict(answers)) if answers else refund(pool, Why.NO_WINNER)


def carry_out(pool: Pool, posted: Posting) -> Pool:
    if posted.answers:
        return pay(pool, Verdict(posted.answers, posted.by))
    return refund(pool, Why.MODERATOR if posted.role.rules else Why.CANCELLED)


def pay(pool: Pool, verdict: Verdict) -> Pool:
    pool = replace(pool, verdict=verdict, paid=winnings(pool, verdict.answers))
    return replace(pool, phase=Phase.SETTLED) if pool.paid else refund(pool, Why.NOBODY_WON)


def _answered(pool: Pool, action: Agree | Dispute) -> Posting:
    posted = pool.hearing.posted
    if posted is None and not pool.hearing.postings:
        raise Refusal(msg("No result has been posted yet."), code="no-result-yet")
    if posted is None or posted.number != action.posting:
        raise Refusal(
            msg("That result has been changed or withdrawn. `/pool list` shows how it stands."),
            code="result-changed",
        )
    if action.player != pool.host:
        entries.need_entry(pool, action.player)
    return posted


def _without_objection(pool: Pool, player: int, now: float) -> Pool:
    was_disputed = pool.disputed
    # A ruling keeps the dispute that it answers, which returns if the ruling is withdrawn.
    if not pool.hearing.ruling:
        pool = _without_dispute(pool, player)
    posted = pool.hearing.posted
    assert posted
    if not awaited(pool):
        return carry_out(pool, posted)
    if was_disputed and not pool.disputed:
        # The others may have been relying on the dispute, so they get the whole wait again.
        return _with(pool, replace(posted, pays_at=now + posted.wait)).with_hearing(warned=False)
    return pool


def _without_dispute(pool: Pool, player: int) -> Pool:
    return pool.with_hearing(disputers=tuple(p for p in pool.hearing.disputers if p != player))


def _with(pool: Pool, posted: Posting) -> Pool:
    return replace(pool, hearing=pool.hearing.showing(posted))
