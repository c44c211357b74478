"""A question that nobody settles is refunded in the end, but never without a warning."""

from rules.pools.actions import KeepWaiting
from rules.pools.state import Pool
from rules.refusal import Refusal, Stale
from rules.text.messages import msg


def refund_at(pool: Pool) -> float | None:
    """A cup can last longer than any question may, and always ends, so a pool on one has none."""
    if pool.closed_at is None or pool.terms.event:
        return None
    due_at = max(pool.closed_at, pool.terms.decided_at or 0)
    return due_at + pool.terms.limits.refund_after + pool.time_given + pool.hearing.put_off


def warning_at(pool: Pool) -> float | None:
    """None is needed while a result is on its way to paying."""
    lapses_at = refund_at(pool)
    if lapses_at is None or pool.hearing.warned or pool.hearing.pays_at is not None:
        return None
    return lapses_at - pool.waits.warning


def warn(pool: Pool, now: float) -> Pool:
    if (due := warning_at(pool)) is None or due > now:
        raise Stale
    return not_warned_before(pool, now).with_hearing(warned=True)


def not_warned_before(pool: Pool, time: float) -> Pool:
    """Puts the refund off, if need be, so that its warning comes no sooner than this."""
    lapses_at = refund_at(pool)
    more = 0 if lapses_at is None else max(0, time + pool.waits.warning - lapses_at)
    return pool.with_hearing(put_off=pool.hearing.put_off + more, warned=False)


def can_keep_waiting(pool: Pool) -> bool:
    return pool.hearing.warned and pool.hearing.extensions < pool.waits.most_extensions


def keep_waiting(pool: Pool, action: KeepWaiting) -> Pool:
    hearing = pool.hearing
    if action.player != pool.host and not action.moderator:
        raise Refusal(
            msg("Only the host or a moderator can keep this pool waiting."),
            code="cannot-keep-waiting",
        )
    if not can_keep_waiting(pool):
        raise Refusal(msg("This pool cannot be given more time now."), code="no-more-time")
    put_off = hearing.put_off + pool.waits.extension
    return pool.with_hearing(put_off=put_off, extensions=hearing.extensions + 1, warned=False)
