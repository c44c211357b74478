"""Acts at tables. A press, a timeout and a computer's move all take this one path."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from bot import commits
from bot.ops import limits, metrics
from bot.tables import admission, attendance, night_news, returned_bets
from bot.tables._shared_moves import Press, Presses
from bot.tables.news import Happening, Listener, News, happenings
from bot.visitor import Visitor
from rules.messages import msg
from rules.refusal import Refusal
from rules.table import Outcome, Phase, Table, Why, actions, apply
from rules.tokens import Account
from storage import (
    box,
    hiding,
    house_stakes,
    ledger,
    live_messages,
    players,
    results,
    tables,
    write_offs,
)
from storage.badges import rows as badges
from storage.database import Database, Transaction, Unavailable
from storage.live_messages import Key
from storage.players import Person
from storage.sitting import Sitting

log = logging.getLogger(__name__)

Intent = Callable[[int], actions.Action]
"""Makes an action from the number of the player who asked for it."""

_Note = Callable[[Transaction, Sitting, actions.Action, Table, float], Awaitable[None]]
"""Notes, in the same transaction, whom to tell. It gets the table before and after."""

NO_SUCH_TABLE = msg("That table is not here any more.")


class Acting:
    """The half of the `Landlord` that runs the tables once they are open."""

    def __init__(
        self,
        database: Database,
        now: Callable[[], float],
        new_secret: Callable[[], bytes],
    ) -> None:
        self.database, self.now, self.new_secret = database, now, new_secret
        self._queue = limits.Queue()
        self._presses = Presses(self._write_press)
        self.after_each_action: list[_Note] = [returned_bets.note, attendance.note]
        self.attendance = attendance.Attendance(lambda: self.now())
        self._listeners: list[Listener] = [partial(night_news.pass_on, lambda: self.now())]

    def listen(self, listener: Listener) -> None:
        """Tell it, in the same transaction, when any table changes its seats, starts or closes."""
        self._listeners.append(listener)

    @asynccontextmanager
    async def serving(self, server: int, *, acts: bool = True) -> AsyncIterator[Transaction]:
        """A write on a user's behalf. It is refused if it is a repeat, or too many are waiting.

        `acts` is false where the write is not what they asked for, and only prepares for it.
        """
        with self._queue.place(server):
            async with commits.refusing_repeats(self.database), self.database.write(server) as tx:
                yield tx
                if acts:
                    await commits.leave_receipt(tx)
        if acts:
            commits.note()

    async def enrol(self, tx: Transaction, visitor: Visitor) -> Person:
        return await players.enrol(tx, visitor.server, visitor.user_id, visitor.name, self.now())

    async def look(self, server: int, number: int, channel: int | None = None) -> Sitting:
        async with self.database.read() as tx:
            tx.expect_small()
            return await load_or_refuse(tx, server, number, channel)

    async def look_in(self, server: int, channel: int) -> Sitting | None:
        """The open table of a channel."""
        async with self.database.read() as tx:
            return await tables.open_in(tx, server, channel)

    async def press(self, visitor: Visitor, number: int, intent: Intent) -> Sitting:
        """Act for a player, who must be in the table's own server and channel."""
        with self._queue.place(visitor.server):
            async with commits.refusing_repeats(self.database):
                sitting = await self._presses.serve(Press(visitor, number, intent))
        commits.note()
        return sitting

    async def _write_press(self, press: Press) -> Sitting:
        visitor, moves = press.visitor, 0
        async with self.database.write(visitor.server) as tx:
            self._presses.has_its_turn(press)
            tx.expect_small()
            sitting = await load_or_refuse(tx, visitor.server, press.number, visitor.place.channel)
            sitting, person = await self._greet(tx, sitting, visitor)
            action = press.intent(person.number)
            sitting = await self.carry_out(tx, sitting, action)
            if isinstance(action, actions.Play):
                moves = 1 + await self._move_for_those_behind(tx, press, sitting)
            else:  # a move needs none, as it carries its seat's count of presses
                await commits.leave_receipt(tx)
        metrics.MOVES.inc(moves)
        return sitting

    async def _move_for_those_behind(self, tx: Transaction, leader: Press, sitting: Sitting) -> int:
        """They need no load and no commit of their own. Returns how many moves were made."""
        if sitting.table.rules.together:
            await asyncio.sleep(0)  # so that presses which arrived with this one reach the queue
        while (press := self._presses.next_behind(leader)) and (move := _plain(press, sitting)):
            self._presses.take(leader, press)
            now = self.now()
            try:
                outcome = apply(sitting.table, move, sitting.dice, now)
            except Refusal as refusal:
                press.outcome = refusal
                continue
            sitting = replace(sitting, can_attach=press.visitor.place.can_attach)
            sitting = press.outcome = await self._write(tx, sitting, move, outcome, now)
        return sum(isinstance(press.outcome, Sitting) for press in leader.followers)

    async def act(self, server: int, number: int, action: actions.Action) -> Sitting:
        """Act for the clock or for a computer."""
        async with self.database.write(server) as tx:
            tx.expect_small()
            return await self.carry_out(tx, await load_or_refuse(tx, server, number), action)

    async def give_time(self, server: int, number: int) -> Sitting:
        """Move a table's deadlines by what it is owed."""
        async with self.database.write(server) as tx:
            return await self._give_time(tx, await load_or_refuse(tx, server, number))

    async def call_off(self, server: int, number: int, why: Why, *, redraw: bool = True) -> None:
        """Give every stake back, by the ledger if the table is damaged. Safe to repeat."""
        try:
            async with self.database.write(server) as tx:
                sitting = await tables.load(tx, server, number)
                if sitting and sitting.table.is_open:
                    await self.carry_out(tx, replace(sitting, owed=0), actions.CallOff(why))
                if not redraw:
                    await live_messages.stop_redrawing(tx, Key(tables.KIND, server, number))
        except Unavailable:
            raise
        except Exception:
            log.exception("Table %d of server %d is damaged, and is written off.", number, server)
            async with self.database.write(server) as tx:
                await self.write_off(tx, server, number)
                await live_messages.stop_redrawing(tx, Key(tables.KIND, server, number))

    async def reseal(self, server: int, number: int) -> None:
        """Have an open table go on under a new secret, because its own may be known."""
        try:
            async with self.database.write(server) as tx:
                sitting = await tables.load(tx, server, number)
                if sitting and sitting.table.is_open:
                    await tables.reseal(tx, sitting, self.new_secret(), self.now())
        except Unavailable:
            raise
        except Exception:
            log.exception("Table %d of server %d cannot take a new secret.", number, server)
            await self.call_off(server, number, Why.FAULT)

    async def carry_out(self, tx: Transaction, sitting: Sitting, action: actions.Action) -> Sitting:
        """Apply an action, and write the table, the move, the tokens and any result."""
        sitting = await self._give_time(tx, sitting)
        action = await self.attendance.tell(tx, sitting, action)
        now = self.now()
        outcome = apply(sitting.table, action, sitting.dice, now)
        return await self._write(tx, sitting, action, outcome, now)

    async def _write(
        self,
        tx: Transaction,
        sitting: Sitting,
        action: actions.Action,
        outcome: Outcome,
        now: float,
    ) -> Sitting:
        await admission.check_action(tx, sitting, action, outcome.table, now)
        after = await tables.save(tx, sitting, outcome.table, action, now)
        await _post_transfers(tx, sitting.server, outcome, now)
        for note in self.after_each_action:
            await note(tx, sitting, action, outcome.table, now)
        if after.table.phase is not sitting.table.phase:
            after = await _record(tx, after, now)
        for what in happenings(sitting.table, after.table):
            await self._tell(tx, News(what, after.server, after.number, after))
        return after

    async def _tell(self, tx: Transaction, news: News) -> None:
        for listener in self._listeners:
            await listener(tx, news)

    async def _give_time(self, tx: Transaction, sitting: Sitting) -> Sitting:
        if not (sitting.owed and sitting.table.is_open):
            return sitting
        return await self.carry_out(tx, replace(sitting, owed=0), actions.GiveTime(sitting.owed))

    async def _greet(
        self, tx: Transaction, sitting: Sitting, visitor: Visitor
    ) -> tuple[Sitting, Person]:
        person = sitting.person_of(visitor.user_id)
        if person is None or person.name != visitor.name:
            person = await self.enrol(tx, visitor)
        person = await hiding.note_present(tx, sitting.server, person, self.now())
        people = {**sitting.people, person.number: person}
        return replace(sitting, people=people, can_attach=visitor.place.can_attach), person

    async def write_off(self, tx: Transaction, server: int, number: int) -> None:
        """Close a damaged table, and refund it by the ledger alone."""
        now = self.now()
        if not await tables.write_off(tx, server, number, now):
            return
        for escrow in (Account("pot", number), Account("pool", number)):
            await write_offs.refund(tx, server, escrow, now)
        await self._tell(tx, News(Happening.CLOSED, server, number, None))


def _plain(press: Press, sitting: Sitting) -> actions.Play | None:
    """Its move, if it is one, and there is nothing to note about its player first."""
    visitor, person = press.visitor, sitting.person_of(press.visitor.user_id)
    if person is None or person.name != visitor.name or person.departed:
        return None
    if not sitting.table.is_open or visitor.place.channel != sitting.channel:
        return None
    action = press.intent(person.number)
    return action if isinstance(action, actions.Play) else None


async def load_or_refuse(
    tx: Transaction, server: int, number: int, channel: int | None = None
) -> Sitting:
    sitting = await tables.load(tx, server, number)
    if sitting is None or channel not in (None, sitting.channel):
        raise Refusal(NO_SUCH_TABLE, code="no-such-table")
    return sitting


async def _post_transfers(tx: Transaction, server: int, outcome: Outcome, now: float) -> None:
    table = outcome.table
    # A payout's key leaves out the version, so that the database refuses a second one.
    key = f"table:{table.number}:{'payout' if table.result else table.version}"
    await ledger.post_all(tx, server, outcome.transfers, key=key, now=now)


async def _record(tx: Transaction, sitting: Sitting, now: float) -> Sitting:
    """Write what follows from a table's starting or closing."""
    table = sitting.table
    if table.match and table.house_stake:
        await house_stakes.record(tx, sitting, now)
    if table.phase is Phase.SETTLED:
        counted = tuple(await results.record(tx, sitting, now))
        earned = await badges.new_at(tx, sitting.server, f"table:{table.number}")
        sitting = replace(sitting, results=counted, new_badges=earned)
        if table.terms.for_the_box and len(table.winners) == 1:
            (winner,) = table.winners
            if not (sitting.results[0].walkover or sitting.people[winner].hidden):
                await box.award(tx, sitting.server, winner, now)
    return sitting
