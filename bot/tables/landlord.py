"""Runs the tables. A press, a timeout and a computer's move all take this one path."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from bot import commits, reach
from bot.ops import limits, metrics
from bot.tables import admission, challenges, night_news, returned_bets
from bot.tables._shared_moves import Press, Presses
from bot.tables.challenges import Rival, SeatsReserved
from bot.tables.news import Happening, Listener, News, happenings
from bot.visitor import Place, Visitor
from rules.dice import SECRET_BYTES, DerivedDice
from rules.messages import msg
from rules.options import Chosen
from rules.refusal import Refusal, Stale
from rules.table import Outcome, Phase, Table, Terms, Why, actions, apply, open_table, timing
from rules.table.lobby import next_computer
from rules.table.terms import PACE
from rules.tokens import Account, Reason, Transfer
from storage import (
    box,
    heartbeats,
    hiding,
    house_stakes,
    ledger,
    live_messages,
    outbox,
    players,
    results,
    servers,
    tables,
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


def fresh_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


class Landlord:
    def __init__(
        self,
        database: Database,
        now: Callable[[], float] = time.time,
        new_secret: Callable[[], bytes] = fresh_secret,
    ) -> None:
        self.database, self.now, self.new_secret = database, now, new_secret
        self._openings = limits.Throttle("open a table", limits.OPENINGS_A_MINUTE, now)
        self._queue = limits.Queue()
        self._presses = Presses(self._write_press)
        self.after_each_action: list[_Note] = [returned_bets.note]
        self.can_reach: Callable[[Place], Awaitable[bool]] = reach.as_it_seems
        self._listeners: list[Listener] = [partial(night_news.pass_on, lambda: self.now())]

    def listen(self, listener: Listener) -> None:
        """Tell it, in the same transaction, when any table changes its seats, starts or closes."""
        self._listeners.append(listener)

    @asynccontextmanager
    async def serving(self, server: int, *, acts: bool = True) -> AsyncIterator[Transaction]:
        """A write on a user's behalf. It is refused at once when too many are waiting.

        `acts` is false where the write is not what they asked for, and only prepares for it.
        """
        with self._queue.place(server):
            async with self.database.write(server) as tx:
                yield tx
        if acts:
            commits.note()

    async def enrol(self, tx: Transaction, visitor: Visitor) -> Person:
        return await players.enrol(tx, visitor.server, visitor.user_id, visitor.name, self.now())

    async def look(self, server: int, number: int, channel: int | None = None) -> Sitting:
        async with self.database.read() as tx:
            tx.expect_small()
            return await _load(tx, server, number, channel)

    async def look_in(self, server: int, channel: int) -> Sitting | None:
        """The open table of a channel."""
        async with self.database.read() as tx:
            return await tables.open_in(tx, server, channel)

    async def open(
        self,
        visitor: Visitor,
        game: str,
        typed: Chosen,
        *,
        night: bool = False,
        against: Rival | None = None,
    ) -> Sitting:
        """A lobby with its host seated. In a challenge, the only other seat is the rival's."""
        self._openings.spend(visitor.user_id)
        async with self.database.read() as tx:
            terms = await _terms_for(tx, visitor, game, typed, night=night)
        await self.check_timer(visitor.place, terms.timer)
        async with self.serving(visitor.server) as tx:
            return await self._host(tx, visitor, await self._against(tx, visitor, against, terms))

    async def check_timer(self, place: Place, timer: int) -> None:
        """It may ask Discord, so call it outside any transaction."""
        if timer > reach.LONGEST_TIMER and not await self.can_reach(place):
            raise reach.timer_too_long()

    async def check_could_open(
        self,
        visitor: Visitor,
        game: str,
        typed: Chosen,
        *,
        night: bool = False,
        against: Rival | None = None,
    ) -> None:
        """Refuse whatever `open` would refuse in a new thread of this channel."""
        async with self.serving(visitor.server, acts=False) as tx:
            terms = await _terms_for(tx, visitor, game, typed, night=night)
            terms = await self._against(tx, visitor, against, terms)
            await admission.check_host(
                tx, visitor.server, await self.enrol(tx, visitor), terms, self.now()
            )
            settings = await servers.settings(tx, visitor.server)
            await admission.check_opening(tx, settings, visitor.place, terms)

    async def open_unhosted(self, tx: Transaction, place: Place, terms: Terms) -> Sitting:
        """An empty lobby, as a scheduled night has."""
        now, server = self.now(), place.server
        settings = await servers.settings(tx, server)
        await admission.check_opening(tx, settings, place, terms)
        if present := await tables.open_in(tx, server, place.channel):
            # Time since the last heartbeat may yet turn out to have been an outage.
            counted_to = min(now, await heartbeats.last_for(tx, server) or now)
            if not timing.gives_way(present.table, counted_to - present.owed):
                raise admission.ChannelBusy(present)
            # Giving way can be a forfeit, which a table that could not be shown has not earned.
            unseen = actions.CallOff(Why.UNREACHABLE) if present.failed_redraws else None
            await self.carry_out(tx, replace(present, owed=0), unseen or actions.GiveWay())
        dice = DerivedDice(self.new_secret())
        number = await servers.next_number(tx, "tables", server)
        opening = actions.Open(number, terms, dice.commitment)
        table = open_table(opening, now)
        sitting = Sitting(server, place.channel, table, dice, {}, settings, place.can_attach)
        await tables.create(tx, sitting, opening, now)
        return sitting

    async def open_reserved(
        self,
        tx: Transaction,
        place: Place,
        terms: Terms,
        *,
        seated: Sequence[int] = (),
        entropy: int = 0,
        ping: bool = True,
    ) -> Sitting:
        """A table whose `terms` reserve its seats. If all are `seated` at once, it starts at once.

        `entropy` goes into their salt. The clock posts the table, and pings the others once.
        """
        now, server = self.now(), place.server
        if terms.reservation is None or not set(seated) <= set(terms.reservation.players):
            raise ValueError("everyone who is seated must have a reserved seat")
        people = await players.numbered(tx, server, terms.reservation.players)
        # Refused before anything is written, so that the caller's transaction can go on.
        for player in seated:
            await admission.check_host(tx, server, people[player], terms, now)
        sitting = replace(await self.open_unhosted(tx, place, terms), people=people)
        for player in seated:
            sitting = await self.carry_out(tx, sitting, actions.Join(player, entropy, terms.ante))
        if ping and sitting.table.absent:
            await outbox.add(tx, server, SeatsReserved(sitting.number), now + outbox.HEAD_START)
        return sitting

    async def rematch(self, visitor: Visitor, number: int) -> tuple[Sitting, bool]:
        """Open the same table again, or join the rematch that is open. True if it is new."""
        async with self.serving(visitor.server) as tx:
            tx.expect_small()
            old = await _load(tx, visitor.server, number, visitor.place.channel)
            if old.table.is_open:
                raise Stale
            if not old.table.offers_rematch:
                raise Refusal(msg("This table has no rematch."), code="no-rematch")
            again = await tables.load(tx, old.server, old.rematch) if old.rematch else None
            if again and again.table.is_open:
                again, person = await self._greet(tx, again, visitor)
                if person.number in again.table.people:
                    raise Refusal(
                        msg("The rematch is already open, and you are in it."),
                        code="already-in-rematch",
                    )
                join = actions.Join(person.number, visitor.interaction, old.table.terms.ante)
                again = await self.carry_out(tx, again, join)
                return await self._colour_as_before(tx, again, old.table, person.number), False
            if old.table.result is None:  # having to finish a game is limit enough
                self._openings.spend(visitor.user_id)
            terms = await self._against(
                tx, visitor, _rival_at(old, visitor), old.table.terms.again()
            )
            again = await self._host(tx, visitor, terms)
            await tables.note_rematch(tx, old.server, number, again.number)
            if old.table.match and again.table.host in old.table.people:
                again = await self._seat_as_before(tx, again, old, visitor)
            return again, True

    async def press(self, visitor: Visitor, number: int, intent: Intent) -> Sitting:
        """Act for a player, who must be in the table's own server and channel."""
        with self._queue.place(visitor.server):
            sitting = await self._presses.serve(Press(visitor, number, intent))
        commits.note()
        return sitting

    async def _write_press(self, press: Press) -> Sitting:
        visitor, moves = press.visitor, 0
        async with self.database.write(visitor.server) as tx:
            self._presses.has_its_turn(press)
            tx.expect_small()
            sitting = await _load(tx, visitor.server, press.number, visitor.place.channel)
            sitting, person = await self._greet(tx, sitting, visitor)
            action = press.intent(person.number)
            sitting = await self.carry_out(tx, sitting, action)
            if isinstance(action, actions.Play):
                moves = 1 + await self._move_for_those_behind(tx, press, sitting)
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
            return await self.carry_out(tx, await _load(tx, server, number), action)

    async def give_time(self, server: int, number: int) -> Sitting:
        """Move a table's deadlines by what it is owed."""
        async with self.database.write(server) as tx:
            return await self._give_time(tx, await _load(tx, server, number))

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

    async def _against(
        self, tx: Transaction, visitor: Visitor, rival: Rival | None, terms: Terms
    ) -> Terms:
        if rival is None:
            return terms
        now, server, challenger = self.now(), visitor.server, await self.enrol(tx, visitor)
        person = await players.enrol(tx, server, rival.user_id, rival.name, now)
        return await challenges.terms_against(tx, server, challenger, person, terms, now)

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

    async def _host(self, tx: Transaction, visitor: Visitor, terms: Terms) -> Sitting:
        # The host is checked before the channel, so that a thread is offered only if it will do.
        host = await self.enrol(tx, visitor)
        if terms.reservation:
            return await self.open_reserved(
                tx, visitor.place, terms, seated=[host.number], entropy=visitor.interaction
            )
        await admission.check_host(tx, visitor.server, host, terms, self.now())
        sitting = await self.open_unhosted(tx, visitor.place, terms)
        join = actions.Join(host.number, visitor.interaction, terms.ante)
        return await self.carry_out(tx, replace(sitting, people={host.number: host}), join)

    async def _seat_as_before(
        self, tx: Transaction, sitting: Sitting, old: Sitting, visitor: Visitor
    ) -> Sitting:
        (host,) = sitting.table.people
        sitting = await self._colour_as_before(tx, sitting, old.table, host)
        for level in [seat.level for seat in old.table.seats if seat.level]:
            seating = actions.SeatComputer(host, next_computer(sitting.table), level)
            sitting = await self.carry_out(tx, sitting, seating)
        if old.table.people != (host,):
            return sitting
        return await self.carry_out(tx, sitting, actions.Start(host, visitor.interaction))

    async def _colour_as_before(
        self, tx: Transaction, sitting: Sitting, old: Table, player: int
    ) -> Sitting:
        if (seat := old.seat_of(player)) is None or sitting.table.phase is not Phase.LOBBY:
            return sitting
        colour = old.seats[seat].colour
        if any(other.colour == colour and not other.level for other in sitting.table.seats):
            return sitting
        return await self.carry_out(tx, sitting, actions.PickColour(player, colour))

    async def write_off(self, tx: Transaction, server: int, number: int) -> None:
        """Close a damaged table, and refund it by the ledger alone."""
        now = self.now()
        if not await tables.write_off(tx, server, number, now):
            return
        for escrow in (Account("pot", number), Account("pool", number)):
            for payer, amount in (await ledger.paid_into(tx, server, escrow)).items():
                refund = Transfer(escrow, payer, amount, Reason.REFUND)
                key = f"write-off:{escrow.kind}:{number}:{payer.owner}"
                await ledger.post(tx, server, refund, key=key, now=now)
        await self._tell(tx, News(Happening.CLOSED, server, number, None))


async def _terms_for(
    tx: Transaction, host: Visitor, game: str, typed: Chosen, *, night: bool
) -> Terms:
    """The host's own pace comes between what they typed and the house rules."""
    person = await players.find(tx, host.server, host.user_id)
    own = {PACE.name: person.pace} if person and person.pace else {}
    return await house_terms(tx, host.server, game, {**own, **typed}, night=night)


async def house_terms(
    tx: Transaction, server: int, game: str, typed: Chosen, *, night: bool = False
) -> Terms:
    """What was typed, over the server's house rules."""
    settings = await servers.settings(tx, server)
    house_rules = dict(settings.house_rules.get(game, {}))
    if int(house_rules.get("ante", 0)) > (settings.largest_ante if settings.wagers else 0):
        del house_rules["ante"]
    return Terms(game, house_rules, night).agree(typed)


def _rival_at(old: Sitting, visitor: Visitor) -> Rival | None:
    """Where two seats were reserved, a rematch is a challenge from one player to the other."""
    pair = [old.people[player] for player in old.table.reserved]
    others = [person for person in pair if person.user_id != visitor.user_id]
    if len(pair) == 2 and len(others) == 1 and others[0].user_id:
        return Rival(others[0].user_id, others[0].name)
    return None


def _plain(press: Press, sitting: Sitting) -> actions.Play | None:
    """Its move, if it is one, and there is nothing to note about its player first."""
    visitor, person = press.visitor, sitting.person_of(press.visitor.user_id)
    if person is None or person.name != visitor.name or person.departed:
        return None
    if not sitting.table.is_open or visitor.place.channel != sitting.channel:
        return None
    action = press.intent(person.number)
    return action if isinstance(action, actions.Play) else None


async def _load(tx: Transaction, server: int, number: int, channel: int | None = None) -> Sitting:
    sitting = await tables.load(tx, server, number)
    if sitting is None or channel not in (None, sitting.channel):
        raise Refusal(NO_SUCH_TABLE, code="no-such-table")
    return sitting


async def _post_transfers(tx: Transaction, server: int, outcome: Outcome, now: float) -> None:
    table = outcome.table
    for index, transfer in enumerate(outcome.transfers):
        # A payout's key leaves out the version, so that the database refuses a second one.
        moment = "payout" if table.result else table.version
        await ledger.post(
            tx, server, transfer, key=f"table:{table.number}:{moment}:{index}", now=now
        )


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
