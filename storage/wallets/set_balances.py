"""Setting many wallets at once, as an import or a reset does, in a handful of statements."""

import json
from collections import Counter
from collections.abc import AsyncIterator, Collection, Mapping
from typing import NamedTuple

from rules.tokens import HOUSE, Reason, Transfer, wallet
from storage import followers, ledger, servers
from storage.admin.actions import ActionKind
from storage.database import Transaction
from storage.leaderboards.changes import Change

_REASONS = {ActionKind.IMPORT: Reason.IMPORT, ActionKind.RESET: Reason.RESET}


class Holding(NamedTuple):
    player: int
    balance: int


class Mark(NamedTuple):
    """Where a server stood just before an import or a reset. It is stored in the action."""

    transfer: int
    """The number of the next transfer."""
    player: int
    """The number of the next player."""
    starting_tokens: int


async def by_user(tx: Transaction, server: int) -> dict[int, Holding]:
    """Every player who has not been erased, by Discord id."""
    rows = await tx.rows(
        "SELECT user_id, number, COALESCE(balance, 0) FROM players p LEFT JOIN accounts a "
        "ON a.server_id = p.server_id AND kind = 'wallet' AND owner = number "
        "WHERE p.server_id = ? AND user_id IS NOT NULL ORDER BY number",
        server,
    )
    return {user: Holding(player, balance) for user, player, balance in rows}


async def enrol_all(tx: Transaction, server: int, users: Collection[int]) -> dict[int, Holding]:
    """Strangers get no starting tokens, and have no name until they use the bot."""
    await servers.ensure(tx, server)
    numbers = dict(enumerate(users, await servers.next_number(tx, "players", server)))
    await tx.run_many(
        "INSERT INTO players (server_id, number, user_id, name) VALUES (?, ?, ?, '')",
        [(server, number, user) for number, user in numbers.items()],
    )
    return {user: Holding(number, 0) for number, user in numbers.items()}


async def set_all(
    tx: Transaction, server: int, wanted: Mapping[Holding, int], kind: ActionKind, now: float
) -> int:
    """Returns what the house has paid, less what it has taken back."""
    transfers = [
        Transfer(HOUSE, wallet(player), amount - balance, _REASONS[kind])
        if amount > balance
        else Transfer(wallet(player), HOUSE, balance - amount, _REASONS[kind])
        for (player, balance), amount in wanted.items()
        if amount != balance
    ]
    first = await servers.next_number(tx, "transfers", server)
    await ledger.post_batch(tx, server, transfers, key=f"{kind}:{first}", now=now)
    await followers.tell(tx, Change(server, now))
    return sum(amount - holding.balance for holding, amount in wanted.items())


async def mark(tx: Transaction, server: int) -> Mark:
    return Mark(
        await servers.next_number(tx, "transfers", server),
        await servers.next_number(tx, "players", server),
        (await servers.settings(tx, server)).starting_tokens,
    )


async def as_they_were(
    tx: Transaction, server: int, kind: ActionKind, before: Mark, after: Mark
) -> dict[int, int]:
    """By Discord id, what the wallets that were set between two marks held at the first.

    One that was opened then is given the starting tokens, which its owner had still to come.
    """
    since, changed = Counter[int](), set[int]()
    for side, sign in (("target", 1), ("source", -1)):
        for player, amount, first in await tx.rows(
            f"SELECT {side}_owner, CAST(SUM(amount) AS BIGINT), MIN(number) FROM transfers "
            f"WHERE server_id = ? AND number >= ? AND {side}_kind = 'wallet' GROUP BY {side}_owner",
            *(server, before.transfer),
        ):
            since[player] += sign * amount
            if first < after.transfer:
                changed.add(player)
    earlier = {}
    for user, (player, balance) in (await by_user(tx, server)).items():
        if before.player <= player < after.player:
            earlier[user] = before.starting_tokens
        elif player in changed or (kind is ActionKind.RESET and player < before.player):
            earlier[user] = balance - since[player]
    return earlier


async def richest(tx: Transaction, server: int) -> int:
    """The most that a wallet held when an import or a reset set it."""
    sql = "SELECT details FROM actions WHERE server_id = ? AND kind IN (?, ?)"
    rows = await tx.rows(sql, server, *(kind.value for kind in _REASONS))
    return max((json.loads(details).get("richest", 0) for (details,) in rows), default=0)


async def resets(tx: Transaction, server: int) -> int:
    sql = "SELECT COUNT(*) FROM actions WHERE server_id = ? AND kind = ?"
    return int(await tx.value(sql, server, ActionKind.RESET.value))


async def findings(tx: Transaction, server: int) -> AsyncIterator[str]:
    """For the audit: the ledger must have moved what the moderators' log says."""
    logged = Counter[str]()
    sql = "SELECT kind, details FROM actions WHERE server_id = ? AND kind IN (?, ?)"
    for kind, details in await tx.rows(sql, server, *(kind.value for kind in _REASONS)):
        logged[kind] += json.loads(details)["issued"]
    for kind, reason in _REASONS.items():
        moved = await tx.value(
            "SELECT CAST(COALESCE(SUM(CASE source_kind WHEN 'house' THEN amount ELSE -amount END), "
            "0) AS BIGINT) FROM transfers WHERE server_id = ? AND reason = ?",
            *(server, reason.value),
        )
        if moved != logged[kind]:
            yield f"its {kind}s issued {moved:,}, but the moderators' log says {logged[kind]:,}"
