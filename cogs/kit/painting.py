"""Keeps one public message up to date for each table, or for anything else that has one."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar, Generic, Protocol, TypeVar

from discord import Interaction, InteractionResponseType

from bot.client.undelivered import UNDELIVERED, CannotShow
from bot.pubbot import PubBot
from cogs.kit import replies
from cogs.kit.message_locks import MessageLock, MessageLocks
from cogs.kit.messenger import MessageGone, Messenger, MustRepost, Notice, PicturesRefused
from cogs.kit.replies import TOO_LATE
from cogs.kit.screen import Screen
from storage.database import Unavailable
from storage.due.live_messages import Key, Shown

log = logging.getLogger(__name__)


class Live(Protocol):
    """Something with a live message, as read from its row. See `storage.due.live_messages`."""

    @property
    def server(self) -> int: ...
    @property
    def number(self) -> int: ...
    @property
    def channel(self) -> int: ...
    @property
    def message(self) -> int | None: ...
    @property
    def version(self) -> int: ...
    @property
    def can_attach(self) -> bool: ...
    @property
    def failed_redraws(self) -> int: ...


_L = TypeVar("_L", bound=Live)
_T = TypeVar("_T")

Draw = Callable[[bool], Screen]
"""Takes whether the screen may have pictures."""


class LivePainter(ABC, Generic[_L]):
    """A subclass says how its kind is loaded and drawn."""

    kind: ClassVar[str]

    def __init__(self, bot: PubBot) -> None:
        self._bot, self.messenger = bot, bot.shared(Messenger)
        self._locks = MessageLocks()

    @abstractmethod
    async def load(self, server: int, number: int) -> _L: ...

    @abstractmethod
    def screen(self, item: _L, pictures: bool) -> Screen: ...

    def gap(self, item: _L) -> float:
        """The least number of seconds between two edits. Changes in between share one."""
        return 0

    async def after_showing(self, item: _L) -> None:
        return

    async def after_deletion(self, item: _L) -> _L:
        """Its message has turned out to be gone. Returns what to post in its place."""
        return item

    async def answer(self, interaction: Interaction, item: _L, /) -> None:
        """Answer a press on the message: in one request, unless its painter is busy or late."""
        assert interaction.message
        await best_effort(self._answer_in_place(interaction, interaction.message.id, item))

    async def refresh(self, item: _L, /) -> None:
        """Redraw if Discord allows it. If not, the clock goes on trying."""
        await best_effort(self.redraw(item))

    async def redraw(self, item: Live, /) -> None:
        """Bring the message up to this version, or a later one. Raises CannotShow."""
        async with self._locks.take(self._key(item)) as lock:
            if lock.drawn < item.version:
                await self._edit(lock, await self._newest(item))

    async def repost(self, item: _L) -> None:
        """Put it at the bottom of its channel, in place of any other copy. Raises CannotShow."""
        async with self._locks.take(self._key(item)) as lock:
            await self._post(lock, await self._newest(item))

    async def post_once(
        self, item: _L, notice: Notice, nonce: str, draw: Callable[[_L, bool], Screen] | None = None
    ) -> None:
        """Send a notice, and make it the live message. Raises CannotShow only if it was not sent.

        Sending it again would ping again, so a failure to draw on it is left to the clock.
        """
        key, redraws = self._key(item), self._bot.redraws
        async with self._locks.take(key) as lock:
            item = await self._newest(item)
            message = await self.messenger.send(item.server, item.channel, notice, nonce=nonce)
            await redraws.moved(key, message)
            lock.drawn = -1
            moved = await self.load(item.server, item.number)
            drawing = self._edit(lock, moved, partial(draw or self.screen, moved))
            await redraws.attempt(key, item.failed_redraws, drawing)
            if item.message and item.message != message:
                await self.messenger.delete(item.server, item.channel, item.message)

    async def present(self, interaction: Interaction, item: _L, /) -> None:
        """Answer with it as a new message, in place of any other copy."""
        async with self._locks.take(self._key(item)) as lock:
            # Another copy may have been stored since the caller looked, and must be removed.
            item = await self.load(item.server, item.number)
            is_first = not interaction.response.is_done()
            try:
                screen = self.screen(item, interaction.app_permissions.attach_files)
                message = await replies.say(interaction, screen, private=False)
            except UNDELIVERED:
                await best_effort(self._recover(lock, interaction, item))
                return
            if is_first and interaction.response.type is InteractionResponseType.channel_message:
                self.messenger.keep_token(interaction, message)
            else:
                self.messenger.keep_follow_up(interaction, message)
            await best_effort(self._adopt(lock, item, message))

    async def _answer_in_place(self, interaction: Interaction, pressed: int, item: _L) -> None:
        async with self._locks.take(self._key(item), interaction) as lock:
            if lock.drawn >= item.version and pressed == item.message:
                self.messenger.keep_token(interaction, pressed)
                return
            if lock.waited or pressed != item.message:
                item = await self._newest(item)
            if item.message not in (None, pressed):
                # It has just been reposted, or a crash left this copy behind.
                await replies.acknowledge(interaction)
                self.messenger.keep_token(interaction)
                with suppress(*UNDELIVERED):
                    await interaction.delete_original_response()
                await self._edit(lock, item)
                return
            try:
                await replies.update(interaction, self.screen(item, item.can_attach))
            except UNDELIVERED as error:
                log.warning("An answer was not delivered: %s", replies.describe(error))
                if getattr(error, "code", None) not in TOO_LATE:
                    await replies.acknowledge(interaction)
                # It may have been reposted since the press was stored.
                await self._edit(lock, await self.load(item.server, item.number))
            else:
                self.messenger.keep_token(interaction, pressed)
                await self._adopt(lock, item, pressed)

    async def _recover(self, lock: MessageLock, interaction: Interaction, item: _L) -> None:
        """After an answer that failed, though it may have taken effect."""
        with suppress(*UNDELIVERED):
            message = await interaction.original_response()
            if not message.flags.ephemeral and message.id != getattr(interaction.message, "id", 0):
                self.messenger.keep_token(interaction, message.id)
                await self._adopt(lock, item, message.id)
                return
        await self._post(lock, item)

    async def _newest(self, item: Live) -> _L:
        await self._locks.rested(self._key(item))
        return await self.load(item.server, item.number)

    async def _edit(self, lock: MessageLock, item: _L, draw: Draw | None = None) -> None:
        if item.message is None:
            await self._post(lock, item)
            return
        edit = partial(self.messenger.edit, item.server, item.channel, item.message)
        draw = draw or partial(self.screen, item)
        try:
            await _with_or_without_pictures(edit, draw, item.can_attach)
        except MessageGone:
            await self._post(lock, await self.after_deletion(item))
        except MustRepost:
            await self._post(lock, item)
        else:
            await self._adopt(lock, item, item.message)

    async def _post(
        self, lock: MessageLock, item: _L, notice: Notice | None = None, draw: Draw | None = None
    ) -> None:
        draw, where = draw or partial(self.screen, item), (item.server, item.channel)
        if notice is None:
            send = partial(self.messenger.send, *where)
            message = await _with_or_without_pictures(send, draw, item.can_attach)
        else:
            message = await self.messenger.send(*where, notice)
            try:
                edit = partial(self.messenger.edit, *where, message)
                await _with_or_without_pictures(edit, draw, item.can_attach)
            except CannotShow:
                await self.messenger.delete(*where, message)
                raise
        await self._adopt(lock, item, message)

    async def _adopt(self, lock: MessageLock, item: _L, message: int) -> None:
        """Note that this message shows this version, and remove the copy that it replaces."""
        key, redraws = self._key(item), self._bot.redraws
        if message != item.message:
            await redraws.moved(key, message)
            if item.message:
                await self.messenger.delete(item.server, item.channel, item.message)
        lock.drawn = item.version
        shown = Shown(item.server, item.number, message, item.version, self._bot.now())
        redraws.note_shown(self.kind, shown)
        if gap := self.gap(item):
            self._locks.rest(key, gap)
        await self.after_showing(item)

    def _key(self, item: Live) -> Key:
        return Key(self.kind, item.server, item.number)


async def _with_or_without_pictures(
    deliver: Callable[[Screen], Awaitable[_T]], draw: Draw, pictures: bool
) -> _T:
    try:
        return await deliver(draw(pictures))
    except PicturesRefused:
        return await deliver(draw(False))


async def best_effort(drawing: Awaitable[None]) -> None:
    """The change is already stored, so a failure to draw it is no failure of the press."""
    try:
        await drawing
    except (CannotShow, Unavailable) as error:
        log.warning("A message was not drawn, and the clock will try again: %s", error)
