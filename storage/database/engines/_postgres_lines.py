"""Lines to PostgreSQL, on which any number of bound statements share a round trip."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import lru_cache
from itertools import count, groupby
from operator import itemgetter
from typing import Any, Self

import psycopg
from psycopg.adapt import AdaptersMap, Dumper
from psycopg.types.numeric import Int8Dumper

from storage.database import Row, Unavailable
from storage.database.engines._postgres_url import Address

Statement = tuple[str, Row]
Cursor = psycopg.AsyncCursor[Any]

ERRORS = (psycopg.Error, OSError, UnicodeError)

_PLACEHOLDER = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/|(\?)""", re.DOTALL)

# Its warnings repeat the server's errors, which may quote a row, secret and all.
logging.getLogger("psycopg").setLevel(logging.ERROR)


class _Flag(Dumper):
    """As in SQLite, a truth is 1 or 0. It has no type, so it suits a number or a condition."""

    def dump(self, obj: bool) -> bytes:
        return b"1" if obj else b"0"


_ADAPTERS = AdaptersMap(psycopg.adapters)
_ADAPTERS.register_dumper(bool, _Flag)
_ADAPTERS.register_dumper(int, Int8Dumper)  # or else sums of small numbers would overflow


class _Connection(psycopg.AsyncConnection[Any]):
    async def cancel_safe(self, *, timeout: float = 0) -> None:
        """Hang up on a cancelled statement. Asking a silent server to stop it takes seconds."""
        await self.close()


class Line:
    """A connection that stays in pipeline mode, and keeps nothing in the server's session."""

    def __init__(
        self, connection: _Connection, pipeline: psycopg.AsyncPipeline, held: AsyncExitStack
    ) -> None:
        self.connection, self._pipeline, self._held = connection, pipeline, held

    @classmethod
    async def open(cls, address: Address, options: dict[str, Any]) -> Self:
        with address.parameters() as parameters:
            connection = await _Connection.connect(
                autocommit=True,
                prepare_threshold=None,  # a pooler gives the next transaction another session
                context=_ADAPTERS,
                cursor_factory=psycopg.AsyncRawCursor,
                **parameters | options,
            )
        held = AsyncExitStack()
        return cls(connection, await held.enter_async_context(connection.pipeline()), held)

    async def exchange(self, statements: Sequence[Statement], limit: float) -> Cursor:
        """Run them all in one round trip, and answer the last. Any failure closes the line."""
        try:
            async with asyncio.timeout(limit):
                *earlier, last = ((_numbered(sql, len(row)), row) for sql, row in statements)
                for sql, alike in groupby(earlier, key=itemgetter(0)):
                    await self.connection.cursor().executemany(sql, map(itemgetter(1), alike))
                answer = await self.connection.execute(*last)
                await self._pipeline.sync()
        except BaseException:
            await self.close()
            raise
        return answer

    def is_alive(self) -> bool:
        """Whether the server has yet to hang up, as far as can be told without asking it."""
        try:
            self.connection.pgconn.consume_input()  # any farewell
            self.connection.pgconn.consume_input()  # and the end that follows it
        except psycopg.OperationalError:
            return False
        return True

    async def close(self) -> None:
        """Hanging up rolls back, and needs no answer."""
        await self.connection.close()
        with suppress(psycopg.Error):
            await self._held.aclose()


class Lines:
    """Up to `size` lines, each opened by whoever needs it.

    psycopg's own pool connects in the background, ever more seldom. While a server is down it
    would keep each player waiting, and it would be slow to see the server come back.
    """

    def __init__(self, open_line: Callable[[], Awaitable[Line]], size: int, patience: float):
        self._open_line, self._size, self._patience = open_line, size, patience
        self._free = asyncio.Semaphore(size)
        self._idle: list[Line] = []
        self._closed = False

    @asynccontextmanager
    async def borrowed(self, share: asyncio.Semaphore) -> AsyncIterator[Line]:
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(self._patience):
                    await held.enter_async_context(share)
                    await held.enter_async_context(self._free)
                    line = await self._take()
            except ERRORS as error:
                raise Unavailable(f"no connection to PostgreSQL ({type(error).__name__})") from None
            held.push_async_callback(self._put_back, line)
            yield line

    async def drop_idle(self) -> None:
        while self._idle:
            await self._idle.pop().close()

    async def close(self) -> None:
        """Refuse any more borrowers, and wait a while for those that there are."""
        self._closed = True
        await self.drop_idle()
        with suppress(TimeoutError):
            async with asyncio.timeout(self._patience), AsyncExitStack() as held:
                for _ in range(self._size):
                    await held.enter_async_context(self._free)

    async def _take(self) -> Line:
        if self._closed:
            raise Unavailable("the database has been closed")
        while self._idle:
            if (line := self._idle.pop()).is_alive():
                return line
            await line.close()
        return await self._open_line()

    async def _put_back(self, line: Line) -> None:
        status = line.connection.info.transaction_status
        if status == psycopg.pq.TransactionStatus.IDLE and not self._closed:
            self._idle.append(line)
        else:
            await line.close()


@lru_cache(maxsize=1024)
def _numbered(sql: str, values: int) -> str:
    """Turn each `?` outside quotes and comments into `$1`, `$2` and so on."""
    numbers = count(1)
    numbered = _PLACEHOLDER.sub(lambda found: f"${next(numbers)}" if found[1] else found[0], sql)
    if (places := next(numbers) - 1) != values:  # the server would pass over a spare one
        raise psycopg.ProgrammingError(f"the statement takes {places} values, not {values}")
    return numbered
