"""What the clock does for a cup: it makes the draw on time, and finds each match a table."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.contests.admission import check_place
from bot.contests.timers import Display, Timers
from bot.cups.kind import Cups
from bot.cups.matches import ratings_of
from bot.table import admission
from bot.table.landlord import Landlord
from bot.visitor import Place
from rules.cups import Match, Why, actions, due_at
from rules.refusal import Refusal
from storage.cups import rows
from storage.cups.notices import MatchOpened
from storage.cups.rows import StoredCup
from storage.database import Transaction
from storage.due import outbox
from storage.table.sitting import Sitting

TRY_AGAIN_AFTER = 60
"""Seconds, for a match that has nowhere to play. Any table's closing brings that forward."""

_THREADS_AT_ONCE = 5

FindThread = Callable[[StoredCup, Match], Awaitable[int | None]]
"""Gives the id of a free thread for a match, or None if there can be none."""


class CupTimers(Timers[StoredCup]):
    shows_first = False
    """A match does not wait for the bracket, whose changes the clock gathers."""

    def __init__(self, cups: Cups, display: Display[StoredCup], find_thread: FindThread) -> None:
        super().__init__(cups, display)
        self._context, self._find_thread = cups.context, find_thread

    async def step(self, stored: StoredCup) -> bool:
        await self._move_on(stored.server, stored.number)
        return True

    async def _move_on(self, server: int, number: int) -> None:
        stored = await self._current(server, number)
        if stored and (due := due_at(stored.cup)) and due <= self._now():
            await self.confirm(server, due)
            stored = await self._current(server, number, close_entries=True)
        has_threads = True
        while stored and stored.cup.queue:
            made = await self._find_threads(stored) if has_threads else {}
            has_threads = has_threads and all(made.values())
            if not await self._place(server, number, made, in_channel=not has_threads):
                return
            stored = await self._current(server, number)

    async def _find_threads(self, stored: StoredCup) -> dict[int, int | None]:
        """A few at a time, later rounds first, so that nobody waits for a whole first round."""
        lacking = (match for match in stored.cup.queue if match.number not in stored.threads)
        found: dict[int, int | None] = {}
        for match in sorted(lacking, key=lambda match: -match.round)[:_THREADS_AT_ONCE]:
            thread = found[match.number] = await self._find_thread(stored, match)
            if thread is None:
                break
            stored = replace(stored, threads={**stored.threads, match.number: thread})
        return found

    async def _current(
        self, server: int, number: int, *, close_entries: bool = False
    ) -> StoredCup | None:
        """The cup as it now stands. Unless a match needs a table, it is no longer overdue."""
        async with self._context.database.write(server) as tx:
            stored = await self._engine.current(tx, server, number)
            if stored and close_entries:
                time_up = actions.TimeUp(await ratings_of(tx, stored))
                stored = await self._engine.unless_stale(tx, stored, time_up)
            if stored and stored.cup.queue and not _may_play_there(stored):
                shut_out = actions.CallOff(Why.WRONG_CHANNEL)
                stored = await self._engine.write(tx, stored, shut_out)
            if stored is None or not stored.cup.queue:
                await rows.ROWS.rest_until(
                    tx, server, number, due_at(stored.cup) if stored else None
                )
        return stored

    async def _place(
        self, server: int, number: int, made: dict[int, int | None], *, in_channel: bool
    ) -> bool:
        """Open the tables that have somewhere to go. False if the rest must wait for room."""
        async with self._context.database.write(server) as tx:
            stored, now = await self._engine.current(tx, server, number), self._now()
            if stored is None:
                return False
            for which, thread in made.items():
                if thread:
                    stored = await rows.note_thread(tx, stored, which, thread)
            has_room = True
            for match in stored.cup.queue:
                has_thread = match.number in stored.threads
                if not (has_thread or (in_channel and has_room)):
                    continue
                try:
                    sitting = await self._open_table(tx, stored, match)
                except Refusal as refusal:
                    if has_thread and isinstance(refusal, admission.ChannelBusy):
                        stored = await rows.note_thread(tx, stored, match.number, None)
                    else:
                        has_room = False
                    continue
                opened = actions.TableOpened(match.number, sitting.number, sitting.table.people)
                stored = await self._engine.write(tx, stored, opened)
                await outbox.add(tx, server, MatchOpened(number, sitting.number), now)
            if not has_room:
                await rows.ROWS.rest_until(tx, server, number, now + TRY_AGAIN_AFTER)
        return has_room

    async def _open_table(self, tx: Transaction, stored: StoredCup, match: Match) -> Sitting:
        thread, terms = stored.threads.get(match.number), stored.cup.terms.of_table(match.people)
        parent = stored.channel if thread else stored.parent
        place = Place(stored.server, thread or stored.channel, parent, stored.can_attach)
        seated = []
        for player in (player for player in match.people if player in match.seated):
            try:
                await admission.check_host(
                    self._context, tx, stored.server, stored.people[player], terms
                )
            except Refusal:
                continue  # they are at too many tables, and have the wait in which to leave one
            seated.append(player)
        return await self._context.contests.of(Landlord).open_reserved(
            tx, place, terms, seated=seated, entropy=stored.version, ping=False
        )


def _may_play_there(stored: StoredCup) -> bool:
    try:
        check_place(stored.settings, Place(stored.server, stored.channel, stored.parent))
    except Refusal:
        return False
    return True
