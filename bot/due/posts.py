"""Keeps a post whose answer was lost from being made twice, and above all from pinging twice.

Three things can settle the doubt. Discord drops a repeat with the same nonce, for a few minutes.
The gateway echoes each post with its nonce. And a gateway that has missed nothing, and has echoed
nothing, shows that there was no post. If none of them helps, it is made again without its pings.
"""

import logging
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from bot.client import sending
from bot.client.undelivered import UNDELIVERED
from storage.database import Database, StorageError, Transaction
from storage.due import outbox
from storage.due.outbox import Post, Waiting

log = logging.getLogger(__name__)

TRUST_A_NONCE_FOR = 90
"""Seconds. Discord promises "a few minutes", and discord.py's own repeats need some of them."""
_REPEAT_FOR = 30
_MOST_ABANDONED = 1_000


@dataclass
class _Book:
    """The posts of one act, by nonce."""

    server: int
    posts: dict[str, Post] = field(default_factory=dict)
    is_stored: bool = False
    listened_for: set[str] = field(default_factory=set)
    """Those whose echo cannot have been missed."""
    sending: bool = False


class Posts:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database, self._now = database, now
        self._books: dict[str, _Book] = {}
        self._abandoned = deque[str](maxlen=_MOST_ABANDONED)
        self.hears: Callable[[int], bool] = lambda _: False
        """Whether the gateway is bringing a server's events at this moment."""

    def open(self, waiting: Waiting) -> None:
        """Before an act is tried."""
        self._books.setdefault(waiting.nonce, _Book(waiting.server, waiting.read_posts(), True))

    async def keep(self, tx: Transaction, waiting: Waiting) -> None:
        """Store what is known of an act that will be tried again."""
        if posts := self._books[waiting.nonce].posts:
            await outbox.note_posts(tx, waiting.server, waiting.nonce, posts)
        else:
            self.close(waiting)

    def close(self, waiting: Waiting) -> None:
        self._books.pop(waiting.nonce, None)

    async def make(
        self,
        server: int,
        nonce: str,
        send: Callable[[bool], Awaitable[int]],
        *,
        pings: bool,
        by_token: bool,
    ) -> int:
        """Returns its message's id. `send` takes whether it may ping, and its errors are raised.

        A nonce that begins with that of an act in the outbox is remembered for as long as the act.
        """
        act = outbox.nonce_of_act(nonce)
        book = self._books.setdefault(act, _Book(server))
        book.sending = True
        try:
            return await self._make(book, nonce, send, pings=pings, by_token=by_token)
        finally:
            book.sending = False
            if not book.is_stored:
                del self._books[act]
                self._abandoned += (each for each, post in book.posts.items() if not post.message)

    async def heard(self, nonce: str, message: int) -> None:
        """The gateway has echoed one of the bot's own posts."""
        book = self._books.get(outbox.nonce_of_act(nonce))
        if book and nonce in book.posts and not book.posts[nonce].message:
            book.posts[nonce] = Post(message=message)
            if not book.sending:
                await self._try_to_store(book, nonce)

    def was_abandoned(self, nonce: str) -> bool:
        """Whether a post that is no act's was taken to have failed, so that nothing will use it."""
        return nonce in self._abandoned

    def may_have_missed(self, is_affected: Callable[[int], bool]) -> None:
        """Some of these servers' events may never come."""
        for book in self._books.values():
            if is_affected(book.server):
                book.listened_for.clear()

    async def _make(
        self,
        book: _Book,
        nonce: str,
        send: Callable[[bool], Awaitable[int]],
        *,
        pings: bool,
        by_token: bool,
    ) -> int:
        doubt, hears = book.posts.get(nonce), self.hears(book.server)
        if doubt and doubt.message:
            return doubt.message
        if hears and nonce in book.listened_for:
            doubt = None
        # A post by an interaction's token has no nonce, so it is neither dropped nor echoed.
        if by_token:
            book.listened_for.discard(nonce)
            book.posts[nonce] = Post()
        elif doubt is None:
            book.posts[nonce] = Post(nonce_since=self._now())
            book.listened_for |= {nonce} if hears else set()
        may_ping = doubt is None or (not by_token and self._is_dropped(doubt))
        repeat_for = (0 if by_token else _REPEAT_FOR) if pings and may_ping else None
        with sending.watched(repeat_for) as requests:
            try:
                if pings:  # first, because a crash leaves no time for it
                    await self._store(book, nonce)
                message = await send(may_ping)
            except (*UNDELIVERED, StorageError):
                if echoed := book.posts[nonce].message:
                    return echoed
                if not requests.may_have_landed:
                    self._undo(book, nonce, doubt)
                    if pings:
                        await self._try_to_store(book, nonce)
                raise
        book.posts[nonce] = Post(message=message)
        return message

    def _is_dropped(self, doubt: Post) -> bool:
        since = doubt.nonce_since
        return since is not None and 0 <= self._now() - since <= TRUST_A_NONCE_FOR

    def _undo(self, book: _Book, nonce: str, doubt: Post | None) -> None:
        if doubt:
            book.posts[nonce] = doubt
        else:
            del book.posts[nonce]
            book.listened_for.discard(nonce)

    async def _store(self, book: _Book, nonce: str) -> None:
        if book.is_stored:
            async with self._database.write(book.server) as tx:
                await outbox.note_posts(tx, book.server, outbox.nonce_of_act(nonce), book.posts)

    async def _try_to_store(self, book: _Book, nonce: str) -> None:
        try:
            await self._store(book, nonce)
        except StorageError as error:
            log.warning("What became of a post is known only until a restart: %s", error)
