"""The only way in which tokens move."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.refusal import Refusal
from rules.text.messages import Number, TokenName, msg
from rules.tokens import HOUSE, Account, Reason, Transfer, wallet
from storage import bulk, servers
from storage.database import Transaction
from storage.sql import BEYOND_ALL

_ACCOUNT = "server_id = ? AND kind = ? AND owner = ?"
_BALANCE = f"SELECT balance FROM accounts WHERE {_ACCOUNT}"
_FROM = "server_id = ? AND source_kind = ? AND source_owner = ?"
_TO = "server_id = ? AND target_kind = ? AND target_owner = ?"
_INSERT = (
    "INSERT INTO transfers (server_id, number, key, source_kind, source_owner, "
    "target_kind, target_owner, amount, reason, note, at) VALUES (?, {}, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
)
_INSERT_NUMBERED = _INSERT.format("?")
_INSERT_NEXT = _INSERT.format(servers.following_sql("transfers"))
_CHANGE = (
    "INSERT INTO accounts (server_id, kind, owner, balance) VALUES (?, ?, ?, {}) "
    "ON CONFLICT (server_id, kind, owner) DO UPDATE SET balance = accounts.balance + {}"
)
_ADD = _CHANGE.format("?", "excluded.balance")
# The row that is offered must not be overdrawn either, even where it only leads to an update.
_TAKE = _CHANGE.format(f"COALESCE(({_BALANCE}), 0) + ?", "?")
_WORTH_A_BATCH = 2


class Line(NamedTuple):
    """A transfer as one account sees it."""

    number: int
    change: int
    other: Account
    reason: Reason
    note: str
    at: float


class TooFew(Refusal):
    code = "too-few-tokens"

    def __init__(self, has: int, needs: int, *, daily_would_do: bool = False) -> None:
        values = {"tokens": TokenName(), "needs": Number(needs), "has": Number(has)}
        super().__init__(
            msg(
                "Too few {tokens}: that takes {needs}, and you have {has}. "
                "`/daily` would give you enough.",
                **values,
            )
            if daily_would_do
            else msg("Too few {tokens}: that takes {needs}, and you have {has}.", **values)
        )
        self.has = has


async def balance(tx: Transaction, server: int, account: Account) -> int:
    return int(await tx.value(_BALANCE, server, *account) or 0)


def foresee_balance(tx: Transaction, server: int, account: Account, amount: int) -> None:
    tx.foresee(amount, _BALANCE, server, *account)


async def post(
    tx: Transaction, server: int, transfer: Transfer, *, key: str, now: float, note: str = ""
) -> None:
    """The database refuses a second transfer with the same key, and any overdraft.

    It may do so only at the next statement or the commit. `TooFew` is raised at once.
    """
    source, target, amount, reason = transfer
    if source.kind == "wallet" and (has := await balance(tx, server, source)) < amount:
        raise TooFew(has, amount)
    # Somebody can forfeit and erase themselves, and be owed a refund afterwards.
    unclaimed = _is_escrow(source) and await _is_erased(tx, server, target)
    what = (*source, *target, amount, reason.value, note, now)
    await tx.run_soon(_INSERT_NEXT, server, server, key, *what)
    await _add(tx, server, source, -amount)
    await _add(tx, server, target, amount)
    if unclaimed:
        number = await servers.next_number(tx, "transfers", server) - 1
        await _hand_back(tx, server, number, transfer, now)


async def post_all(
    tx: Transaction, server: int, transfers: Sequence[Transfer], *, key: str, now: float
) -> None:
    """Each is keyed by `key` and its index. A payout to a crowd takes only a few statements."""
    if len(transfers) >= _WORTH_A_BATCH and all(_is_escrow(t.source) for t in transfers):
        await post_batch(tx, server, transfers, key=key, now=now)
        return
    for index, transfer in enumerate(transfers):
        await post(tx, server, transfer, key=f"{key}:{index}", now=now)


async def post_batch(
    tx: Transaction, server: int, transfers: Sequence[Transfer], *, key: str, now: float
) -> None:
    """For transfers that are known to be covered: an overdraft is a fault, and no refusal."""
    first, changes = await servers.next_number(tx, "transfers", server), Counter[Account]()
    rows = []
    for index, (source, target, amount, reason) in enumerate(transfers):
        what = (*source, *target, amount, reason.value, "", now)
        rows.append((server, first + index, f"{key}:{index}", *what))
        changes[source] -= amount
        changes[target] += amount
    sql = "SELECT number FROM players WHERE server_id = ? AND user_id IS NULL"
    erased = {wallet(player) for (player,) in await tx.rows(sql, server)}
    await tx.insert_many(_INSERT_NUMBERED, rows)
    await _add_all(tx, server, changes)
    for number, transfer in enumerate(transfers, first):
        if transfer.target in erased:
            await _hand_back(tx, server, number, transfer, now)


async def set_wallets(
    tx: Transaction, server: int, amounts: Mapping[int, int], reason: Reason, now: float
) -> None:
    """The house pays or takes each difference, which the database works out by itself."""
    for pairs, values in bulk.pairs(amounts):
        # The limit keeps a planner from looking up the balance again at each use of `change`.
        changes = (
            "(SELECT column1 AS player, column2 AS wanted, column2 - COALESCE((SELECT balance "
            "FROM accounts WHERE server_id = ? AND kind = 'wallet' AND owner = column1), 0) AS "
            f"change FROM {pairs} LIMIT ?) AS changes WHERE change <> 0"
        )
        theirs = server, *values, len(values)
        await tx.run_soon(
            f"""
            {_INSERT.partition("VALUES")[0]}
            SELECT ?, number, ? || ':' || number,
                CASE WHEN change > 0 THEN 'house' ELSE 'wallet' END,
                CASE WHEN change > 0 THEN 0 ELSE player END,
                CASE WHEN change < 0 THEN 'house' ELSE 'wallet' END,
                CASE WHEN change < 0 THEN 0 ELSE player END, ABS(change), ?, '', ?
            FROM (
                SELECT {servers.following_sql("transfers")} - 1
                    + ROW_NUMBER() OVER (ORDER BY player) AS number, player, change FROM {changes}
            ) AS numbered
            """,
            *(server, reason.value, reason.value, now, server, *theirs),
        )
        await tx.run_soon(
            "INSERT INTO accounts (server_id, kind, owner, balance) "
            f"SELECT ?, 'house', 0, -COALESCE(SUM(change), 0) FROM {changes} ON CONFLICT "
            "(server_id, kind, owner) DO UPDATE SET balance = accounts.balance + excluded.balance",
            *(server, *theirs),
        )
        await tx.run_soon(
            "INSERT INTO accounts (server_id, kind, owner, balance) "
            f"SELECT ?, 'wallet', player, wanted FROM {changes} "
            "ON CONFLICT (server_id, kind, owner) DO UPDATE SET balance = excluded.balance",
            *(server, *theirs),
        )


async def holders(tx: Transaction, server: int, kind: str) -> set[int]:
    """The owners of the accounts of one kind that are not empty."""
    sql = "SELECT owner FROM accounts WHERE server_id = ? AND kind = ? AND balance > 0"
    return {owner for (owner,) in await tx.rows(sql, server, kind)}


async def through(tx: Transaction, server: int, escrow: Account) -> list[Transfer]:
    """All that has gone out of an account, and then all that has gone in."""
    select = "SELECT source_kind, source_owner, target_kind, target_owner, amount, reason"
    return [
        Transfer(Account(*row[:2]), Account(*row[2:4]), row[4], Reason(row[5]))
        for side in (_FROM, _TO)
        for row in await tx.rows(f"{select} FROM transfers WHERE {side}", server, *escrow)
    ]


async def has_posted(tx: Transaction, server: int, key: str) -> bool:
    sql = "SELECT 1 FROM transfers WHERE server_id = ? AND key = ?"
    return await tx.row(sql, server, key) is not None


async def latest(
    tx: Transaction, server: int, account: Account, most: int, before: int = BEYOND_ALL
) -> list[Line]:
    """Newest first. Each side is limited by its own index, so a long history costs nothing."""
    rows = await tx.rows(
        f"""
        SELECT * FROM (
            SELECT number, amount, source_kind, source_owner, reason, note, at FROM transfers
            WHERE {_TO} AND number < ? ORDER BY number DESC LIMIT ?
        ) AS credits
        UNION ALL
        SELECT * FROM (
            SELECT number, -amount, target_kind, target_owner, reason, note, at FROM transfers
            WHERE {_FROM} AND number < ? ORDER BY number DESC LIMIT ?
        ) AS debits
        ORDER BY number DESC LIMIT ?
        """,
        *(server, *account, before, most) * 2,
        most,
    )
    return [
        Line(number, change, Account(kind, owner), Reason(reason), note, at)
        for number, change, kind, owner, reason, note, at in rows
    ]


async def forget(tx: Transaction, server: int, player: int) -> None:
    """Blank the notes on a player's transfers, and the interaction ids that key their gifts."""
    account = (server, *wallet(player))
    for side in (_FROM, _TO):
        await tx.run(f"UPDATE transfers SET note = '' WHERE {side} AND note <> ''", *account)
    await tx.run(
        "UPDATE transfers SET key = 'anonymous:' || CAST(number AS TEXT) "
        f"WHERE {_FROM} AND reason = ?",
        *(*account, Reason.GIFT.value),
    )


async def paid_into(tx: Transaction, server: int, escrow: Account) -> dict[Account, int]:
    """What each account has in a pot or a pool that has not paid out, by the ledger alone."""
    rows = await tx.rows(
        f"""
        SELECT kind, owner, CAST(SUM(amount) AS BIGINT) FROM (
            SELECT source_kind AS kind, source_owner AS owner, amount FROM transfers
            WHERE {_TO}
            UNION ALL
            SELECT target_kind, target_owner, -amount FROM transfers
            WHERE {_FROM}
        ) AS flows GROUP BY kind, owner ORDER BY kind, owner
        """,
        *(server, *escrow) * 2,
    )
    return {Account(kind, owner): amount for kind, owner, amount in rows if amount}


async def staked_since(tx: Transaction, server: int, account: Account, since: float) -> int:
    """Antes and bets, less what was refunded of those same stakes."""
    rows = await tx.rows(
        f"""
        SELECT CAST(SUM(amount) AS BIGINT) FROM (
            SELECT target_kind AS kind, target_owner AS owner, amount FROM transfers
            WHERE {_FROM} AND at >= ? AND reason IN ('ante', 'bet')
            UNION ALL
            SELECT source_kind, source_owner, -amount FROM transfers
            WHERE {_TO} AND at >= ? AND reason = 'refund'
        ) AS flows GROUP BY kind, owner
        """,
        *(server, *account, since) * 2,
    )
    return sum(max(0, amount) for (amount,) in rows)


def _is_escrow(account: Account) -> bool:
    return account.kind not in ("house", "wallet")


async def _hand_back(tx: Transaction, server: int, number: int, paid: Transfer, now: float) -> None:
    handed_back = Transfer(paid.target, HOUSE, paid.amount, Reason.ERASED)
    await post(tx, server, handed_back, key=f"erased:{paid.target.owner}:{number}", now=now)


async def _is_erased(tx: Transaction, server: int, account: Account) -> bool:
    sql = "SELECT 1 FROM players WHERE server_id = ? AND number = ? AND user_id IS NULL"
    return account.kind == "wallet" and bool(await tx.value(sql, server, account.owner))


async def _add(tx: Transaction, server: int, account: Account, amount: int) -> None:
    if _could_overdraw(account, amount):
        await tx.run_soon(_TAKE, *(server, *account) * 2, amount, amount)
    else:
        await tx.run_soon(_ADD, server, *account, amount)


async def _add_all(tx: Transaction, server: int, changes: Mapping[Account, int]) -> None:
    taken = {account: n for account, n in changes.items() if _could_overdraw(account, n)}
    added = [(server, *account, n) for account, n in changes.items() if account not in taken]
    await tx.insert_many(_ADD, added)
    for account, amount in taken.items():
        await _add(tx, server, account, amount)


def _could_overdraw(account: Account, amount: int) -> bool:
    return amount < 0 and account != HOUSE
