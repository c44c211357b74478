"""What a pool can be on, and the news that it needs. A night or a cup knows nothing more of pools.

Give each piece of news in the transaction that makes it true. All are safe to repeat.
"""

from collections.abc import Awaitable, Callable, Sequence

from rules.pools import Why, actions
from storage import tables
from storage.codec import Unreadable
from storage.cups import finding as cups
from storage.database import Transaction
from storage.event_offers import Event, Offer
from storage.pools import changes

Source = Callable[[Transaction, int], Awaitable[list[Offer]]]
"""Gives a server's events of one kind that have not started."""


async def _nights(tx: Transaction, server: int) -> list[Offer]:
    rows = await tx.rows(
        "SELECT number FROM tables "
        "WHERE server_id = ? AND closed_at IS NULL AND night = 1 AND phase = 'lobby'",
        server,
    )
    offers = []
    for (number,) in sorted(map(tuple, rows)):
        try:
            sitting = await tables.load(tx, server, number)
        except Unreadable:
            continue
        if sitting:
            offers.append(Offer(Event("night", number), sitting.channel, sitting.table.people))
    return offers


SOURCES: tuple[Source, ...] = (_nights, cups.upcoming)


async def on_offer(tx: Transaction, server: int) -> list[Offer]:
    return [offer for source in SOURCES for offer in await source(tx, server)]


async def players_changed(
    tx: Transaction, server: int, event: Event, players: Sequence[int], now: float
) -> None:
    """`players` are all who are in it now."""
    await changes.hear(tx, server, event, actions.PlayersChanged(tuple(players)), now)


async def started(tx: Transaction, server: int, event: Event, entropy: int, now: float) -> None:
    await changes.hear(tx, server, event, actions.EventStarted(entropy), now)


async def finished(
    tx: Transaction,
    server: int,
    event: Event,
    winners: Sequence[int],
    now: float,
    total: int | None = None,
) -> None:
    """A night must give its winner's `total`, without play-offs."""
    await changes.hear(tx, server, event, actions.EventFinished(tuple(winners), total), now)


async def called_off(tx: Transaction, server: int, event: Event, now: float) -> None:
    await changes.hear(tx, server, event, actions.CallOff(Why.EVENT_CALLED_OFF), now)
