"""Checks that every token and every game is accounted for.

Nothing here trusts what it reads. A finding never quotes stored text or an error's own words,
because either could hold the secret of a game in progress.
"""

from collections.abc import AsyncGenerator, AsyncIterator, Mapping, Sequence
from contextlib import aclosing

from rules import pubs
from rules.tokens import Account
from storage import leaderboards, servers, shop
from storage.contests import audit as contests
from storage.contests.audit import Audited
from storage.contests.codec import Unreadable
from storage.daily import audit as daily
from storage.database import Database, Row, StorageError, Transaction, Unavailable
from storage.database.progress import Progress
from storage.trophies.badges import audit as badges
from storage.wallets import set_balances

MOST_PROBLEMS = 100
PAGE = 500


async def problems(database: Database, kinds: Sequence[Audited], progress: Progress) -> list[str]:
    """A line for each thing that is wrong in one snapshot. It holds one table at a time."""
    found: list[str] = []
    try:
        progress("Checking the database's own structure")
        found += [f"The database engine reports: {line}" for line in await database.integrity()]
        async with database.read() as tx, aclosing(_everywhere(tx, kinds, progress)) as findings:
            async for finding in findings:
                found.append(finding)
                if len(found) > MOST_PROBLEMS:
                    break
    except Unavailable:
        raise
    except StorageError:
        found.append("Part of the database cannot be read, so the audit stopped there.")
    if len(found) > MOST_PROBLEMS:
        return [*found[:MOST_PROBLEMS], "There is more: the audit stopped here."]
    return found


async def _everywhere(
    tx: Transaction, kinds: Sequence[Audited], progress: Progress
) -> AsyncGenerator[str, None]:
    done = 0
    total = sum([await tx.value(f"SELECT COUNT(*) FROM {kind.rows.name}") for kind in kinds])
    async for server in every_server(tx):
        async for finding in _guarded(pubs.label(server), _in_server(tx, kinds, server)):
            yield finding
        for kind in kinds:
            sql = f"SELECT number FROM {kind.rows.name} WHERE server_id = ? AND number > ?"
            async for number in _in_order(tx, f"{sql} ORDER BY number", server):
                done += 1
                progress(f"Auditing game {done:,} of {total:,}")
                where = f"{pubs.label(server)}, {kind.rows.noun} {number}"
                async for finding in _guarded(where, contests.findings(tx, kind, server, number)):
                    yield finding
        sql = "SELECT number FROM daily_attempts WHERE server_id = ? AND number > ? ORDER BY number"
        async for number in _in_order(tx, sql, server):
            where = f"{pubs.label(server)}, daily attempt {number}"
            async for finding in _guarded(where, daily.findings(tx, server, number)):
                yield finding
        sql = (
            "SELECT DISTINCT player FROM badges WHERE server_id = ? AND player > ? ORDER BY player"
        )
        async for player in _in_order(tx, sql, server):
            where = f"{pubs.label(server)}, the badges of player {player}"
            async for finding in _guarded(where, badges.findings(tx, server, player)):
                yield finding


def every_server(tx: Transaction) -> AsyncIterator[int]:
    """But not one that is half way through being deleted."""
    return _in_order(tx, "SELECT id FROM servers WHERE purging = 0 AND id > ? ORDER BY id")


async def _in_order(tx: Transaction, sql: str, *args: int) -> AsyncIterator[int]:
    """Every number that `sql` selects, a page at a time. Its last `?` is the one before."""
    last = 1 - 2**63  # a chat's key is negative
    while rows := await tx.rows(f"{sql} LIMIT ?", *args, last, PAGE):
        for (last,) in rows:
            if not isinstance(last, int):
                raise StorageError("A key is not a number.")
            yield last


async def _guarded(where: str, findings: AsyncIterator[str]) -> AsyncIterator[str]:
    try:
        async for finding in findings:
            yield f"{where}: {finding}."
    except StorageError:
        raise
    except Unreadable as error:
        yield f"{where}: {error}."
    except Exception as error:
        yield f"{where}: what is stored makes no sense ({type(error).__name__})."


async def _in_server(tx: Transaction, kinds: Sequence[Audited], server: int) -> AsyncIterator[str]:
    names = {account: name for kind in kinds for account, name in kind.rows.accounts.items()}
    for kind, owner, balance, by_ledger in await _odd_accounts(tx, server):
        name = _name(names, Account(kind, owner))
        if balance != by_ledger:
            yield f"{name} holds {balance:,}, but its transfers add up to {by_ledger:,}"
        if balance < 0 and kind != "house":
            yield f"{name} is overdrawn, at {balance:,}"
    issued, held = await _issued_and_held(tx, server)
    if issued != held:
        yield f"wallets and pots hold {held:,}, but the house has issued {issued:,}"
    for kind, owner, balance in await _ownerless_accounts(tx, kinds, server):
        yield f"{_name(names, Account(kind, owner))} holds {balance:,}, and has no owner"
    try:
        _ = (await servers.settings(tx, server)).zone
    except (ValueError, LookupError):
        yield "its settings cannot be read"
    else:
        async for finding in shop.findings(tx, server):
            yield finding
    async for finding in daily.stray_payments(tx, server):
        yield finding
    async for finding in set_balances.findings(tx, server):
        yield finding
    for difference in await leaderboards.differences(tx, server):
        yield f"{difference} (`pubdice check --rebuild` recounts them)"


async def _issued_and_held(tx: Transaction, server: int) -> tuple[int, int]:
    """What the house has paid out, and what is in all the other accounts."""
    rows = await tx.rows(
        "SELECT kind, CAST(SUM(balance) AS BIGINT) FROM accounts WHERE server_id = ? GROUP BY kind",
        server,
    )
    totals = {row[0]: row[1] for row in rows}
    return -totals.pop("house", 0), sum(totals.values())


async def _odd_accounts(tx: Transaction, server: int) -> list[Row]:
    return await tx.rows(
        """
        SELECT kind, owner, CAST(SUM(held) AS BIGINT), CAST(SUM(moved) AS BIGINT) FROM (
            SELECT kind, owner, balance AS held, 0 AS moved FROM accounts WHERE server_id = ?
            UNION ALL
            SELECT target_kind, target_owner, 0, amount FROM transfers WHERE server_id = ?
            UNION ALL
            SELECT source_kind, source_owner, 0, -amount FROM transfers WHERE server_id = ?
        ) AS books GROUP BY kind, owner
        HAVING SUM(held) <> SUM(moved) OR (SUM(held) < 0 AND kind <> 'house')
        ORDER BY kind, owner LIMIT ?
        """,
        *(server, server, server, MOST_PROBLEMS),
    )


async def _ownerless_accounts(tx: Transaction, kinds: Sequence[Audited], server: int) -> list[Row]:
    owners = {account: kind.rows.name for kind in kinds for account in kind.rows.accounts}
    held = " OR ".join(
        f"kind = ? AND EXISTS (SELECT 1 FROM {name} "
        "WHERE server_id = a.server_id AND number = a.owner)"
        for name in owners.values()
    )
    return await tx.rows(
        f"""
        SELECT kind, owner, balance FROM accounts a
        WHERE server_id = ? AND balance <> 0 AND NOT (
            kind = 'house' AND owner = 0
            OR kind = 'wallet' AND EXISTS (
                SELECT 1 FROM players WHERE server_id = a.server_id AND number = a.owner)
            OR {held}
        ) ORDER BY kind, owner LIMIT ?
        """,
        *(server, *owners, MOST_PROBLEMS),
    )


def _name(names: Mapping[str, str], account: Account) -> str:
    names = {**names, "wallet": "the wallet of player"}
    if account.kind in names:
        return f"{names[account.kind]} {account.owner:d}"
    return "the house" if account.kind == "house" else "an account of no known kind"
