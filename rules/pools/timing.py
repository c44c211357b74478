"""What falls due in a pool, and when."""

from dataclasses import replace

from rules.dice import Dice
from rules.pools import closing, settling
from rules.pools.stakes import refund
from rules.pools.state import Phase, Pool, Why
from rules.refusal import Stale


def refund_at(pool: Pool) -> float | None:
    """When a closed pool on a question is given up. A cup can last longer, and always ends."""
    if pool.closed_at is None or pool.terms.event:
        return None
    return pool.closed_at + pool.terms.limits.refund_after + pool.time_given


def due_at(pool: Pool) -> float | None:
    """The next time that the clock must look at it. It has none while it waits for its event."""
    times = (pool.nudge_at, _deadline(pool)) if pool.is_live else ()
    return min((time for time in times if time is not None), default=None)


def nudge(pool: Pool, now: float) -> Pool:
    if pool.nudge_at is None or pool.nudge_at > now:
        raise Stale
    return replace(pool, nudge_at=None)


def time_up(pool: Pool, dice: Dice, now: float) -> Pool:
    deadline = _deadline(pool)
    if deadline is None or deadline > now:
        raise Stale
    if pool.phase is Phase.OPEN:
        return closing.close(pool, 0, dice, now)
    if pool.verdict and pool.verdict.pays_at == deadline:
        return settling.pay(pool, pool.verdict)
    return refund(pool, Why.UNSETTLED)


def give_time(pool: Pool, seconds: float, now: float) -> Pool:
    """More time to settle and to dispute. The close never moves: the answer may be out by then."""
    closes_at = pool.terms.closes_at if pool.closed_at is None else pool.closed_at
    if pool.terms.event or closes_at is None or closes_at >= now:
        raise Stale
    verdict = pool.verdict
    if verdict and verdict.pays_at is not None:
        longest = now + pool.terms.limits.agree_within
        verdict = replace(verdict, pays_at=min(verdict.pays_at + seconds, longest))
    time_given = min(pool.time_given + seconds, now - closes_at)
    return replace(pool, verdict=verdict, time_given=time_given)


def _deadline(pool: Pool) -> float | None:
    if pool.phase is Phase.OPEN:
        return pool.terms.closes_at
    times = (refund_at(pool), pool.verdict.pays_at if pool.verdict else None)
    return min((time for time in times if time is not None), default=None)
