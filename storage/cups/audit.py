"""Checks the entries and the matches that are listed beside a cup."""

from rules.cups import Cup
from storage.cups import rows
from storage.database import Transaction


async def findings(tx: Transaction, server: int, cup: Cup) -> list[str]:
    found = []
    if await _listed_entries(tx, server, cup.number) != rows.entries_of(cup):
        found.append("its list of entrants, places and prizes is wrong")
    if await _open_tables(tx, server, cup.number) != {m.table for m in cup.matches if m.table}:
        found.append("a match is waiting for a table that it will never hear from")
    return found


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
