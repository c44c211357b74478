"""1.0's queries for what falls due at tables, over the modules that now hold them."""

from collections.abc import Iterable

from storage import heartbeats, live_messages, owed_time
from storage.database import Transaction
from storage.due import DueRows, Shards, overdue
from storage.live_messages import Key, Shown
from storage.owed_time import EXCUSED_LAG, owe
from storage.tables import KIND
from storage.tables import count_open_on as count_open

__all__ = ["EXCUSED_LAG", "Shards", "Shown", "count_open", "owe"]


async def due(tx: Transaction, shards: Shards, now: float, most: int) -> list[tuple[int, int]]:
    sources = DueRows(KIND, condition="failed_redraws = 0"), DueRows(KIND, "redraw_at")
    found = await overdue(tx, sources, shards, now, most)
    return list(dict.fromkeys((server, number) for _, server, number in found))


async def open_tables(tx: Transaction, shards: Shards) -> list[tuple[int, int, int]]:
    found = await live_messages.open_on(tx, [KIND], shards)
    return [(key.server, key.number, channel) for key, channel, _ in found]


async def note_shown(tx: Transaction, shown: Iterable[Shown]) -> None:
    await owed_time.note_shown(tx, list(shown))


async def note_message(tx: Transaction, server: int, number: int, message: int | None) -> None:
    await live_messages.note_message(tx, Key(KIND, server, number), message)


async def note_deleted(tx: Transaction, server: int, number: int, message: int) -> None:
    await live_messages.note_deleted(tx, Key(KIND, server, number), message)


async def note_unseen(tx: Transaction, server: int, number: int, now: float) -> None:
    await live_messages.note_behind(tx, Key(KIND, server, number), now)


async def note_failure(
    tx: Transaction, server: int, number: int, now: float, retry_at: float
) -> None:
    await live_messages.note_failure(tx, Key(KIND, server, number), now, retry_at)


async def stop_redrawing(tx: Transaction, server: int, number: int) -> None:
    await live_messages.stop_redrawing(tx, Key(KIND, server, number))


async def beat(tx: Transaction, shards: Shards, now: float, excused: float) -> None:
    for shard in shards.ids:
        last = await heartbeats.note(tx, shards.total, shard, now)
        if last is not None and now - last > excused:
            await owed_time.owe_silence(tx, Shards(shards.total, (shard,)), last, now)
