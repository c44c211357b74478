"""From the close to the payout: posting a result, and agreeing to it or disputing it."""

from dataclasses import replace

from rules.messages import Moment, msg
from rules.pools import entries
from rules.pools.actions import EventFinished, Settle
from rules.pools.closing import need_undisputed
from rules.pools.returns import winnings
from rules.pools.stakes import refund
from rules.pools.state import Phase, Pool, Verdict, Why
from rules.pools.terms import Kind
from rules.refusal import Refusal, Stale


def settle(pool: Pool, action: Settle, now: float) -> Pool:
    player, answers = action.player, (action.answer,)
    if pool.terms.event:
        raise Refusal(
            msg("A pool on a night or a cup is settled by its result."), code="pool-settles-itself"
        )
    if pool.phase is Phase.OPEN:
        raise Refusal(
            msg("This pool is still open. It must close before it can be settled."),
            code="pool-still-open",
        )
    impartial = pool.is_impartial(player)
    if not (action.moderator and impartial):
        need_undisputed(pool)
    if not (action.moderator or player == pool.host):
        _need_entrants_turn(pool, player, now)
    entries.check_answer(pool, action.answer)
    if impartial:
        return pay(pool, Verdict(answers, player))
    if pool.verdict:
        raise Refusal(
            msg("A result has already been posted. You can agree to it or dispute it."),
            code="result-already-posted",
        )
    # A result that nobody backed takes everyone's chance away, so it needs everyone's agreement.
    winners = winnings(pool, answers)
    losers = {p for p, stake in pool.stakes.items() if p not in winners and not stake.given_up}
    pays_at = now + pool.terms.limits.agree_within
    return _once_agreed(pool, Verdict(answers, player, pays_at, frozenset(losers)), player)


def entrants_may_settle_at(pool: Pool) -> float | None:
    if pool.closed_at is None or pool.terms.event:
        return None
    return pool.closed_at + pool.terms.limits.anyone_settles_after


def agree(pool: Pool, player: int) -> Pool:
    verdict = _posted(pool, player)
    if player not in verdict.awaited:
        raise Refusal(
            msg("This result is not waiting for you to agree."), code="agreement-not-needed"
        )
    return _once_agreed(pool, verdict, player)


def dispute(pool: Pool, player: int, now: float) -> Pool:
    verdict = _posted(pool, player)
    if verdict.pays_at is not None and verdict.pays_at <= now:
        raise Refusal(
            msg("The time to dispute this result has passed."), code="too-late-to-dispute"
        )
    disputed = replace(verdict, pays_at=None, awaited=frozenset(), disputed_by=player)
    return replace(pool, verdict=disputed)


def give_up(pool: Pool, player: int) -> Pool:
    """Leave an entry to the house, which neither agrees nor disputes."""
    stake = pool.stakes[player]
    if stake.given_up:
        raise Stale
    pool = replace(pool, stakes=pool.stakes | {player: replace(stake, given_up=True)})
    if pool.verdict and player in pool.verdict.awaited:
        return _once_agreed(pool, pool.verdict, player)
    return pool


def finish(pool: Pool, action: EventFinished) -> Pool:
    answers = action.winners
    if answers and pool.terms.kind is Kind.CLOSEST:
        if action.total is None:
            raise ValueError("a `closest` pool needs the winner's total")
        answers = (action.total,)
    return pay(pool, Verdict(answers)) if answers else refund(pool, Why.NO_WINNER)


def pay(pool: Pool, verdict: Verdict) -> Pool:
    pool = replace(pool, verdict=verdict, paid=winnings(pool, verdict.answers))
    return replace(pool, phase=Phase.SETTLED) if pool.paid else refund(pool, Why.NOBODY_WON)


def _need_entrants_turn(pool: Pool, player: int, now: float) -> None:
    if player not in pool.stakes:
        raise Refusal(
            msg("Only the host or a moderator can settle this pool."), code="cannot-settle-pool"
        )
    opens_at = entrants_may_settle_at(pool)
    if opens_at is not None and now < opens_at:
        raise Refusal(
            msg(
                "The host still has time to settle this pool. Any entrant can {when}.",
                when=Moment(opens_at),
            ),
            code="too-soon-to-settle",
        )


def _posted(pool: Pool, player: int) -> Verdict:
    if pool.verdict is None:
        raise Refusal(msg("No result has been posted yet."), code="no-result-yet")
    need_undisputed(pool)
    entries.need_entry(pool, player)
    return pool.verdict


def _once_agreed(pool: Pool, verdict: Verdict, player: int) -> Pool:
    verdict = replace(verdict, awaited=verdict.awaited - {player})
    return replace(pool, verdict=verdict) if verdict.awaited else pay(pool, verdict)
