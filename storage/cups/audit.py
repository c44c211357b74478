"""Whatever is wrong with one cup, for `pubdice check`."""

from collections import Counter

from rules.cups import Cup, due_at, replay, stakes
from rules.dice import DerivedDice
from rules.tokens import Account, Transfer
from storage import ledger
from storage.cups import rows
from storage.cups._codec import decode_cup
from storage.database import Transaction
from storage.tables import decode_dice


async def findings(tx: Transaction, server: int, number: int) -> list[str]:
    row = await tx.row(
        f"SELECT phase, version, closed_at, due_at, state, secret FROM cups WHERE {rows.THE_CUP}",
        *(server, number),
    )
    assert row
    phase, version, closed_at, falls_due, state, secret = row
    held = await ledger.balance(tx, server, Account(stakes.ACCOUNT_KIND, number))
    if phase == rows.WRITTEN_OFF:
        return [f"it holds {held:,}, and should hold 0"] if held else []
    cup, dice, found = decode_cup(state), decode_dice(secret), []
    listed = number, phase, version, closed_at is None
    if listed != (cup.number, cup.phase, cup.version, cup.is_open):
        found.append("its number, phase or version is not that of its stored state")
    if falls_due is None and (cup.queue or due_at(cup)):
        found.append("it is waiting for the clock, but will never fall due")
    if held != stakes.held(cup):
        found.append(f"it holds {held:,}, and should hold {stakes.held(cup):,}")
    if await _listed_entries(tx, server, number) != rows.entries_of(cup):
        found.append("its list of entrants, places and prizes is wrong")
    if await _open_tables(tx, server, number) != {m.table for m in cup.matches if m.table}:
        found.append("a match is waiting for a table that it will never hear from")
    if dice.commitment != cup.commitment:
        return [*found, "its secret does not match the seal that it showed"]
    return found + await _history(tx, server, cup, dice)


async def _listed_entries(tx: Transaction, server: int, number: int) -> dict[int, tuple[int, int]]:
    sql = "SELECT player, place, prize FROM cup_entries WHERE server_id = ? AND cup = ?"
    return {row[0]: (row[1], row[2]) for row in await tx.rows(sql, server, number)}


async def _open_tables(tx: Transaction, server: int, number: int) -> set[int]:
    found = await tx.rows(
        "SELECT t.number FROM cup_matches AS m JOIN tables AS t "
        "ON t.server_id = m.server_id AND t.number = m.open_table "
        "WHERE m.server_id = ? AND m.cup = ? AND t.closed_at IS NULL",
        *(server, number),
    )
    return {table for (table,) in found}


async def _history(tx: Transaction, server: int, cup: Cup, dice: DerivedDice) -> list[str]:
    log = await rows.log(tx, server, cup.number)
    replayed, expected = None, Counter[Transfer]()
    try:
        for outcome in replay(log, dice):
            replayed = outcome.cup
            expected.update(outcome.transfers)
    except Exception:
        return [f"its log stops making sense at action {replayed.version + 1 if replayed else 0}"]
    if replayed != cup:
        return ["its log does not replay to its stored state"]
    if Counter(await ledger.through(tx, server, stakes.account_of(cup))) != expected:
        return ["the tokens that went in and out of it are not those of its log"]
    return []
