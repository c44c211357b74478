"""Acts in Discord that follow a commit: announcements, pings, roles and threads.

An act is written in the transaction that calls for it, so a crash cannot lose it. `bot.due.outbox`
then hands it to whatever registered for its class, and tries again until that succeeds:

    @dataclass(frozen=True)
    class LastOrders(Act):
        channel: int

    await outbox.add(tx, server, LastOrders(channel), now)     # in the transaction
    bot.outbox.register(LastOrders, self._call_last_orders)    # in a cog

An act holds numbers, never names or sentences. It is worded when it is carried out.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, TypeVar

from pydantic import TypeAdapter

from storage import servers
from storage.database import Transaction
from storage.due import DueRows
from storage.sql import marks

HEAD_START = 5
"""Seconds for which the clock leaves an act to the command that will `flush` it."""

_THE_ROW = "server_id = ? AND number = ?"
_WAITING = "kind, details, nonce, failures, posts"
_NONCE_LENGTH = 16


@dataclass(frozen=True)
class Act:
    """A subclass's name and fields are a stored format."""

    can_wait: ClassVar[bool] = False
    """Whether no player is waiting for it. Only acts that agree in this keep their order."""


@dataclass(frozen=True)
class Post:
    """A message of an act that has landed, or may have. Its fields are a stored format."""

    message: int | None = None
    """Its id, once it is known to have landed."""
    nonce_since: float | None = None
    """When it was first sent, if every try has carried its nonce."""


_POSTS = TypeAdapter(Mapping[str, Post])
_A = TypeVar("_A", bound=Act)
_adapters: dict[type[Act], TypeAdapter[Act]] = {}


class Waiting(NamedTuple):
    server: int
    number: int
    kind: str
    details: str
    nonce: str
    """Send it with the act's message. Add a few characters to it for each further message."""
    failures: int
    posts: str

    def read_posts(self) -> dict[str, Post]:
        """What its earlier tries may have posted, by nonce."""
        return dict(_POSTS.validate_json(self.posts))

    def read_as(self, kind: type[_A]) -> _A:
        act = _adapter(kind).validate_json(self.details)
        assert isinstance(act, kind)
        return act


def lanes(awaited: Sequence[str]) -> tuple[DueRows, DueRows]:
    """The acts of these kinds, which an index finds among any number of others, and the rest."""
    kinds = (Act.__name__, *awaited)  # SQL has no empty list
    among = f"IN ({marks(kinds)})"
    rows = DueRows("outbox", condition=f"kind {among}", values=kinds, in_order=True)
    return rows, rows._replace(condition=f"kind NOT {among}", can_wait=True)


def new_nonce() -> str:
    return secrets.token_hex(_NONCE_LENGTH // 2)


def nonce_of_act(nonce: str) -> str:
    """From that of any of its messages."""
    return nonce[:_NONCE_LENGTH]


async def add(tx: Transaction, server: int, act: Act, due_at: float) -> int:
    """Returns its number, which another act may take once this one is done."""
    (number,) = await add_all(tx, server, [act], due_at)
    return number


async def add_all(tx: Transaction, server: int, acts: Sequence[Act], due_at: float) -> range:
    """Returns their numbers."""
    if not acts:
        return range(0)
    first = await servers.next_number(tx, "outbox", server)
    await tx.run_many(
        "INSERT INTO outbox (server_id, number, kind, details, nonce, due_at) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        [
            (
                *(server, number, type(act).__name__, _adapter(type(act)).dump_json(act).decode()),
                *(new_nonce(), due_at),
            )
            for number, act in enumerate(acts, first)
        ],
    )
    return range(first, first + len(acts))


async def load(tx: Transaction, server: int, number: int) -> Waiting | None:
    row = await tx.row(f"SELECT {_WAITING} FROM outbox WHERE {_THE_ROW}", server, number)
    return None if row is None else Waiting(server, number, *row)


async def untried(tx: Transaction, server: int, kind: type[Act]) -> list[int]:
    rows = await tx.rows(
        "SELECT number FROM outbox WHERE server_id = ? AND kind = ? AND failures = 0 "
        "ORDER BY number",
        *(server, kind.__name__),
    )
    return [number for (number,) in rows]


async def pending(tx: Transaction, server: int, kind: type[_A], *, failures: int = 0) -> list[_A]:
    """Those that have failed at least so often."""
    rows = await tx.rows(
        f"SELECT number, {_WAITING} FROM outbox WHERE server_id = ? AND kind = ? AND failures >= ?",
        *(server, kind.__name__, failures),
    )
    return [Waiting(server, *row).read_as(kind) for row in rows]


async def servers_awaiting(tx: Transaction, kind: type[Act]) -> set[int]:
    rows = await tx.rows("SELECT server_id FROM outbox WHERE kind = ?", kind.__name__)
    return {server for (server,) in rows}


async def drop(tx: Transaction, server: int, kind: type[Act]) -> None:
    await tx.run_soon("DELETE FROM outbox WHERE server_id = ? AND kind = ?", server, kind.__name__)


async def hasten(
    tx: Transaction, server: int, kind: type[_A], is_meant: Callable[[_A], bool], due_at: float
) -> None:
    """Bring forward acts that were set for later."""
    sql = f"SELECT number, {_WAITING} FROM outbox WHERE server_id = ? AND kind = ?"
    for waiting in [Waiting(server, *row) for row in await tx.rows(sql, server, kind.__name__)]:
        if is_meant(waiting.read_as(kind)):
            sql = f"UPDATE outbox SET due_at = ? WHERE {_THE_ROW}"
            await tx.run(sql, due_at, server, waiting.number)


async def put_off(tx: Transaction, waiting: Waiting, retry_at: float) -> None:
    await tx.run(
        f"UPDATE outbox SET failures = failures + 1, due_at = ? WHERE {_THE_ROW} AND nonce = ?",
        *(retry_at, waiting.server, waiting.number, waiting.nonce),
    )


async def note_posts(tx: Transaction, server: int, nonce: str, posts: Mapping[str, Post]) -> None:
    await tx.run(
        "UPDATE outbox SET posts = ? WHERE server_id = ? AND nonce = ?",
        *(_POSTS.dump_json(posts).decode(), server, nonce),
    )


async def remove(tx: Transaction, waiting: Waiting) -> None:
    await tx.run(
        f"DELETE FROM outbox WHERE {_THE_ROW} AND nonce = ?",
        *(waiting.server, waiting.number, waiting.nonce),
    )


def _adapter(kind: type[Act]) -> TypeAdapter[Act]:
    if kind not in _adapters:
        _adapters[kind] = TypeAdapter(kind)
    return _adapters[kind]
