"""Setting many wallets at once, as an import or a reset does, in a handful of statements."""

import json
from collections import Counter
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass
from typing import NamedTuple

from rules.tokens import Reason
from storage import bulk, servers
from storage.admin.actions import ActionKind
from storage.database import Transaction
from storage.due import outbox

WALLETS_A_BATCH = 1_000

_REASONS = {ActionKind.IMPORT: Reason.IMPORT, ActionKind.RESET: Reason.RESET}
_WALLETS = (
    "players p LEFT JOIN accounts a ON a.server_id = p.server_id AND kind = 'wallet' "
    "AND owner = p.number WHERE p.server_id = ?"
)
_ISSUED = (
    "CAST(COALESCE(SUM(CASE source_kind WHEN 'house' THEN amount ELSE -amount END), 0) AS BIGINT)"
)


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


@dataclass(frozen=True)
class FinishReset(outbox.Act):
    """A reset that is too large for one transaction has begun, and is not yet in the log."""

    number: int
    moderator: int
    before: Mark


async def under_way(tx: Transaction, server: int) -> FinishReset | None:
    return next(iter(await outbox.pending(tx, server, FinishReset)), None)


async def of_users(tx: Transaction, server: int, users: Collection[int]) -> dict[int, Holding]:
    """Those who are players, by Discord id."""
    found: dict[int, Holding] = {}
    for pairs, values in bulk.pairs(dict.fromkeys(users, 0)):
        rows = await tx.rows(
            f"SELECT user_id, number, COALESCE(balance, 0) FROM {_WALLETS} "
            f"AND user_id IN (SELECT column1 FROM {pairs})",
            *(server, *values),
        )
        found |= {user: Holding(player, balance) for user, player, balance in rows}
    return found


async def count(tx: Transaction, server: int) -> int:
    """Every player has a wallet, unless they have been erased."""
    sql = "SELECT COUNT(user_id) FROM players WHERE server_id = ?"
    return int(await tx.value(sql, server))


async def held(tx: Transaction, server: int) -> int:
    sql = "SELECT SUM(balance) FROM accounts WHERE server_id = ? AND kind = 'wallet'"
    return int(await tx.value(sql, server) or 0)


async def enrol_all(tx: Transaction, server: int, users: Collection[int]) -> dict[int, int]:
    """Returns their numbers. They get no starting tokens, and no name until they use the bot."""
    await servers.ensure(tx, server)
    first = await servers.next_number(tx, "players", server)
    numbers = {user: number for number, user in enumerate(users, first)}
    for pairs, values in bulk.pairs(numbers):
        await tx.run_soon(
            "INSERT INTO players (server_id, user_id, number, name) "
            f"SELECT ?, column1, column2, '' FROM {pairs}",
            *(server, *values),
        )
    return numbers


async def batch_after(tx: Transaction, server: int, player: int) -> list[int]:
    """Numbers have no gaps, so only the erased are read. Each row must wait for Python's lock."""
    # Adding 0 keeps a planner off the index of ids, where it would read them all.
    later = "SELECT number FROM players WHERE server_id = ? AND number > ? AND user_id + 0 IS"
    sql = f"{later} NOT NULL ORDER BY number LIMIT 1 OFFSET ?"
    last = await tx.value(sql, server, player, WALLETS_A_BATCH - 1)
    last = last or await servers.next_number(tx, "players", server) - 1
    erased = await tx.rows(f"{later} NULL AND number <= ?", server, player, last)
    return sorted(set(range(player + 1, last + 1)) - {number for (number,) in erased})


async def not_holding(tx: Transaction, server: int, amount: int) -> list[int]:
    rows = await tx.rows(
        "SELECT owner FROM accounts WHERE server_id = ? AND kind = 'wallet' AND balance <> ? AND "
        "(SELECT user_id FROM players WHERE server_id = ? AND number = owner) IS NOT NULL",
        *(server, amount, server),
    )
    return [owner for (owner,) in rows]


async def moved_since(
    tx: Transaction, server: int, kind: ActionKind, before: Mark
) -> tuple[int, int]:
    """What the house has paid less what it has taken back, and the most that it took at once."""
    row = await tx.row(
        f"SELECT {_ISSUED}, MAX(CASE source_kind WHEN 'wallet' THEN amount END) FROM transfers "
        "WHERE server_id = ? AND number >= ? AND reason = ?",
        *(server, before.transfer, _REASONS[kind].value),
    )
    assert row
    return row[0], row[1] or 0


async def mark(tx: Transaction, server: int) -> Mark:
    return Mark(
        await servers.next_number(tx, "transfers", server),
        await servers.next_number(tx, "players", server),
        (await servers.settings(tx, server)).starting_tokens,
    )


async def as_they_were(
    tx: Transaction, server: int, kind: ActionKind, before: Mark, after: Mark
) -> AsyncIterator[tuple[int, int]]:
    """The Discord id of each wallet that was set between two marks, and what it held until then.

    One that was opened then is given the starting tokens, which its owner had still to come.
    """
    sums = [
        f"(SELECT CAST(SUM(amount) AS BIGINT) FROM transfers t WHERE t.server_id = p.server_id "
        f"AND {side}_kind = 'wallet' AND {side}_owner = p.number AND t.number >= ? AND {condition})"
        for condition in ("t.number < ? AND reason = ?", "TRUE")
        for side in ("target", "source")
    ]
    own = before.transfer, after.transfer, _REASONS[kind].value
    for first in range(1, after.player, WALLETS_A_BATCH):
        for user, player, balance, *moved in await tx.rows(
            f"SELECT user_id, p.number, balance, {', '.join(sums)} FROM {_WALLETS} "
            "AND p.number >= ? AND p.number < ? "
            f"AND (p.number >= ? OR COALESCE({sums[0]}, {sums[1]}) > 0) ORDER BY p.number",
            *(*own, *own, after.transfer, after.transfer),
            *(server, first, min(first + WALLETS_A_BATCH, after.player)),
            *(1 if kind is ActionKind.RESET else before.player, *own, *own),
        ):
            given, taken, gained, spent = (amount or 0 for amount in moved)
            if user is None:
                continue
            if player >= before.player:
                yield user, before.starting_tokens
            else:
                yield user, max(0, (balance or 0) - given + taken - gained + spent)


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
    unlogged = await under_way(tx, server)
    end = (
        unlogged.before.transfer if unlogged else await servers.next_number(tx, "transfers", server)
    )
    for kind, reason in _REASONS.items():
        moved = await tx.value(
            f"SELECT {_ISSUED} FROM transfers WHERE server_id = ? AND reason = ? "
            "AND (number < ? OR reason <> ?)",
            *(server, reason.value, end, Reason.RESET.value),
        )
        if moved != logged[kind]:
            yield f"its {kind}s issued {moved:,}, but the moderators' log says {logged[kind]:,}"
