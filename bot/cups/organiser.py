"""Keeps cups moving: makes the draw on time, finds each match a table, and hears the result."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.cups import changes
from bot.due.clock import Clock, NotYet
from bot.tables import admission
from bot.tables.landlord import Landlord
from bot.tables.news import Happening, News
from bot.visitor import Place
from rules import table as table_rules
from rules.cups import Match, Why, actions, due_at
from rules.refusal import Refusal
from storage import outbox
from storage.cups import finding, rows, waking
from storage.cups.notices import MatchOpened
from storage.cups.rows import StoredCup
from storage.database import Transaction
from storage.due import DueRows
from storage.sitting import Sitting

TRY_AGAIN_AFTER = 60
"""Seconds, for a match that has nowhere to play. Any table's closing brings that forward."""

_THREADS_AT_ONCE = 5

FindThread = Callable[[StoredCup, Match], Awaitable[int | None]]
"""Gives the id of a free thread for a match, or None if there can be none."""


class Organiser:
    def __init__(self, landlord: Landlord, clock: Clock, find_thread: FindThread) -> None:
        self._landlord, self._heartbeat, self._find_thread = landlord, clock.heartbeat, find_thread
        landlord.listen(self._hear)
        clock.register(DueRows(rows.KIND), self._attend)
        clock.heartbeat.on_silence.append(waking.owe_silence)

    async def give_up(self, server: int, number: int) -> None:
        """For a cup whose message can never be shown."""
        async with self._landlord.database.write(server) as tx:
            await changes.call_off(self._landlord, tx, server, number, Why.UNREACHABLE)

    async def _hear(self, tx: Transaction, news: News) -> None:
        landlord, server = self._landlord, news.server
        if news.what is Happening.STARTED:
            return
        if news.what is Happening.CLOSED:
            await waking.table_closed(tx, server, landlord.now())
        if news.sitting and not news.sitting.table.terms.in_match:
            return
        number = await rows.at_table(tx, server, news.number)
        stored = await changes.current(landlord, tx, server, number) if number else None
        if stored is None or (match := stored.cup.match_at(news.number)) is None:
            return
        if news.sitting and news.sitting.table.why is table_rules.Why.UNREACHABLE:
            if news.sitting.channel == stored.channel:
                await self._give_up_channel(tx, stored)
                return
            stored = await rows.note_thread(tx, stored, match.number, None)
        await changes.unless_stale(landlord, tx, stored, _as_action(news))

    async def _give_up_channel(self, tx: Transaction, stored: StoredCup) -> None:
        """It took no table for a day. Each cup that is queuing for it would try as long again."""
        for cup, channel, *_ in await finding.still_open(tx, stored.server):
            if cup.number == stored.number or (channel == stored.channel and cup.queue):
                await changes.call_off(
                    self._landlord, tx, stored.server, cup.number, Why.UNREACHABLE
                )

    async def _attend(self, server: int, number: int) -> None:
        stored = await self._look(server, number)
        if stored and (due := due_at(stored.cup)) and due <= self._landlord.now():
            if not await self._heartbeat.confirm(server, due):
                raise NotYet
            stored = await self._look(server, number, close_entries=True)
        has_threads = True
        while stored and stored.cup.queue:
            made = await self._find_threads(stored) if has_threads else {}
            has_threads = has_threads and all(made.values())
            if not await self._place(server, number, made, in_channel=not has_threads):
                return
            stored = await self._look(server, number)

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

    async def _look(
        self, server: int, number: int, *, close_entries: bool = False
    ) -> StoredCup | None:
        """The cup as it now stands. Unless a match needs a table, it is no longer overdue."""
        landlord = self._landlord
        async with landlord.database.write(server) as tx:
            stored = await changes.current(landlord, tx, server, number)
            if stored and close_entries:
                time_up = actions.TimeUp(await changes.ratings_of(tx, stored))
                stored = await changes.unless_stale(landlord, tx, stored, time_up)
            if stored and stored.cup.queue and not _may_play_there(stored):
                shut_out = actions.CallOff(Why.WRONG_CHANNEL)
                stored = await changes.carry_out(landlord, tx, stored, shut_out)
            if stored is None or not stored.cup.queue:
                await rows.rest_until(tx, server, number, due_at(stored.cup) if stored else None)
        return stored

    async def _place(
        self, server: int, number: int, made: dict[int, int | None], *, in_channel: bool
    ) -> bool:
        """Open the tables that have somewhere to go. False if the rest must wait for room."""
        landlord = self._landlord
        async with landlord.database.write(server) as tx:
            stored, now = await changes.current(landlord, tx, server, number), landlord.now()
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
                stored = await changes.carry_out(landlord, tx, stored, opened)
                await outbox.add(tx, server, MatchOpened(number, sitting.number), now)
            if not has_room:
                await rows.rest_until(tx, server, number, now + TRY_AGAIN_AFTER)
        return has_room

    async def _open_table(self, tx: Transaction, stored: StoredCup, match: Match) -> Sitting:
        thread, terms = stored.threads.get(match.number), stored.cup.terms.of_table(match.people)
        parent = stored.channel if thread else stored.parent
        place = Place(stored.server, thread or stored.channel, parent, stored.can_attach)
        seated = []
        for player in (player for player in match.people if player in match.seated):
            try:
                await admission.check_host(tx, stored.server, stored.people[player], terms)
            except Refusal:
                continue  # they are at too many tables, and have the wait in which to leave one
            seated.append(player)
        return await self._landlord.open_reserved(
            tx, place, terms, seated=seated, entropy=stored.version, ping=False
        )


def _may_play_there(stored: StoredCup) -> bool:
    try:
        admission.check_place(stored.settings, Place(stored.server, stored.channel, stored.parent))
    except Refusal:
        return False
    return True


def _as_action(news: News) -> actions.News:
    if news.sitting is None:
        return actions.TableCalledOff(news.number)
    table, results = news.sitting.table, news.sitting.results
    if news.what is Happening.SEATS_CHANGED:
        return actions.Seated(table.number, table.people)
    if table.why is table_rules.Why.LAPSED:
        return actions.WaitOver(table.number)
    if table.why:
        return actions.TableCalledOff(table.number, table.why is table_rules.Why.NOBODY_PLAYED)
    return actions.GameOver(table.number, table.winners, bool(results[0].walkover))
