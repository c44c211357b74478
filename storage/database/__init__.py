"""What the rest of pubdice knows of a database, whichever engine is behind it."""

from abc import ABC, abstractmethod
from collections.abc import (
    AsyncGenerator,
    AsyncIterator,
    Awaitable,
    Callable,
    Collection,
    Iterable,
    Sequence,
)
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, TypeVar

Row = Sequence[Any]
T = TypeVar("T")

NO_SERVER = 0
"""The turn for rows that belong to no server. Only its holder may take further turns."""
LEASE_TURNS = range(-(2**40), -1)
"""Each lease has one, which `take_every_turn` leaves out. A chat's key is far below them."""


class StorageError(Exception):
    """The database did not do as it was asked."""


class Unavailable(StorageError):
    """The disk is full or failing, a lock was held too long or the connection broke: try later."""


class Unconfirmed(Unavailable):
    """The connection broke during the commit. The write took effect whole, or not at all."""


class Violation(StorageError):
    """A constraint refused the write."""


class Unusable(StorageError):
    """The database cannot be used at all. The text is one line that says what to do next."""


class Unreachable(Unusable, Unavailable):
    """The database's server did not answer when it was opened. It may only be starting."""


class Transaction(ABC):
    """Runs SQL with `?` placeholders.

    On both engines a failed statement spoils the whole transaction, even if the error is
    caught. Use `ON CONFLICT` where a clash is expected.
    """

    def __init__(self) -> None:
        self._refusal: StorageError | None = None
        self._foreseen: dict[tuple[str, Row], Any] = {}
        """Every write clears it."""
        self._asked: dict[tuple[str, Row], list[Row]] = {}

    @abstractmethod
    async def run(self, sql: str, *args: Any) -> int:
        """Run a statement, and return how many rows it changed."""

    async def run_soon(self, sql: str, *args: Any) -> None:
        """Run a small write whose answer is not needed, by the quickest way that the engine has.

        It may wait for the next statement or the commit, and any error may be raised only then.
        """
        await self.run(sql, *args)

    @asynccontextmanager
    async def undoable(self) -> AsyncIterator[None]:
        """If this part raises anything but a storage error, it alone is undone. Do not nest it."""
        await self.run_soon("SAVEPOINT part")
        try:
            yield
        except Exception:
            self._asked.clear()
            await self.run_soon("ROLLBACK TO SAVEPOINT part")
            raise

    async def take_every_turn(self) -> None:  # noqa: B027
        """For a writer to `NO_SERVER`: wait for all other writers, and keep new ones waiting."""

    async def take_free_turns(self, servers: Collection[int]) -> set[int]:
        """For a writer to `NO_SERVER`: take and return those turns that need no waiting."""
        return set(servers)

    @abstractmethod
    async def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        """Run a write once for each row of arguments. It may wait, as `run_soon` may."""

    async def insert_many(self, sql: str, rows: Sequence[Row]) -> None:
        """As `run_many`, for an `INSERT` whose `VALUES` are all its placeholders.

        No two rows may have the same key, since they may share a statement.
        """
        await self.run_many(sql, rows)

    @abstractmethod
    async def rows(self, sql: str, *args: Any) -> list[Row]:
        """Every row of the answer."""

    async def rows_at_first(self, sql: str, *args: Any) -> list[Row]:
        """As they were when this transaction first asked, whatever it has written since."""
        if (sql, args) not in self._asked:
            self._asked[sql, args] = await self.rows(sql, *args)
        return self._asked[sql, args]

    async def row(self, sql: str, *args: Any) -> Row | None:
        """The first row of the answer, if it has one."""
        rows = await self.rows(sql, *args)
        return rows[0] if rows else None

    async def value(self, sql: str, *args: Any) -> Any:
        """The first column of the first row, or None if there is no row."""
        if (sql, args) in self._foreseen:
            return self._foreseen[sql, args]
        row = await self.row(sql, *args)
        return None if row is None else row[0]

    def foresee(self, value: object, sql: str, *args: Any) -> None:
        """Until the next write, this is the `value` of that query, which then costs no trip."""
        self._foreseen[sql, args] = value

    @abstractmethod
    def batches(self, sql: str, size: int) -> AsyncGenerator[list[Row], None]:
        """An answer too large for memory, `size` rows at a time."""

    @abstractmethod
    async def tables(self) -> dict[str, set[str]]:
        """Each SQL table's name, with the names of those that its foreign keys point to."""

    @abstractmethod
    async def columns(self, table: str) -> list[str]:
        """The names of a SQL table's columns."""

    async def empty(self, tables: Sequence[str]) -> None:
        """Delete every row of these SQL tables, which are listed parents first."""
        for table in reversed(tables):
            await self.run(f'DELETE FROM "{table}"')

    @abstractmethod
    def _translate(self, error: Exception) -> StorageError | None:
        """Our word for one of the driver's errors, or None if it is not the driver's."""

    async def _attempt(self, call: Callable[..., Awaitable[T]], *args: Any) -> T:
        if self._refusal:
            raise self._refusal
        try:
            return await call(*args)
        except BaseException as error:
            self._spoil(error)
            raise

    def _spoil(self, error: BaseException) -> None:
        """Refuse any more statements. If it is the driver's error, raise ours in its place."""
        ours = self._translate(error) if isinstance(error, Exception) else None
        self._refusal = ours or StorageError("An earlier statement did not finish.")
        if ours:
            raise ours from None  # the driver's own error may quote a row, secret and all

    def end(self) -> None:
        """For the engines: refuse more statements, as the connection is someone else's now."""
        self._refusal = StorageError("This transaction has ended.")


class Database(ABC):
    """An open database. `engines.open_database` makes one, and it must be closed."""

    is_pooled = False
    """Whether a pooler, such as PgBouncer, stands between."""

    @abstractmethod
    def write(self, server: int) -> AbstractAsyncContextManager[Transaction]:
        """A transaction that commits durably on exit, and rolls back on any exception.

        Whoever writes a server's rows must have that server's turn. Turns are first come first
        served, so writes must not nest. One that is cancelled during the commit itself, or that
        raises Unconfirmed, may have taken effect.
        """

    @abstractmethod
    def read(self) -> AbstractAsyncContextManager[Transaction]:
        """A read-only snapshot, as of its first statement. It never holds up a writer."""

    @abstractmethod
    async def integrity(self) -> list[str]:
        """Whatever the engine itself finds wrong, a line for each."""

    @abstractmethod
    async def close(self) -> None:
        """Let transactions under way finish, then let go of the database."""
