"""The keyed hash by which an erased player is known if they come back."""

import hmac
import json
import secrets
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules.tokens import MOST_AT_ONCE, Reason
from storage import servers
from storage.database import Transaction
from storage.wallets import allowances
from storage.wallets.allowances import Allowance, Limit

_KEY_BYTES = 32
_NEW_FOR = 30 * 24 * 60 * 60

Used = Mapping[str, tuple[int, float]]
"""By `Limit`: how much of it, and the midnight at which that lapses."""


class Erasure(NamedTuple):
    hash: str
    barred: bool
    claimed_until: float | None
    gave_until: float | None
    new_until: float = 0
    limits: Used | None = None


async def find(tx: Transaction, server: int, user_id: int) -> Erasure | None:
    key = await _key(tx, server)
    if key is None:
        return None
    row = await tx.row(
        "SELECT hash, barred, claimed_until, gave_until, new_until, limits FROM erasures "
        "WHERE server_id = ? AND hash = ?",
        *(server, _hash(key, user_id)),
    )
    if row is None:
        return None
    limits = {name: (used, until) for name, (used, until) in json.loads(row[5]).items()}
    return Erasure(row[0], bool(row[1]), row[2], row[3], row[4], limits)


async def among(tx: Transaction, server: int, user_ids: Iterable[int]) -> set[int]:
    """Those whose hash is kept."""
    if (key := await _key(tx, server)) is None:
        return set()
    rows = await tx.rows("SELECT hash FROM erasures WHERE server_id = ?", server)
    kept = {row[0] for row in rows}
    return {user_id for user_id in user_ids if _hash(key, user_id) in kept}


async def keep(
    tx: Transaction,
    server: int,
    user_id: int,
    player: int,
    now: float,
    *,
    barred: bool,
    limits: Used | None = None,
) -> None:
    """Only midnights are kept, as an exact time would point to a row of the ledger."""
    key = await _key(tx, server)
    if key is None:
        key = secrets.token_hex(_KEY_BYTES)
        await tx.run("UPDATE servers SET erasure_key = ? WHERE id = ?", key, server)
    zone = (await servers.settings(tx, server)).zone
    claimed = await allowances.running(tx, server, player, Reason.DAILY, zone, now)
    gave = await allowances.running(tx, server, player, Reason.GIFT, zone, now)
    await tx.run(
        "INSERT INTO erasures (server_id, hash, barred, claimed_until, gave_until, new_until, "
        "limits) VALUES (?, ?, ?, ?, ?, ?, ?)",
        *(server, _hash(key, user_id), int(barred)),
        *(claimed and claimed.ends_at(zone), gave and gave.ends_at(zone)),
        *(allowances.midnight_after(now + _NEW_FOR, zone), json.dumps(limits or {})),
    )


async def hand_over(tx: Transaction, server: int, erasure: Erasure, player: int) -> None:
    """They are back under a new number, which takes on their used allowances."""
    zone = (await servers.settings(tx, server)).time_zone
    for reason, until in ((Reason.DAILY, erasure.claimed_until), (Reason.GIFT, erasure.gave_until)):
        if until is not None:
            all_of_it = Allowance(MOST_AT_ONCE, until - 1, zone)
            await allowances.save(tx, server, player, reason, all_of_it)
    for name, (used, until) in (erasure.limits or {}).items():
        await allowances.save(tx, server, player, Limit(name), Allowance(used, until - 1, zone))
    await tx.run("DELETE FROM erasures WHERE server_id = ? AND hash = ?", server, erasure.hash)


async def possible_past_selves(tx: Transaction, server: int, player: int) -> set[int]:
    """Nothing links somebody who has come back to their old number, so it could be any of these."""
    rows = await tx.rows(
        """
        SELECT past.number FROM players AS present JOIN players AS past
            ON past.server_id = present.server_id AND past.number < present.number
        WHERE present.server_id = ? AND present.number = ? AND present.new_until > 0
            AND past.user_id IS NULL
        """,
        *(server, player),
    )
    return {number for (number,) in rows}


async def servers_of(tx: Transaction, user_id: int) -> list[int]:
    """Every server that keeps this user's hash."""
    keys = await tx.rows("SELECT id FROM servers WHERE erasure_key IS NOT NULL ORDER BY id")
    return [server for (server,) in keys if await find(tx, server, user_id)]


async def made_since(backup: Transaction, later: Transaction) -> list[tuple[int, int]]:
    """The server and user id of each player in a backup whom a later database has erased."""
    found = []
    for server, number in await later.rows(
        "SELECT server_id, number FROM players WHERE user_id IS NULL"
    ):
        sql = "SELECT user_id FROM players WHERE server_id = ? AND number = ?"
        user_id = await backup.value(sql, server, number)
        if user_id and await find(later, server, user_id):
            found.append((server, user_id))
    return found


async def _key(tx: Transaction, server: int) -> str | None:
    key: str | None = await tx.value("SELECT erasure_key FROM servers WHERE id = ?", server)
    return key


def _hash(key: str, user_id: int) -> str:
    return hmac.digest(bytes.fromhex(key), str(user_id).encode(), "sha256").hex()
