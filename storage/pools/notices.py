"""What a pool's channel must be told, besides what its message shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rules.pools import Outcome, Phase, Pool, Posting, actions
from storage.due.outbox import Act

MOST_NAMED = 20
"""So that the longest names still fit in a plain message."""
_MOST_PINGED = 50
"""For a message that is only about the pool, and need not name those whom it does not ping."""


class Occasion(StrEnum):
    """A stored format."""

    LAST_BETS = "last-bets"
    RETURNED = "returned"
    """These entries came back, though their owners did not ask."""
    DRAWN = "drawn"
    DUE = "due"
    """It is time for the host to settle."""
    POSTED = "posted"
    """A result has been posted, or its wait has begun again."""
    RETRACTED = "retracted"
    DISPUTED = "disputed"
    LAPSING = "lapsing"
    WON = "won"
    REFUNDED = "refunded"


@dataclass(frozen=True)
class PoolNotice(Act):
    """One message. A crowd takes several, so that a retry pings nobody twice."""

    pool: int
    occasion: Occasion
    players: tuple[int, ...] = ()
    posting: int = 0
    """Which result it is about."""
    others: tuple[int, ...] = ()
    """The pools that share its call for last bets."""

    def announces(self, pool: Pool) -> bool:
        """Whether it is a ping for the result that now waits in this pool."""
        posted = pool.hearing.posted if pool.is_running and pool.number == self.pool else None
        return bool(self.occasion is Occasion.POSTED and posted and posted.number == self.posting)


@dataclass(frozen=True)
class ForgetHost(Act):
    """Blank the words of a host who was erased while their pool was live."""

    can_wait = True
    player: int


def called_for(before: Pool, action: actions.Action, outcome: Outcome) -> list[PoolNotice]:
    pool, posted = outcome.pool, outcome.pool.hearing.posted

    def to(occasion: Occasion, players: Iterable[int]) -> list[PoolNotice]:
        named = [p for p in players if p not in before.stakes or not before.stakes[p].given_up]
        most = _MOST_PINGED if occasion in (Occasion.POSTED, Occasion.LAPSING) else MOST_NAMED
        return [
            PoolNotice(pool.number, occasion, some, posted.number if posted else 0)
            for some in (tuple(named[n : n + most]) for n in range(0, len(named), most))
        ]

    def everyone(but: int | None = None) -> list[int]:
        return [player for player in dict.fromkeys([pool.host, *pool.stakes]) if player != but]

    if isinstance(action, actions.Warn):
        return to(Occasion.LAPSING, everyone())
    if isinstance(action, actions.Remind):
        return to(Occasion.DUE, [pool.host])
    if pool.phase is Phase.REFUNDED:
        return [PoolNotice(pool.number, Occasion.REFUNDED)] if before.stakes else []
    if pool.phase is Phase.SETTLED:
        return to(Occasion.WON, sorted(pool.paid, key=lambda player: -pool.paid[player]))
    if pool.disputed and not before.disputed and isinstance(action, actions.Dispute):
        return [PoolNotice(pool.number, Occasion.DISPUTED)]
    if posted and _is_news(posted, before, pool):
        return to(Occasion.POSTED, everyone(but=posted.by))
    if isinstance(action, actions.Retract):
        return [PoolNotice(pool.number, Occasion.RETRACTED)]
    if isinstance(action, actions.Withdraw | actions.Erase):
        return []
    return [
        *to(Occasion.RETURNED, (p for p in outcome.changed if p not in pool.stakes)),
        *to(Occasion.DRAWN, pool.stakes if pool.draw and not before.draw else ()),
        *to(Occasion.DUE, [pool.host] if _has_run_out(before, action) else ()),
    ]


def _has_run_out(pool: Pool, action: actions.Action) -> bool:
    """Whether this closes it by itself, with nothing else to remind its host."""
    is_closing = pool.phase is Phase.OPEN and isinstance(action, actions.TimeUp)
    return is_closing and not (pool.terms.event or pool.terms.decided_at)


def _is_news(posted: Posting, before: Pool, after: Pool) -> bool:
    earlier = before.hearing.posted
    is_new = earlier is None or earlier.number != posted.number
    return is_new or (before.disputed and not after.disputed)
