"""Acts in Discord that follow a commit: announcements, pings, roles and threads.

An act is written in the transaction that calls for it, so a crash cannot lose it. `bot.outbox`
then hands it to whatever registered for its class, and tries again until that succeeds:

    @dataclass(frozen=True)
    class LastOrders(Act):
        channel: int

    await outbox.add(tx, server, LastOrders(channel), now)     # in the transaction
    bot.outbox.register(LastOrders, self._call_last_orders)    # in a cog

An act holds numbers, never names or sentences. It is worded when it is carried out.
"""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from pydantic import TypeAdapter

from storage import servers
from storage.database import Transaction
from storage.due import DueRows
from storage.inserting import insert

DUE = DueRows("outbox")
HEAD_START = 5
"""Seconds for which the clock leaves an act to the command that will `flush` it."""

_THE_ROW = "server_id = ? AND number = ?"


@dataclass(frozen=True)
class Act:
    """A subclass's name and fields are a stored format."""


_A = TypeVar("_A", bound=Act)
_adapters: dict[type[Act], TypeAdapter[Act]] = {}


class Waiting(NamedTuple):
    server: int
    number: int
    kind: str
    details: str
    nonce: str
    """Sent with a message, so that Discord drops a second copy that follows a crash."""
    failures: int

    def read_as(self, kind: type[_A]) -> _A:
        act = _adapter(kind).validate_json(self.details)
        assert isinstance(act, kind)
        return act


async def add(tx: Transaction, server: int, act: Act, due_at: float) -> int:
    """Returns its number, which another act may take once this one is done."""
    (number,) = await add_all(tx, server, [act], due_at)
    return number


async def add_all(tx: Transaction, server: int, acts: Sequence[Act], due_at: float) -> range:
    """Returns their numbers."""
    if not acts:
        return range(0)
    first = await servers.next_number(tx, "outbox", server)
    await insert(
        tx,
        "INSERT INTO outbox (server_id, number, kind, details, nonce, due_at) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        [
            (
                *(server, number, type(act).__name__, _adapter(type(act)).dump_json(act).decode()),
                *(secrets.token_hex(8), due_at),
            )
            for number, act in enumerate(acts, first)
        ],
    )
    return range(first, first + len(acts))


async def load(tx: Transaction, server: int, number: int) -> Waiting | None:
    row = await tx.row(
        f"SELECT kind, details, nonce, failures FROM outbox WHERE {_THE_ROW}", server, number
    )
    return None if row is None else Waiting(server, number, *row)


async def untried(tx: Transaction, server: int, kind: type[Act]) -> list[int]:
    rows = await tx.rows(
        "SELECT number FROM outbox WHERE server_id = ? AND kind = ? AND failures = 0 "
        "ORDER BY number",
        *(server, kind.__name__),
    )
    return [number for (number,) in rows]


async def pending(tx: Transaction, server: int, kind: type[_A]) -> list[_A]:
    rows = await tx.rows(
        "SELECT number, kind, details, nonce, failures FROM outbox "
        "WHERE server_id = ? AND kind = ?",
        *(server, kind.__name__),
    )
    return [Waiting(server, *row).read_as(kind) for row in rows]


async def put_off(tx: Transaction, waiting: Waiting, retry_at: float) -> None:
    await tx.run(
        f"UPDATE outbox SET failures = failures + 1, due_at = ? WHERE {_THE_ROW} AND nonce = ?",
        *(retry_at, waiting.server, waiting.number, waiting.nonce),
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
