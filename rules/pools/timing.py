"""What falls due in a pool, and when."""

from dataclasses import replace

from rules.contest import AT_ONCE
from rules.dice import Dice
from rules.pools import actions, closing, lapsing, settling, terms
from rules.pools.stakes import refund
from rules.pools.state import Phase, Pool, Posting, Why
from rules.refusal import Refusal, Stale
from rules.text.messages import msg


def due_at(pool: Pool) -> float | None:
    """The next time that the clock must look at it. It has none while it waits for its event."""
    if not pool.is_running:
        return None
    if pool.terms.waits is None:
        return AT_ONCE
    times = (pool.nudge_at, reminder_at(pool), lapsing.warning_at(pool), deadline_of(pool))
    return min((time for time in times if time is not None), default=None)


def next_action(pool: Pool) -> actions.Action:
    """What the clock does at `due_at`."""
    if pool.nudge_at is not None:
        return actions.Nudge()
    if reminder_at(pool) is not None:
        return actions.Remind()
    return actions.TimeUp() if lapsing.warning_at(pool) is None else actions.Warn()


def nudge(pool: Pool, action: actions.Nudge, now: float) -> Pool:
    if pool.nudge_at is None or (pool.nudge_at > now and not action.early):
        raise Stale
    return replace(pool, nudge_at=None)


def expect(pool: Pool, action: actions.Expect) -> Pool:
    if action.player != pool.host or not pool.is_untouched:
        raise Refusal(
            msg("Only the host can say when the result is due, and only until somebody enters."),
            code="decided-is-fixed",
        )
    # The words that were typed for the earlier date no longer describe it.
    retyped = replace(pool.terms, times_typed=(pool.terms.times_typed[0], ""))
    return replace(pool, terms=terms.decided(retyped, action.decided_at))


def reminder_at(pool: Pool) -> float | None:
    """Of a pool that says when its result is due. Any other reminds its host as it closes."""
    needs_one = pool.phase is Phase.CLOSED and not (pool.reminded or pool.hearing.postings)
    return pool.terms.decided_at if needs_one else None


def remind(pool: Pool, now: float) -> Pool:
    if (due := reminder_at(pool)) is None or due > now:
        raise Stale
    return replace(pool, reminded=True)


def time_up(pool: Pool, dice: Dice, now: float) -> Pool:
    deadline, posted = deadline_of(pool), pool.hearing.posted
    if deadline is None or deadline > now:
        raise Stale
    if pool.phase is Phase.OPEN:
        return closing.close(pool, 0, dice, now)
    if posted and not pool.disputed:
        return settling.carry_out(pool, posted)
    return refund(pool, Why.UNSETTLED)


def give_time(pool: Pool, seconds: float, now: float) -> Pool:
    """More time to settle and to dispute. The close never moves: the answer may be out by then."""
    closes_at = pool.terms.closes_at if pool.closed_at is None else pool.closed_at
    posted = pool.hearing.posted
    if (pool.terms.event and not posted) or closes_at is None or closes_at >= now:
        raise Stale
    if posted:
        pays_at = min(posted.pays_at + seconds, now + posted.wait)
        pool = replace(pool, hearing=pool.hearing.showing(replace(posted, pays_at=pays_at)))
    return replace(pool, time_given=min(pool.time_given + seconds, now - closes_at))


def whole_wait_again(posted: Posting, now: float) -> actions.GiveTime:
    return actions.GiveTime(now + posted.wait - posted.pays_at)


def deadline_of(pool: Pool) -> float | None:
    if pool.phase is Phase.OPEN:
        return pool.terms.closes_at
    return lapsing.refund_at(pool) if pool.hearing.warned else pool.hearing.pays_at
