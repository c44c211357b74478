"""Opens tables, with their rematches and challenges. `kind.py` runs them from then on."""

from collections.abc import Sequence
from dataclasses import replace

from bot import limits, reach
from bot.context import Context
from bot.table import admission, challenges
from bot.table.challenges import Rival, SeatsReserved
from bot.table.kind import Tables
from bot.visitor import Place, Visitor
from rules.games.coach import Level
from rules.games.options import Chosen
from rules.pubs import is_chat
from rules.refusal import Refusal, Stale
from rules.table import Phase, Table, Terms, Why, actions, open_table, timing
from rules.table.lobby import next_computer
from rules.table.terms import PACE
from rules.text.messages import msg
from storage import players, servers
from storage.database import Transaction
from storage.due import heartbeats, outbox
from storage.table import tables
from storage.table.sitting import Sitting

Opponent = Rival | Level
"""A person who is challenged, or a computer."""


class Landlord(Tables):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._openings = limits.Throttle("open a table", limits.OPENINGS_A_MINUTE, context.now)

    async def open(
        self,
        visitor: Visitor,
        game: str,
        typed: Chosen,
        *,
        night: bool = False,
        against: Opponent | None = None,
    ) -> Sitting:
        """A lobby with its host seated. In a challenge, the only other seat is the rival's.

        A game against a computer has nobody to wait for, so it starts at once.
        """
        self._openings.spend(visitor.user_id)
        async with self.context.database.read() as tx:
            terms = await _terms_for(tx, visitor, game, typed, night=night)
        if not terms.untimed:
            await self.check_timer(visitor.place, terms.timer)
        async with self.context.serving(visitor.server) as tx:
            await self._make_way(tx, visitor.place)
            terms = await self._against(tx, visitor, against, terms)
            sitting = await self._host(tx, visitor, terms)
            if not isinstance(against, Level):
                return sitting
            (host,) = sitting.table.people
            seating = actions.SeatComputer(host, next_computer(sitting.table), against)
            sitting = await self.carry_out(tx, sitting, seating)
            return await self.carry_out(tx, sitting, actions.Start(host, visitor.interaction))

    async def check_timer(self, place: Place, timer: int) -> None:
        """It may ask Discord, so call it outside any transaction."""
        if timer > reach.LONGEST_TIMER and not await self.context.can_reach(place):
            raise reach.timer_too_long()

    async def check_could_open(
        self,
        visitor: Visitor,
        game: str,
        typed: Chosen,
        *,
        night: bool = False,
        against: Opponent | None = None,
    ) -> None:
        """Refuse whatever `open` would refuse in a new thread of this channel."""
        async with self.context.serving(visitor.server, acts=False) as tx:
            terms = await _terms_for(tx, visitor, game, typed, night=night)
            terms = await self._against(tx, visitor, against, terms)
            await admission.check_host(
                self.context, tx, visitor.server, await self.context.enrol(tx, visitor), terms
            )
            settings = await servers.settings(tx, visitor.server)
            await admission.check_opening(tx, settings, visitor.place, terms)

    async def open_unhosted(self, tx: Transaction, place: Place, terms: Terms) -> Sitting:
        """An empty lobby, as a scheduled night has."""
        now, server = self.context.now(), place.server
        settings = await servers.settings(tx, server)
        await admission.check_opening(tx, settings, place, terms)
        if present := await self._make_way(tx, place):
            raise admission.ChannelBusy(present)
        number, dice = await self.allot(tx, server)
        opening = actions.Open(number, terms, dice.commitment)
        sitting = Sitting(
            server=server,
            channel=place.channel,
            state=open_table(opening, now),
            dice=dice,
            settings=settings.in_language(place.language),
            can_attach=place.can_attach,
            alone=place.alone,
        )
        columns = {
            "night": int(terms.night),
            "for_the_box": int(terms.for_the_box),
            "language": place.language,
            "alone": int(place.alone),
        }
        await self.rows.create(tx, sitting, opening, columns, now)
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
        """A table whose `terms` reserve its seats. It starts once all are seated and there.

        `entropy` goes into their salt. The clock posts the table, and pings the others once.
        """
        now, server = self.context.now(), place.server
        if terms.reservation is None or not set(seated) <= set(terms.reservation.players):
            raise ValueError("everyone who is seated must have a reserved seat")
        people = await players.numbered(tx, server, terms.reservation.players)
        # Refused before anything is written, so that the caller's transaction can go on.
        for player in seated:
            await admission.check_host(self.context, tx, server, people[player], terms)
        sitting = replace(await self.open_unhosted(tx, place, terms), people=people)
        for player in seated:
            arranged = player != terms.reservation.challenger
            join = actions.Join(player, entropy, terms.ante, arranged=arranged)
            sitting = await self.carry_out(tx, sitting, join)
        if ping and sitting.table.absent:
            await outbox.add(tx, server, SeatsReserved(sitting.number), now + outbox.HEAD_START)
        return sitting

    async def rematch(self, visitor: Visitor, number: int) -> tuple[Sitting, bool]:
        """Open the same table again, or join the rematch that is open. True if it is new.

        A spectator opens a table of their own, which the players' Rematch never joins.
        """
        async with self.context.serving(visitor.server) as tx:
            old = self.at_hand(await self.need(tx, visitor.server, number), visitor)
            if old.table.is_running:
                raise Stale
            if not old.table.offers_rematch:
                raise Refusal(msg("This table has no rematch."), code="no-rematch")
            person = old.person_of(visitor.user_id)
            # A night is for all comers, and so is a lobby that never started.
            watched = bool(old.table.match) and not old.table.terms.night
            watched &= person is None or person.number not in old.table.people
            again = await tables.load(tx, old.server, old.rematch) if old.rematch else None
            if again and again.table.is_running and (old.table.people[1:] or not watched):
                again, person = await self.greet(tx, again, visitor)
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
            await self._make_way(tx, visitor.place)
            terms = await self._against(
                tx, visitor, _rival_at(old, visitor), old.table.terms.again()
            )
            again = await self._host(tx, visitor, terms)
            if not watched:
                await tables.note_rematch(tx, old.server, number, again.number)
            if watched or (old.table.match and again.table.host in old.table.people):
                again = await self._seat_as_before(tx, again, old, visitor)
            return again, True

    async def _make_way(self, tx: Transaction, place: Place) -> Sitting | None:
        """Close the channel's table if it gives way, and otherwise return it.

        A host's opening begins with this, so that their own idle table does not count against
        them. If the opening is then refused, its transaction brings that table back.
        """
        if (present := await tables.open_in(tx, place.server, place.channel)) is None:
            return None
        # Time since the last heartbeat may yet turn out to have been an outage.
        now = self.context.now()
        counted_to = min(now, await heartbeats.last_for(tx, place.server) or now)
        if not timing.gives_way(present.table, counted_to - present.owed):
            return present
        # Giving way can be a forfeit, which a table that could not be shown has not earned.
        unseen = actions.CallOff(Why.UNREACHABLE) if present.failed_redraws else None
        await self.write(tx, present, unseen or actions.GiveWay())
        return None

    async def _against(
        self, tx: Transaction, visitor: Visitor, rival: Opponent | None, terms: Terms
    ) -> Terms:
        if not isinstance(rival, Rival):
            return terms
        now, server, challenger = (
            self.context.now(),
            visitor.server,
            await self.context.enrol(tx, visitor),
        )
        person = await players.enrol(tx, server, rival.user_id, rival.name, now)
        return await challenges.terms_against(tx, server, challenger, person, terms, now)

    async def _host(self, tx: Transaction, visitor: Visitor, terms: Terms) -> Sitting:
        # The host is checked before the channel, so that a thread is offered only if it will do.
        host = await self.context.enrol(tx, visitor)
        if terms.reservation:
            return await self.open_reserved(
                tx, visitor.place, terms, seated=[host.number], entropy=visitor.interaction
            )
        await admission.check_host(self.context, tx, visitor.server, host, terms)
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
        if old.table.people[1:]:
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
    """What was typed, over the server's house rules. A chat's tables are untimed."""
    settings = await servers.settings(tx, server)
    house_rules = dict(settings.house_rules.get(game, {}))
    if int(house_rules.get("ante", 0)) > (settings.largest_ante if settings.wagers else 0):
        del house_rules["ante"]
    return Terms(game, house_rules, night, untimed=is_chat(server)).agree(typed)


def _rival_at(old: Sitting, visitor: Visitor) -> Rival | None:
    """Where two seats were reserved, a rematch is a challenge from one player to the other."""
    pair = [old.people[player] for player in old.table.reserved]
    others = [person for person in pair if person.user_id != visitor.user_id]
    if len(pair) == 2 and len(others) == 1 and others[0].user_id:
        return Rival(others[0].user_id, others[0].name)
    return None
