"""Challenges to the holder of the box, and what counts as defending it."""

from dataclasses import dataclass

from bot.contests import admission
from bot.context import Context
from bot.due.clock import Clock, NotYet
from bot.table import challenges
from bot.table.landlord import Landlord
from bot.table.news import Happening, News
from bot.visitor import Visitor
from rules.refusal import Refusal
from rules.table import Phase, Table, Terms, Why
from rules.table.terms import FOR_THE_BOX, PUB_GAME
from rules.text.messages import Moment, msg
from storage import players, servers
from storage.database import Transaction
from storage.due import outbox
from storage.table import tables
from storage.table.sitting import Sitting
from storage.trophies import box_challenges, reigns
from storage.trophies.box_challenges import Challenge
from storage.trophies.reigns import Cause, Reign

_LOOKS_AGAIN_AFTER = 10 * 60
"""At a challenge whose time ran out in the middle of a defence."""
_NO_FAULT_OF_THE_PLAYERS = (Why.MODERATOR, Why.UNREACHABLE, Why.FAULT)


@dataclass(frozen=True)
class BoxChallenged(outbox.Act):
    """Tell the holder."""

    challenger: int
    channel: int
    ping: bool


async def challenge(context: Context, visitor: Visitor) -> Challenge:
    server, here = visitor.server, visitor.place.channel
    async with context.serving(server) as tx:
        now, person = context.now(), await context.enrol(tx, visitor)
        admission.check_not_barred(person)
        admission.check_place(await servers.settings(tx, server), visitor.place)
        if (await _reign(tx, server, now)).player == person.number:
            raise Refusal(msg("The box is already yours."), code="box-already-yours")
        standing = await box_challenges.standing(tx, server)
        if own := standing.get(person.number):
            raise Refusal(
                msg(
                    "Your challenge already stands, until {deadline}.",
                    deadline=Moment(own.ends_at, "f"),
                ),
                code="box-already-challenged",
            )
        made = Challenge(person.number, here, now + box_challenges.STANDS_FOR)
        await box_challenges.add(tx, server, made)
        # One game answers every challenge, so one ping is enough. It goes where the holder has
        # played, since the challenger could have picked a channel that the holder cannot see.
        is_news = all(other.answered for other in standing.values())
        theirs = (is_news and await reigns.last_channel(tx, server)) or here
        for channel in dict.fromkeys([here, theirs]):
            notice = BoxChallenged(person.number, channel, is_news)
            await outbox.add(tx, server, notice, now + outbox.HEAD_START)
        return made


async def open_table(context: Context, visitor: Visitor) -> Sitting:
    """For the visitor's own challenge, or for the holder's most pressing one."""
    server = visitor.server
    async with context.serving(server) as tx:
        now, person = context.now(), await context.enrol(tx, visitor)
        holder = (await _reign(tx, server, now)).player
        standing = await box_challenges.standing(tx, server)
        if person.number not in (holder, *standing) or not standing:
            raise Refusal(
                msg("You have no challenge to play. `/box` shows those that stand."),
                code="no-box-challenge",
            )
        other = next(iter(standing)) if person.number == holder else holder
        rival = (await players.numbered(tx, server, [other]))[other]
        usual = Terms(PUB_GAME).agree({FOR_THE_BOX.name: True})
        terms = await challenges.terms_against(tx, server, person, rival, usual, now)
        return await context.contests.of(Landlord).open_reserved(
            tx, visitor.place, terms, seated=[person.number], entropy=visitor.interaction
        )


class BoxKeeper:
    """Follows the tables that play for the box, and enforces its deadlines."""

    def __init__(self, context: Context, clock: Clock) -> None:
        self._database, self._now, self._clock = context.database, context.now, clock
        context.contests.of(Landlord).listen(self._hear)
        clock.register(reigns.DUE, self._review_reign)
        clock.register(box_challenges.DUE, self._end_challenge)
        clock.heartbeat.on_silence.append(box_challenges.give_back)

    async def _hear(self, tx: Transaction, news: News) -> None:
        if news.sitting is None:
            if await tables.channel_playing_for_the_box(tx, news.server) is None:
                await reigns.end_defence(tx, news.server)
            return
        server, table = news.server, news.sitting.table
        if not table.terms.for_the_box or news.what is Happening.SEATS_CHANGED:
            return
        reign = await reigns.holder(tx, server, self._now())
        if news.what is Happening.STARTED:
            if reign and reign.player in table.people:
                await reigns.begin_defence(tx, server, reign)
            return
        if reign and _has_answered(table, reign.player):
            await box_challenges.answer_all(tx, server)
            for player in table.people if table.result else ():
                await box_challenges.remove(tx, server, player)
        await reigns.end_defence(tx, server)

    async def _review_reign(self, server: int, number: int) -> None:
        async with self._database.write(server) as tx:
            now = self._now()
            if reign := await reigns.holder(tx, server, now):
                holder = (await players.numbered(tx, server, [reign.player]))[reign.player]
                if holder.hidden:  # 1.0 let a barred player keep the box
                    await reigns.give_up(tx, server, reign.player, now)
            await reigns.lapse(tx, server, number, now)

    async def _end_challenge(self, server: int, player: int) -> None:
        async with self._database.read() as tx:
            due = (await box_challenges.standing(tx, server)).get(player)
        if due and not await self._clock.heartbeat.confirm(server, due.ends_at):
            raise NotYet
        async with self._database.write(server) as tx:
            now, due = self._now(), (await box_challenges.standing(tx, server)).get(player)
            if due is None or due.ends_at > now:
                return
            reign = await reigns.holder(tx, server, now)
            if reign and not due.answered:
                table = await _table_for_the_box(tx, server)
                if table is None or reign.player not in table.people:
                    await reigns.give_up(
                        tx, server, reign.player, now, Cause.UNANSWERED, due.channel
                    )
                elif table.phase is Phase.PLAYING or reign.player in table.asked:
                    await box_challenges.put_off(tx, server, player, now + _LOOKS_AGAIN_AFTER)
                    return
            await box_challenges.remove(tx, server, player)


def _has_answered(table: Table, holder: int) -> bool:
    """Whether the holder saw a closed table out. Sitting down and walking off is not waiting."""
    if holder not in table.people:
        return False
    if table.result:
        return holder in table.winners
    if table.match:
        return table.why in _NO_FAULT_OF_THE_PLAYERS
    return not (table.why is Why.CANCELLED and table.host == holder)


async def _table_for_the_box(tx: Transaction, server: int) -> Table | None:
    channel = await tables.channel_playing_for_the_box(tx, server)
    sitting = await tables.open_in(tx, server, channel) if channel else None
    return sitting.table if sitting else None


async def _reign(tx: Transaction, server: int, now: float) -> Reign:
    if reign := await reigns.holder(tx, server, now):
        return reign
    raise Refusal(
        msg(
            "The house holds the box, so it is open to all. Play for it with "
            "`/play {game} for-the-box:True`.",
            game=PUB_GAME,
        ),
        code="box-has-no-holder",
    )
