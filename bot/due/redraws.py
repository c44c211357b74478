"""Knows which live messages are behind, and when each is to be tried again."""

import logging
from collections.abc import Awaitable, Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from bot.client.undelivered import Asleep, CannotShow, ChannelGone
from bot.due import retries
from bot.due.clock import Attend, Clock
from storage.database import NO_SERVER, Database, Transaction
from storage.due import DueRows, Shards, live_messages
from storage.due.live_messages import Key, Located, Shown

log = logging.getLogger(__name__)

NoteShown = Callable[[Transaction, Sequence[Shown]], Awaitable[None]]


class _Kind(NamedTuple):
    give_up: Attend
    note_shown: NoteShown


class Redraws:
    """Serves every kind of live message: see `storage.due.live_messages`.

    What has been shown is saved in batches, so that a move costs only one commit. If a crash
    loses a batch, its messages are only drawn once more.
    """

    def __init__(self, database: Database, now: Callable[[], float], clock: Clock) -> None:
        self._database, self._now, self._clock = database, now, clock
        self._kinds: dict[str, _Kind] = {}
        self._unsaved: dict[Key, Shown] = {}
        clock.before_each_tick.append(self.save)

    def register(
        self,
        kind: str,
        catch_up: Attend,
        give_up: Attend,
        note_shown: NoteShown | None = None,
        *,
        can_wait: bool = False,
    ) -> None:
        """`catch_up` redraws a message that is behind, through `attempt`.

        `give_up` deals with one that can never be shown, and must be safe to repeat.
        """
        self._kinds[kind] = _Kind(give_up, note_shown or partial(_note_shown, kind))
        self._clock.register(DueRows(kind, "redraw_at", can_wait=can_wait), catch_up)

    def note_shown(self, kind: str, shown: Shown) -> None:
        self._unsaved[Key(kind, shown.server, shown.number)] = shown

    async def save(self) -> None:
        """Save the notes of every server that is not busy. The rest are kept for the next time."""
        if self._unsaved:
            async with self._database.write(NO_SERVER) as tx:
                await self._write(tx, await tx.take_free_turns({k.server for k in self._unsaved}))

    async def save_for(self, server: int) -> None:
        """Wait for this server's turn, and so for anyone else who is saving its notes."""
        async with self._database.write(server) as tx:
            await self._write(tx, {server})

    async def _write(self, tx: Transaction, servers: Collection[int]) -> None:
        notes = {key: self._unsaved.pop(key) for key in [*self._unsaved] if key.server in servers}
        for name, kind in self._kinds.items():
            if shown := [note for key, note in notes.items() if key.kind == name]:
                await kind.note_shown(tx, shown)

    async def attempt(self, key: Key, failures: int, drawing: Awaitable[None]) -> bool:
        """Draw. If Discord will not have it, arrange the next try or give up, and return False."""
        try:
            await drawing
        except Asleep:
            async with self._database.write(key.server) as tx:
                await live_messages.stop_redrawing(tx, key)
        except CannotShow as error:
            log.warning("Row %d of %s in server %d: %s", key.number, key.kind, key.server, error)
            if isinstance(error, ChannelGone) or failures >= retries.MOST_FAILURES:
                await self.give_up(key)
            else:
                await self.put_off(key, retries.wait_after(failures))
            return False
        return True

    async def put_off(self, key: Key, seconds: float) -> None:
        async with self._database.write(key.server) as tx:
            await live_messages.note_failure(tx, key, self._now(), self._now() + seconds)

    async def give_up(self, key: Key) -> None:
        await self._kinds[key.kind].give_up(key.server, key.number)
        async with self._database.write(key.server) as tx:
            await live_messages.stop_redrawing(tx, key)

    async def moved(self, key: Key, message: int | None) -> None:
        """Another message shows it from now on."""
        async with self._database.write(key.server) as tx:
            await live_messages.note_message(tx, key, message)

    async def ask_for(self, key: Key, *, deleted: int | None = None) -> None:
        """Have it redrawn at once, though it has not changed."""
        async with self._database.write(key.server) as tx:
            await self._write(tx, {key.server})  # or the note of its last drawing would undo this
            if deleted:
                await live_messages.note_deleted(tx, key, deleted)
            await live_messages.note_behind(tx, key, self._now())

    async def deleted(self, server: int, channel: int, messages: Collection[int]) -> None:
        for key, _, message in await self.open_in(server, channel):
            if message in messages:
                await self.ask_for(key, deleted=message)

    async def ask_for_all(self, server: int) -> None:
        # Or the note of a last drawing would undo the redraw.
        await self.save_for(server)
        showing = await self.open_in(server)
        async with self._database.write(server) as tx:
            for live in showing:
                await live_messages.note_behind(tx, live.key, self._now())

    async def open_in(self, server: int, channel: int | None = None) -> list[Located]:
        async with self._database.read() as tx:
            return await live_messages.open_in(tx, [*self._kinds], server, channel)

    async def open_on(self, shards: Shards) -> list[Located]:
        async with self._database.read() as tx:
            return await live_messages.open_on(tx, [*self._kinds], shards)


async def _note_shown(kind: str, tx: Transaction, shown: Sequence[Shown]) -> None:
    await live_messages.note_shown(tx, kind, shown)
