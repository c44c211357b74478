"""Closing a pool, and cancelling it."""

from dataclasses import replace

from rules.dice import Dice
from rules.messages import msg
from rules.pools import draw, entries
from rules.pools.actions import Cancel, Close
from rules.pools.stakes import refund
from rules.pools.state import Phase, Pool, Why
from rules.pools.terms import Kind
from rules.refusal import Refusal


def close(pool: Pool, entropy: int, dice: Dice, now: float) -> Pool:
    closes_at = pool.terms.closes_at
    closed_at = now if closes_at is None else min(now, closes_at)
    pool = replace(pool, phase=Phase.CLOSED, closed_at=closed_at, nudge_at=None)
    if pool.terms.kind is not Kind.SWEEPSTAKE:
        return unless_too_few(pool)
    pool = unless_too_few(entries.without(pool, list(pool.stakes)[len(pool.outcomes) :]))
    return replace(pool, draw=draw.make(pool, entropy, dice)) if pool.is_live else pool


def unless_too_few(pool: Pool) -> Pool:
    too_few = pool.phase is Phase.CLOSED and len(pool.stakes) < 2
    return refund(pool, Why.TOO_FEW) if too_few else pool


def close_early(pool: Pool, action: Close, dice: Dice, now: float) -> Pool:
    if pool.phase is not Phase.OPEN:
        raise Refusal(msg("This pool has already closed."), code="pool-already-closed")
    if action.player != pool.host and not (action.moderator and pool.is_impartial(action.player)):
        raise Refusal(
            msg("Only the host, or a moderator with no stake, can close this pool."),
            code="cannot-close-pool",
        )
    return close(pool, action.entropy, dice, now)


def cancel(pool: Pool, action: Cancel) -> Pool:
    if action.player == pool.host and not pool.host_is_bound and not pool.disputed:
        return refund(pool, Why.CANCELLED)
    if action.moderator and pool.is_impartial(action.player):
        return refund(pool, Why.MODERATOR)
    need_undisputed(pool)
    if action.player == pool.host:
        raise Refusal(
            msg("You have a stake and others have entered, so you cannot cancel this pool."),
            code="host-cannot-cancel",
        )
    raise Refusal(
        msg("Only the host, or a moderator with no stake, can cancel this pool."),
        code="cannot-cancel-pool",
    )


def need_undisputed(pool: Pool) -> None:
    if pool.disputed:
        raise Refusal(
            msg("The result is disputed, so a moderator with no stake must decide."),
            code="result-disputed",
        )
