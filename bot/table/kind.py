"""Tables, as a kind of contest. `landlord.py` opens them."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot import metrics
from bot.contests.engine import Engine
from bot.contests.kind import Offer, Pages, Words
from bot.context import Context
from bot.table import admission, attendance, night_news, returned_bets
from bot.table.challenges import ping_is_over
from bot.table.news import Happening, Listener, News, happenings
from bot.visitor import Visitor
from rules.pools import Event
from rules.refusal import Refusal
from rules.table import Outcome, Phase, Table, actions
from rules.text.messages import Bold, Listed, Number, msg, msg_n
from rules.tokens import Reason
from storage.database import Transaction
from storage.due import live_messages
from storage.players import Person
from storage.table import audit, challenges, house_stakes, results, tables
from storage.table.sitting import Sitting
from storage.trophies import reigns
from storage.trophies.badges import rows as badges

Intent = Callable[[int], actions.Action]
"""Makes an action from the number of the player who asked for it."""

_Note = Callable[[Transaction, Sitting, actions.Action, Table, float], Awaitable[None]]
"""Notes, in the same transaction, whom to tell. It gets the table before and after."""

NO_SUCH_TABLE = msg("That table is not here any more.")


class Tables(Engine[Sitting, actions.Action, Outcome]):
    rows, layer = tables.ROWS, 0
    words = Words(
        lambda amount, numbers: msg_n(
            "{amount} more staked in game {games}",
            "{amount} more staked in games {games}",
            len(numbers),
            amount=Bold(Number(amount)),
            games=Listed(numbers),
        ),
        lambda game: {
            Reason.ANTE: msg("Ante in game {game}", game=game),
            Reason.BET: msg("Bet on game {game}", game=game),
            Reason.REFUND: msg("Refund from game {game}", game=game),
            Reason.PRIZE: msg("Prize in game {game}", game=game),
            Reason.BET_PAID: msg("Bet paid out in game {game}", game=game),
        },
        lambda game: msg(
            "You have a seat or a bet at game {game}, so another moderator must do this.", game=game
        ),
    )

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.after_each_action: list[_Note] = [returned_bets.note, attendance.note, ping_is_over]
        self.attendance = attendance.Attendance(context.now)
        self._listeners: list[Listener] = [partial(night_news.pass_on, context.contests)]

    def listen(self, listener: Listener) -> None:
        """Tell it, in the same transaction, when any table changes its seats, starts or closes."""
        self._listeners.append(listener)

    async def look_in(self, server: int, channel: int) -> Sitting | None:
        """The running table of a channel."""
        async with self.context.database.read() as tx:
            return await tables.open_in(tx, server, channel)

    def at_hand(self, sitting: Sitting, visitor: Visitor) -> Sitting:
        """A table answers only in its own channel."""
        if sitting.channel != visitor.place.channel:
            raise self.missing()
        return sitting

    async def press(self, visitor: Visitor, number: int, intent: Intent) -> Sitting:
        async def action(_: Transaction, sitting: Sitting, person: Person) -> actions.Action:
            self.at_hand(sitting, visitor)
            return intent(person.number)

        pressed = await self.serve(visitor, number, action)
        metrics.MOVES.inc(isinstance(pressed.action, actions.Play))
        return pressed.after

    async def load(self, tx: Transaction, server: int, number: int) -> Sitting | None:
        return await tables.load(tx, server, number)

    def missing(self) -> Refusal:
        return Refusal(NO_SUCH_TABLE, code="no-such-table")

    async def inform(
        self, tx: Transaction, stored: Sitting, action: actions.Action
    ) -> actions.Action:
        return await self.attendance.tell(tx, stored, action)

    async def admit(
        self, tx: Transaction, before: Sitting, action: actions.Action, outcome: Outcome, now: float
    ) -> None:
        await admission.check_action(self.context, tx, before, action, outcome.table)

    async def record(
        self,
        tx: Transaction,
        before: Sitting,
        action: actions.Action,
        outcome: Outcome,
        after: Sitting,
        now: float,
    ) -> Sitting:
        await tables.save_stakes(tx, after.server, before.table, after.table)
        for note in self.after_each_action:
            await note(tx, before, action, after.table, now)
        if after.table.phase is not before.table.phase:
            after = await _record_phase(tx, after, now)
        for what in happenings(before.table, after.table):
            await self._tell(tx, News(what, after.server, after.number, after))
        return after

    def counts_itself(self, action: actions.Action) -> bool:
        """A move carries its seat's count of presses."""
        return isinstance(action, actions.Play)

    def used_secrets(self, stored: Sitting) -> Sequence[bytes]:
        return (stored.dice.secret, *stored.dice.later) if stored.table.match else ()

    async def after_write_off(self, tx: Transaction, server: int, number: int) -> None:
        await tables.drop_stakes(tx, server, number)
        await self._tell(tx, News(Happening.CLOSED, server, number, None))

    async def staked(self, tx: Transaction, server: int, player: int) -> Mapping[int, int]:
        return await tables.still_staked(tx, server, player)

    async def interests(self, tx: Transaction, server: int, player: int) -> Mapping[int, int]:
        return await tables.stakes_of(tx, server, player)

    def export(self, tx: Transaction, server: int, player: int) -> Mapping[str, Pages]:
        return {"moves": tables.export(tx, server, player)}

    async def erase(self, tx: Transaction, server: int, player: int) -> None:
        """They must leave by themselves. Games that they have forfeited stop showing their name."""
        invited = await challenges.keeping_a_seat_for(tx, server, player)
        for number in sorted({*invited, *await tables.stakes_of(tx, server, player)}):
            key = live_messages.Key(tables.KIND, server, number)
            await live_messages.note_behind(tx, key, self.context.now())

    async def offers(self, tx: Transaction, server: int) -> list[Offer]:
        return [
            Offer(Event("night", night.number), night.channel, night.table.people)
            for night in await tables.night_lobbies(tx, server)
        ]

    async def findings(self, tx: Transaction, server: int, state: Table) -> list[str]:
        return await audit.findings(tx, server, state)

    async def _tell(self, tx: Transaction, news: News) -> None:
        for listener in self._listeners:
            await listener(tx, news)


async def _record_phase(tx: Transaction, sitting: Sitting, now: float) -> Sitting:
    """Write what follows from a table's starting or closing."""
    table = sitting.table
    if table.match and table.house_stake:
        await house_stakes.record(tx, sitting, now)
    if table.phase is Phase.SETTLED:
        sitting = await tables.with_earlier_tonight(tx, sitting, now)
        counted = tuple(await results.record(tx, sitting, now))
        earned = await badges.new_at(tx, sitting.server, f"table:{table.number}")
        sitting = replace(sitting, results=counted, new_badges=earned)
        if table.terms.for_the_box and len(table.winners) == 1:
            (winner,) = table.winners
            if not (sitting.results[0].walkover or sitting.people[winner].hidden):
                await reigns.award(tx, sitting.server, winner, now)
    return sitting
