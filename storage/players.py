"""The people of a server."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from rules.tokens import HOUSE, Reason, Transfer, wallet
from storage import erasures, ledger, servers
from storage.database import Row, Transaction

_SELECT = "SELECT number, user_id, name, pings, text_board, barred FROM players WHERE server_id = ?"


@dataclass(frozen=True)
class Person:
    number: int
    user_id: int | None
    """None once they have been erased."""
    name: str
    """As last seen, and not escaped."""
    pings: bool = True
    text_board: bool = False
    barred: bool = False


async def find(tx: Transaction, server: int, user_id: int) -> Person | None:
    row = await tx.row(f"{_SELECT} AND user_id = ?", server, user_id)
    return None if row is None else _person(row)


async def numbered(tx: Transaction, server: int, numbers: Collection[int]) -> dict[int, Person]:
    if not numbers:
        return {}
    marks = ", ".join("?" * len(numbers))
    rows = await tx.rows(f"{_SELECT} AND number IN ({marks})", server, *numbers)
    return {person.number: person for person in map(_person, rows)}


async def enrol(tx: Transaction, server: int, user_id: int, name: str, now: float) -> Person:
    """Find a player and note their present name. A newcomer gets the starting tokens.

    Somebody who was erased gets a new number and no tokens, and any bar is theirs again.
    """
    if person := await find(tx, server, user_id):
        return person if person.name == name else await save(tx, server, replace(person, name=name))
    await servers.ensure(tx, server)
    number = await servers.next_number(tx, "players", server)
    erasure = await erasures.find(tx, server, user_id)
    barred = erasure is not None and erasure.barred
    await tx.run(
        "INSERT INTO players (server_id, number, user_id, name, barred) VALUES (?, ?, ?, ?, ?)",
        *(server, number, user_id, name, int(barred)),
    )
    if erasure:
        await erasures.hand_over(tx, server, erasure, number)
    elif grant := (await servers.settings(tx, server)).starting_tokens:
        welcome = Transfer(HOUSE, wallet(number), grant, Reason.WELCOME)
        await ledger.post(tx, server, welcome, key=f"welcome:{number}", now=now)
    return Person(number, user_id, name, barred=barred)


async def save(tx: Transaction, server: int, person: Person) -> Person:
    await tx.run(
        "UPDATE players SET name = ?, pings = ?, text_board = ?, barred = ? "
        "WHERE server_id = ? AND number = ?",
        *(person.name, int(person.pings), int(person.text_board), int(person.barred)),
        *(server, person.number),
    )
    return person


async def anonymise(tx: Transaction, server: int, number: int) -> None:
    """Leave nothing but the number, which past games refer to."""
    await save(tx, server, Person(number, None, ""))
    await tx.run(
        "UPDATE players SET user_id = NULL WHERE server_id = ? AND number = ?", server, number
    )


def _person(row: Row) -> Person:
    number, user_id, name, pings, text_board, barred = row
    return Person(number, user_id, name, bool(pings), bool(text_board), bool(barred))
