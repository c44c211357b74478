"""Whatever is wrong with one cup, for `pubdice check`."""

from rules.cups import due_at, replay, stakes
from rules.tokens import Account
from storage import ledger, replaying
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
    log = await rows.log(tx, server, cup.number)
    replayed = ((outcome.cup, outcome.transfers) for outcome in replay(log, dice))
    escrows = [stakes.account_of(cup)]
    return found + await replaying.findings(tx, server, cup, replayed, escrows, entry="action")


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
