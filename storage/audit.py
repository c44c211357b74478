"""Checks that every token and every game is accounted for.

Nothing here trusts what it reads. A finding never quotes stored text or an error's own words,
because either could hold the secret of a game in progress.
"""

from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from math import isclose

from rules.dice import DerivedDice
from rules.table import Table, replay, timing
from rules.table.stakes import payouts, pool_of, pot_of
from rules.tokens import Account, Reason, Transfer, wallet
from storage import ledger, replaying, servers, shop, stakes, standings, tables, wallet_setting
from storage.badges import audit as badges
from storage.codec import Unreadable, decode_table
from storage.daily import audit as daily
from storage.database import Database, Row, StorageError, Transaction, Unavailable
from storage.progress import Progress, unreported
from storage.tables import THE_TABLE

MOST_PROBLEMS = 100
PAGE = 500


async def problems(database: Database, progress: Progress = unreported) -> list[str]:
    """A line for each thing that is wrong in one snapshot. It holds one table at a time."""
    found: list[str] = []
    try:
        progress("Checking the database's own structure")
        found += [f"The database engine reports: {line}" for line in await database.integrity()]
        async with database.read() as tx, aclosing(_everywhere(tx, progress)) as findings:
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


async def _everywhere(tx: Transaction, progress: Progress) -> AsyncGenerator[str, None]:
    done, total = 0, await tx.value("SELECT COUNT(*) FROM tables")
    async for server in every_server(tx):
        async for finding in _guarded(f"Server {server}", _in_server(tx, server)):
            yield finding
        sql = "SELECT number FROM tables WHERE server_id = ? AND number > ? ORDER BY number"
        async for number in _in_order(tx, sql, server):
            done += 1
            progress(f"Auditing game {done:,} of {total:,}")
            where = f"Server {server}, table {number}"
            async for finding in _guarded(where, _at_table(tx, server, number)):
                yield finding
        for holder in stakes.HOLDERS:
            async for finding in _held_by(tx, server, holder):
                yield finding
        sql = "SELECT number FROM daily_attempts WHERE server_id = ? AND number > ? ORDER BY number"
        async for number in _in_order(tx, sql, server):
            where = f"Server {server}, daily attempt {number}"
            async for finding in _guarded(where, daily.findings(tx, server, number)):
                yield finding
        sql = (
            "SELECT DISTINCT player FROM badges WHERE server_id = ? AND player > ? ORDER BY player"
        )
        async for player in _in_order(tx, sql, server):
            where = f"Server {server}, the badges of player {player}"
            async for finding in _guarded(where, badges.findings(tx, server, player)):
                yield finding


async def _held_by(tx: Transaction, server: int, holder: stakes.Holder) -> AsyncIterator[str]:
    if (audit := holder.audit) is None:
        return

    async def findings(number: int) -> AsyncIterator[str]:
        for finding in await audit(tx, server, number):
            yield finding

    sql = f"SELECT number FROM {holder.kind} WHERE server_id = ? AND number > ? ORDER BY number"
    async for number in _in_order(tx, sql, server):
        async for finding in _guarded(f"Server {server}, {holder.noun} {number}", findings(number)):
            yield finding


def every_server(tx: Transaction) -> AsyncIterator[int]:
    """But not one that is half way through being deleted."""
    return _in_order(tx, "SELECT id FROM servers WHERE purging = 0 AND id > ? ORDER BY id")


async def _in_order(tx: Transaction, sql: str, *args: int) -> AsyncIterator[int]:
    """Every number that `sql` selects, a page at a time. Its last `?` is the one before."""
    last = -1
    while rows := await tx.rows(f"{sql} LIMIT {PAGE}", *args, last):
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


async def _in_server(tx: Transaction, server: int) -> AsyncIterator[str]:
    for kind, owner, balance, by_ledger in await _odd_accounts(tx, server):
        name = _name(Account(kind, owner))
        if balance != by_ledger:
            yield f"{name} holds {balance:,}, but its transfers add up to {by_ledger:,}"
        if balance < 0 and kind != "house":
            yield f"{name} is overdrawn, at {balance:,}"
    issued, held = await _issued_and_held(tx, server)
    if issued != held:
        yield f"wallets and pots hold {held:,}, but the house has issued {issued:,}"
    for kind, owner, balance in await _ownerless_accounts(tx, server):
        yield f"{_name(Account(kind, owner))} holds {balance:,}, and has no owner"
    try:
        _ = (await servers.settings(tx, server)).zone
    except (ValueError, LookupError):
        yield "its settings cannot be read"
    else:
        async for finding in shop.findings(tx, server):
            yield finding
    async for finding in wallet_setting.findings(tx, server):
        yield finding
    for difference in await standings.differences(tx, server):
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
        f"""
        SELECT kind, owner, CAST(SUM(held) AS BIGINT), CAST(SUM(moved) AS BIGINT) FROM (
            SELECT kind, owner, balance AS held, 0 AS moved FROM accounts WHERE server_id = ?
            UNION ALL
            SELECT target_kind, target_owner, 0, amount FROM transfers WHERE server_id = ?
            UNION ALL
            SELECT source_kind, source_owner, 0, -amount FROM transfers WHERE server_id = ?
        ) AS books GROUP BY kind, owner
        HAVING SUM(held) <> SUM(moved) OR (SUM(held) < 0 AND kind <> 'house')
        ORDER BY kind, owner LIMIT {MOST_PROBLEMS}
        """,
        *(server,) * 3,
    )


async def _ownerless_accounts(tx: Transaction, server: int) -> list[Row]:
    held = " OR ".join(
        f"kind = '{kind}' AND EXISTS ("
        f"SELECT 1 FROM {holder.kind} WHERE server_id = a.server_id AND number = a.owner)"
        for kind, holder in stakes.BY_ACCOUNT.items()
    )
    return await tx.rows(
        f"""
        SELECT kind, owner, balance FROM accounts a
        WHERE server_id = ? AND balance <> 0 AND NOT (
            kind = 'house' AND owner = 0
            OR kind = 'wallet' AND EXISTS (
                SELECT 1 FROM players WHERE server_id = a.server_id AND number = a.owner)
            OR {held}
        ) ORDER BY kind, owner LIMIT {MOST_PROBLEMS}
        """,
        server,
    )


def _name(account: Account) -> str:
    names = {kind: holder.accounts[kind] for kind, holder in stakes.BY_ACCOUNT.items()}
    names["wallet"] = "the wallet of player"
    if account.kind in names:
        return f"{names[account.kind]} {account.owner:d}"
    return "the house" if account.kind == "house" else "an account of no known kind"


async def _at_table(tx: Transaction, server: int, number: int) -> AsyncIterator[str]:
    row = await tx.row(f"SELECT phase, state, secret FROM tables WHERE {THE_TABLE}", server, number)
    assert row
    phase, state, secret = row
    if phase == tables.WRITTEN_OFF:
        for finding in await _stakes(tx, server, number, None):
            yield finding
        return
    table, dice = decode_table(state), tables.decode_dice(secret)
    for finding in await as_it_stands(tx, server, number, table):
        yield finding
    if dice.commitment != table.commitment:
        yield "its secret does not match the seal that the lobby showed"
    else:
        for finding in await _history(tx, server, table, dice):
            yield finding


async def as_it_stands(tx: Transaction, server: int, number: int, table: Table) -> list[str]:
    """Whatever is at odds with a table's present state. It leaves the log unread."""
    return [
        *await _columns(tx, server, number, table),
        *await _stakes(tx, server, number, table if table.is_open else None),
        *await _settlement(tx, server, table),
    ]


async def _columns(tx: Transaction, server: int, number: int, table: Table) -> list[str]:
    row = await tx.row(
        "SELECT phase, version, closed_at, due_at, owed, unseen_since, redraw_at, failed_redraws "
        f"FROM tables WHERE {THE_TABLE}",
        *(server, number),
    )
    assert row
    phase, version, closed_at, due_at, owed, unseen_since, redraw_at, failed_redraws = row
    found = []
    listed = number, phase, version, closed_at is None
    if listed != (table.number, table.phase, table.version, table.is_open):
        found.append("its number, phase or version is not that of its stored state")
    if (next_due := timing.due_at(table)) is not None:
        if due_at is None:
            found.append("it is unfinished, and has nothing due")
        elif owed < 0 or not isclose(due_at, next_due + owed, rel_tol=0, abs_tol=0.01):
            found.append("it falls due at another time than its stored state says")
    if redraw_at is None and (failed_redraws or unseen_since is not None):
        found.append("it waits for a redraw, and none is due")
    return found


async def _stakes(tx: Transaction, server: int, number: int, table: Table | None) -> list[str]:
    """`table` is None once it has closed, and should hold nothing."""
    found = []
    pot, pool = (table.pot, sum(bet.amount for bet in table.bets)) if table else (0, 0)
    for kind, staked in (("pot", pot), ("pool", pool)):
        if (held := await ledger.balance(tx, server, Account(kind, number))) != staked:
            found.append(f"its {kind} holds {held:,}, and should hold {staked:,}")
    rows = await tx.rows(
        "SELECT player, amount FROM stakes WHERE server_id = ? AND table_number = ?", server, number
    )
    listed = {(player, table.stake_of(player)) for player in table.involved} if table else set()
    if set(map(tuple, rows)) != listed:
        found.append("its list of who has what at stake is wrong")
    return found


async def _settlement(tx: Transaction, server: int, table: Table) -> list[str]:
    found = []
    if not table.is_open:
        moved = await _transfers(tx, server, table)
        paid = [t for t in moved if t.reason in (Reason.PRIZE, Reason.BET_PAID)]
        if Counter(paid) != Counter(payouts(table)):
            found.append("it has not paid exactly what its result says, once")
    rows = await tx.rows(
        "SELECT player, place, net FROM results WHERE server_id = ? AND table_number = ?",
        *(server, table.number),
    )
    if set(map(tuple, rows)) != _results(table):
        found.append("its recorded results are not those of its game")
    return found


def _results(table: Table) -> set[tuple[int, int | None, int]]:
    """Each person's place, if they sat, and what they won or lost."""
    if table.result is None:
        return set()
    places = dict(zip((seat.player for seat in table.seats), table.result.places, strict=True))
    paid = Counter[Account]()
    for transfer in payouts(table):
        paid[transfer.target] += transfer.amount
    return {
        (player, places.get(player), paid[wallet(player)] - table.stake_of(player))
        for player in table.involved
    }


async def _history(tx: Transaction, server: int, table: Table, dice: DerivedDice) -> list[str]:
    log = await tables.log(tx, server, table.number)
    replayed = ((outcome.table, outcome.transfers) for outcome in replay(log, dice))
    escrows = pot_of(table), pool_of(table)
    return await replaying.findings(tx, server, table, replayed, escrows, entry="move")


async def _transfers(tx: Transaction, server: int, table: Table) -> list[Transfer]:
    escrows = pot_of(table), pool_of(table)
    return [each for escrow in escrows for each in await ledger.through(tx, server, escrow)]
