"""Which message shows each thing that the bot keeps up to date, and whether it is behind.

A `kind` is the name of a SQL table with these columns, as `tables` has them: `server_id`,
`number`, `channel_id`, `message_id`, `version`, `closed_at`, `unseen_since`, `redraw_at` and
`failed_redraws`. They sit in the thing's own row, so that one UPDATE both changes it and notes
that its message is behind.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from storage.database import Transaction
from storage.due import Shards

REDRAW_AFTER = 5
"""The clock redraws a message that has been behind for this many seconds."""
FALLS_BEHIND = "unseen_since = COALESCE(unseen_since, ?), redraw_at = COALESCE(redraw_at, ?)"
"""For the UPDATE that raises `version`. It takes the time now, and the time to redraw."""

_THE_ROW = "server_id = ? AND number = ?"


class Key(NamedTuple):
    kind: str
    server: int
    number: int


class Shown(NamedTuple):
    server: int
    number: int
    message: int
    version: int
    at: float


class Located(NamedTuple):
    key: Key
    channel: int
    message: int | None


async def open_on(tx: Transaction, kinds: Sequence[str], shards: Shards) -> list[Located]:
    return await _open(tx, kinds, shards.where(), *shards.values)


async def open_in(
    tx: Transaction, kinds: Sequence[str], server: int, channel: int | None = None
) -> list[Located]:
    if channel is None:
        return await _open(tx, kinds, "server_id = ?", server)
    return await _open(tx, kinds, "server_id = ? AND channel_id = ?", server, channel)


async def note_shown(
    tx: Transaction, kind: str, shown: Iterable[Shown], *, out_of_date: str = "1 = 0"
) -> None:
    """A row that meets `out_of_date` stays behind, whichever version was shown."""
    behind = f"version > ? OR {out_of_date}"
    await tx.run_many(
        f"""
        UPDATE {kind} SET failed_redraws = 0,
            unseen_since = CASE WHEN {behind} THEN CAST(? AS DOUBLE PRECISION) END,
            redraw_at = CASE WHEN {behind} THEN CAST(? AS DOUBLE PRECISION) END
        WHERE {_THE_ROW} AND message_id = ? AND unseen_since IS NOT NULL
        """,
        [
            (s.version, s.at, s.version, s.at + REDRAW_AFTER, s.server, s.number, s.message)
            for s in shown
        ],
    )


async def note_message(tx: Transaction, key: Key, message: int | None) -> None:
    await tx.run(f"UPDATE {key.kind} SET message_id = ? WHERE {_THE_ROW}", message, *key[1:])


async def note_deleted(tx: Transaction, key: Key, message: int) -> bool:
    """False if another message has taken its place already."""
    sql = f"UPDATE {key.kind} SET message_id = NULL WHERE {_THE_ROW} AND message_id = ?"
    return bool(await tx.run(sql, *key[1:], message))


async def note_behind(tx: Transaction, key: Key, now: float) -> None:
    """Have the clock redraw it at once, unless it has closed.

    One that is failing keeps to its retries, since to hurry them would shorten its day of grace.
    """
    await tx.run(
        f"UPDATE {key.kind} SET unseen_since = COALESCE(unseen_since, ?), redraw_at = ? "
        f"WHERE {_THE_ROW} AND closed_at IS NULL AND failed_redraws = 0",
        *(now, now, *key[1:]),
    )


async def note_failure(tx: Transaction, key: Key, now: float, retry_at: float) -> None:
    await tx.run(
        f"UPDATE {key.kind} SET failed_redraws = failed_redraws + 1, redraw_at = ?, "
        f"unseen_since = COALESCE(unseen_since, ?) WHERE {_THE_ROW}",
        *(retry_at, now, *key[1:]),
    )


async def stop_redrawing(tx: Transaction, key: Key) -> None:
    await tx.run(
        f"UPDATE {key.kind} SET unseen_since = NULL, redraw_at = NULL, failed_redraws = 0 "
        f"WHERE {_THE_ROW}",
        *key[1:],
    )


async def _open(tx: Transaction, kinds: Sequence[str], where: str, *args: int) -> list[Located]:
    selects = [
        f"SELECT ?, server_id, number, channel_id, message_id FROM {kind} "
        f"WHERE closed_at IS NULL AND {where}"
        for kind in kinds
    ]
    values = (value for index in range(len(kinds)) for value in (index, *args))
    return [
        Located(Key(kinds[index], server, number), channel, message)
        for index, server, number, channel, message in await tx.rows(
            " UNION ALL ".join(selects), *values
        )
    ]
