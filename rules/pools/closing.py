"""Closing a pool, and cancelling it."""

from dataclasses import replace

from rules.dice import Dice
from rules.pools import draw, entries, posting
from rules.pools.actions import Cancel, Close
from rules.pools.stakes import refund
from rules.pools.state import Phase, Pool, Why
from rules.pools.terms import Kind
from rules.refusal import Refusal
from rules.text.messages import msg


def close(pool: Pool, entropy: int, dice: Dice, now: float) -> Pool:
    closes_at = pool.terms.closes_at
    closed_at = now if closes_at is None else min(now, closes_at)
    pool = replace(pool, phase=Phase.CLOSED, closed_at=closed_at, nudge_at=None)
    if pool.terms.kind is not Kind.SWEEPSTAKE:
        return unless_too_few(pool)
    pool = unless_too_few(entries.without(pool, list(pool.stakes)[len(pool.outcomes) :]))
    return replace(pool, draw=draw.make(pool, entropy, dice)) if pool.is_running else pool


def unless_too_few(pool: Pool) -> Pool:
    too_few = pool.phase is Phase.CLOSED and len(pool.stakes) < 2
    return refund(pool, Why.TOO_FEW) if too_few else pool


def close_early(pool: Pool, action: Close, dice: Dice, now: float) -> Pool:
    if pool.phase is not Phase.OPEN:
        raise Refusal(msg("This pool has already closed."), code="pool-already-closed")
    if action.player != pool.host and not pool.is_for_a_moderator(action):
        raise Refusal(
            msg("Only the host, or a moderator with no stake, can close this pool."),
            code="cannot-close-pool",
        )
    return close(pool, action.entropy, dice, now)


def cancel(pool: Pool, action: Cancel, now: float) -> Pool:
    is_host, impartial = action.player == pool.host, pool.is_for_a_moderator(action)
    if pool.started and action.player in pool.players:
        raise Refusal(
            msg("You are playing, so you cannot cancel this pool now."), code="player-cannot-cancel"
        )
    if impartial and not is_host:
        return refund(pool, Why.MODERATOR)
    rules_on_it = action.moderator and pool.hearing.disputers and not pool.terms.event
    if not (is_host or rules_on_it):
        raise Refusal(
            msg("Only the host, or a moderator with no stake, can cancel this pool."),
            code="cannot-cancel-pool",
        )
    if pool.phase is Phase.CLOSED:
        return posting.post(pool, action, (), now)
    if pool.host_is_bound:
        raise Refusal(
            msg("You have a stake and others have entered, so you cannot cancel this pool."),
            code="host-cannot-cancel",
        )
    return refund(pool, Why.CANCELLED)
