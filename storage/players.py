"""The people of a server."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.text.names import likeness
from rules.tokens import HOUSE, Reason, Transfer, wallet
from storage import ledger, servers
from storage.database import Row, Transaction
from storage.leaderboards import listing
from storage.me import erasures
from storage.me.erasures import Erasure
from storage.sql import marks

_COLUMNS = (
    "number, user_id, name, pings, text_board, barred, departed, new_until, pace, language, "
    "finished"
)
SELECT = f"SELECT {_COLUMNS} FROM players WHERE server_id = ?"
_TABLES_AT = "SELECT COUNT(*) FROM stakes WHERE server_id = ? AND player = ?"
_ARRIVAL = f"""
    SELECT {servers.following_sql("players")}, settings, erasure_key IS NOT NULL,
        (SELECT balance FROM accounts WHERE server_id = id AND kind = 'wallet' AND owner = number),
        (SELECT COUNT(*) FROM stakes WHERE server_id = id AND player = number), {_COLUMNS}
    FROM servers LEFT JOIN players ON server_id = id AND user_id = ? WHERE id = ?
"""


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
    departed: bool = False
    """Discord has said that they left the server, and they have not used the bot there since."""
    new_until: float = 0
    """After an erasure: until when they count as a new account."""
    pace: str | None = None
    """For the tables that they open. Until they choose, the house rules decide."""
    has_namesake: bool = field(default=False, compare=False)
    """Among those who were loaded with them. It is not stored."""
    language: str | None = None
    """For their private answers. Until they choose, it is their Discord's."""
    finished: tuple[str, ...] = ()
    """The kinds of game that they have played to a result. The first of any other teaches."""

    @property
    def hidden(self) -> bool:
        """Whether they are kept off the boards, and from titles, roles and the box."""
        return self.barred or self.departed or self.user_id is None


async def find(tx: Transaction, server: int, user_id: int) -> Person | None:
    row = await tx.row(f"{SELECT} AND user_id = ?", server, user_id)
    return None if row is None else from_row(row)


async def languages(tx: Transaction, server: int) -> dict[int, str]:
    """By user id, of those who have chosen one."""
    rows = await tx.rows(
        "SELECT user_id, language FROM players WHERE server_id = ? AND language IS NOT NULL", server
    )
    return {row[0]: row[1] for row in rows}


async def numbered(tx: Transaction, server: int, numbers: Collection[int]) -> dict[int, Person]:
    if not numbers:
        return {}
    rows = await tx.rows(f"{SELECT} AND number IN ({marks(numbers)})", server, *numbers)
    return told_apart({person.number: person for person in map(from_row, rows)})


def told_apart(people: Mapping[int, Person]) -> dict[int, Person]:
    """Marks those whose names look alike."""
    looks = [likeness(person.name) for person in people.values()]
    if len(set(looks)) == len(looks):
        return dict(people)
    shared = Counter(looks)
    return {
        number: replace(person, has_namesake=True) if shared[look] > 1 else person
        for (number, person), look in zip(people.items(), looks, strict=True)
    }


class Arrival(NamedTuple):
    person: Person | None
    balance: int
    """A newcomer's is what they are about to be given."""
    number: int = 1
    """That a newcomer would get."""
    erasure: Erasure | None = None


async def arrival(tx: Transaction, server: int, user_id: int) -> Arrival:
    """All that the checks on a stake will ask about somebody, in one trip to the database."""
    if (row := await tx.row(_ARRIVAL, server, user_id, server)) is None:
        return Arrival(None, servers.ServerSettings().starting_tokens)
    following, settings, has_erased, balance, tables, *own = row
    if own[0] is not None:
        _foresee(tx, server, own[0], balance or 0, tables)
        return Arrival(from_row(own), balance or 0)
    erasure = await erasures.find(tx, server, user_id) if has_erased else None
    grant = 0 if erasure else servers.decode_settings(settings).starting_tokens
    return Arrival(None, grant, following, erasure)


async def tables_at(tx: Transaction, server: int, player: int) -> int:
    """At how many open tables they have a seat or a bet."""
    return int(await tx.value(_TABLES_AT, server, player))


async def enrol(tx: Transaction, server: int, user_id: int, name: str, now: float) -> Person:
    """Find a player and note their present name. A newcomer gets the starting tokens.

    Somebody who was erased gets a new number and no tokens, and any bar is theirs again.
    """
    person, grant, number, erasure = await arrival(tx, server, user_id)
    if person:
        return person if person.name == name else await save(tx, server, replace(person, name=name))
    if number == 1:
        await servers.ensure(tx, server)
    barred = erasure is not None and erasure.barred
    new_until = erasure.new_until if erasure else 0.0
    await tx.run_soon(
        "INSERT INTO players (server_id, number, user_id, name, barred, new_until) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        *(server, number, user_id, name, int(barred), new_until),
    )
    if erasure:
        await erasures.hand_over(tx, server, erasure, number)
    elif grant:
        welcome = Transfer(HOUSE, wallet(number), grant, Reason.WELCOME)
        await ledger.post(tx, server, welcome, key=f"welcome:{number}", now=now)
    _foresee(tx, server, number, grant, tables=0)
    return Person(number, user_id, name, barred=barred, new_until=new_until)


def _foresee(tx: Transaction, server: int, player: int, balance: int, tables: int) -> None:
    ledger.foresee_balance(tx, server, wallet(player), balance)
    tx.foresee(tables, _TABLES_AT, server, player)


async def save(tx: Transaction, server: int, person: Person) -> Person:
    """To bar somebody, use `leaderboards.hiding`, which tells whatever follows the boards."""
    await tx.run(
        "UPDATE players SET name = ?, pings = ?, text_board = ?, pace = ?, language = ?, "
        "finished = ? WHERE server_id = ? AND number = ?",
        *(
            person.name,
            int(person.pings),
            int(person.text_board),
            person.pace,
            person.language,
            " ".join(person.finished),
            server,
            person.number,
        ),
    )
    flags = int(person.barred), int(person.departed)
    if await tx.run(
        "UPDATE players SET barred = ?, departed = ? "
        "WHERE server_id = ? AND number = ? AND (barred <> ? OR departed <> ?)",
        *(*flags, server, person.number, *flags),
    ):
        await listing.refresh(tx, server, person.number)
    return person


async def note_finished(tx: Transaction, server: int, people: Iterable[Person], game: str) -> None:
    learners = [person for person in people if person.user_id and game not in person.finished]
    await tx.run_many(
        "UPDATE players SET finished = ? WHERE server_id = ? AND number = ?",
        [(" ".join((*person.finished, game)), server, person.number) for person in learners],
    )


async def anonymise(tx: Transaction, server: int, number: int) -> None:
    """Leave nothing but the number, which past games refer to."""
    await save(tx, server, Person(number, None, ""))
    await tx.run(
        "UPDATE players SET user_id = NULL, new_until = 0 WHERE server_id = ? AND number = ?",
        *(server, number),
    )
    await listing.refresh(tx, server, number)


def from_row(row: Row) -> Person:
    number, user_id, name, pings, text_board, barred, departed, new_until, pace = row[:-2]
    language, finished = row[-2:]
    flags = bool(pings), bool(text_board), bool(barred), bool(departed)
    games = tuple(finished.split())
    return Person(number, user_id, name, *flags, new_until, pace, language=language, finished=games)
