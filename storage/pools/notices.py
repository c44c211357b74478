"""What a pool's channel must be told, besides what its message shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rules.pools import Outcome, Phase, Pool, actions
from storage.outbox import Act

MOST_NAMED = 20
"""So that the longest names still fit in a plain message."""


class Occasion(StrEnum):
    """A stored format."""

    LAST_BETS = "last-bets"
    RETURNED = "returned"
    """These entries came back, though their owners did not ask."""
    POSTED = "posted"
    """These players would lose by a result that they can still dispute."""
    DISPUTED = "disputed"
    WON = "won"
    REFUNDED = "refunded"


@dataclass(frozen=True)
class PoolNotice(Act):
    """One message. A crowd takes several, so that a retry pings nobody twice."""

    pool: int
    occasion: Occasion
    players: tuple[int, ...] = ()


@dataclass(frozen=True)
class ForgetHost(Act):
    """Blank the words of a host who was erased while their pool was live."""

    player: int


def called_for(before: Pool, action: actions.Action, outcome: Outcome) -> list[PoolNotice]:
    pool = outcome.pool

    def to(occasion: Occasion, players: Iterable[int]) -> list[PoolNotice]:
        named = [player for player in players if not before.stakes[player].given_up]
        return [
            PoolNotice(pool.number, occasion, tuple(named[first : first + MOST_NAMED]))
            for first in range(0, len(named), MOST_NAMED)
        ]

    if isinstance(action, actions.Nudge):
        return [PoolNotice(pool.number, Occasion.LAST_BETS)]
    if isinstance(action, actions.Dispute):
        return [PoolNotice(pool.number, Occasion.DISPUTED)]
    if pool.phase is Phase.REFUNDED:
        return [PoolNotice(pool.number, Occasion.REFUNDED)] if before.stakes else []
    if pool.phase is Phase.SETTLED:
        return to(Occasion.WON, sorted(pool.paid, key=lambda player: -pool.paid[player]))
    if pool.verdict and not before.verdict:
        return to(Occasion.POSTED, sorted(pool.verdict.awaited))
    if isinstance(action, actions.Withdraw | actions.Erase):
        return []
    return to(Occasion.RETURNED, (p for p in outcome.changed if p not in pool.stakes))
