"""Everything that is stored about one player: reading it out, and making it anonymous."""

from collections.abc import AsyncIterator
from dataclasses import asdict
from typing import Any

from rules.tokens import HOUSE, wallet
from storage import bulk, followers, leaderboards, ledger, players, roles, servers, shop
from storage.admin import actions
from storage.daily import personal as daily
from storage.daily import venues
from storage.database import Transaction
from storage.leaderboards.changes import Erased
from storage.me import erasures
from storage.roles import given_roles
from storage.table import house_stakes
from storage.trophies import reigns
from storage.wallets import allowances, stake_limit
from storage.wallets.allowances import Limit

Page = list[dict[str, Any]]

# Each is the rows of a SQL table with a `player` column. The first column orders them.
_OWN_ROWS = {
    "stakes": ("table_number", "amount"),
    "house_stakes": ("table_number", "lost", "at"),
    "badges": ("badge", "source", "at"),
    "reigns": ("number", "won_at", "defences", "ends_at"),
    "box_challenges": ("ends_at", "answered"),
    "allowances": ("reason", "used", "at", "time_zone"),
}


async def summary(tx: Transaction, server: int, user_id: int) -> dict[str, Any]:
    """Ids are strings, as in Discord's own API, because JSON readers round large numbers.

    A list that grows with play comes in pages, which must be read within the transaction.
    """
    person, erasure = (
        await players.find(tx, server, user_id),
        await erasures.find(tx, server, user_id),
    )
    found: dict[str, Any] = {
        "server_id": str(server),
        "player": person and _stored(person) | {"user_id": str(user_id)},
        "erasure": erasure and erasure._asdict(),
    }
    if person:
        found["wallet"] = await ledger.balance(tx, server, wallet(person.number))
        found["record"] = await leaderboards.export(tx, server, person.number)
        found["moderation"] = actions.export(tx, server, person.number)
    return found


async def servers_of(tx: Transaction, user_id: int) -> list[int]:
    """Every server where a user is a player."""
    rows = await tx.rows("SELECT server_id FROM players WHERE user_id = ? ORDER BY 1", user_id)
    return [server for (server,) in rows]


def lists(tx: Transaction, server: int, player: int) -> dict[str, AsyncIterator[Page]]:
    """The rest, a page at a time. Other people are only numbers in them."""
    return {
        **{table: _own_rows(tx, server, player, table) for table in _OWN_ROWS},
        "transfers": _transfers(tx, server, player),
        "role_grants": roles.export(tx, server, player),
        "given_roles": given_roles.export(tx, server, player),
        "purchases": shop.export(tx, server, player),
        "daily_attempts": daily.export(tx, server, player),
    }


async def limits_used(tx: Transaction, server: int, player: int, now: float) -> erasures.Used:
    """What the hash must keep, so that erasing resets no daily limit."""
    zone = (await servers.settings(tx, server)).zone
    used = {}
    for limit in Limit:
        if allowance := await allowances.running(tx, server, player, limit, zone, now):
            used[limit.value] = allowance.used, allowance.ends_at(zone)
    if (staked := await stake_limit.used(tx, server, player, now)) > 0:
        used[Limit.STAKE] = staked, allowances.midnight_after(now, zone)
    _, carried_until = used.pop(Limit.HOUSE_CAP, (0, 0))
    if (lost := await house_stakes.lost_to(tx, server, player, now)) > 0:
        until = allowances.midnight_after(await house_stakes.counts_until(tx, server, player), zone)
        used[Limit.HOUSE_CAP] = lost, max(until, carried_until)
    return used


async def forget(tx: Transaction, server: int, player: int, now: float) -> None:
    await reigns.give_up(tx, server, player, now)
    await roles.forget(tx, server, player, now)
    await shop.forget(tx, server, player)
    await allowances.forget(tx, server, player)
    await venues.forget_player(tx, server, player)
    await ledger.forget(tx, server, player)
    await leaderboards.forget(tx, server, player)
    await actions.forget(tx, server, player)
    await players.anonymise(tx, server, player)
    await followers.tell(tx, Erased(server, now, player))


async def _own_rows(tx: Transaction, server: int, player: int, table: str) -> AsyncIterator[Page]:
    columns = _OWN_ROWS[table]
    select = f"SELECT {', '.join(columns)} FROM {table} WHERE server_id = ? AND player = ?"
    async for rows in bulk.pages(tx, select, columns[0], server, player):
        yield [dict(zip(columns, row, strict=True)) for row in rows]


async def _transfers(tx: Transaction, server: int, player: int) -> AsyncIterator[Page]:
    lines = await ledger.latest(tx, server, wallet(player), bulk.PAGE)
    while lines:
        yield [line._asdict() | {"other": _account(line)} for line in lines]
        lines = await ledger.latest(tx, server, wallet(player), bulk.PAGE, before=lines[-1].number)


def _account(line: ledger.Line) -> str:
    return line.other.kind if line.other == HOUSE else f"{line.other.kind} {line.other.owner}"


def _stored(person: players.Person) -> dict[str, Any]:
    return {name: value for name, value in asdict(person).items() if name != "has_namesake"}
