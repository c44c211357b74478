"""Starting, moving in and looking at one's own attempt.

An attempt is not a table. It has no channel, stake or timer, and must stay out of the history.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from bot import top_ups
from bot.contests import admission
from bot.context import Context
from bot.daily import pay
from bot.table.workers import Workers
from bot.visitor import Visitor
from rules import daily
from rules.daily_pay import pay_for
from rules.dice import salt_from
from rules.refusal import Refusal
from rules.table.actions import Press
from rules.table.play import quick_presses
from rules.text.messages import Moment, msg
from storage import players, servers
from storage.daily import attempts, days, endings, played, venues
from storage.daily.attempts import Attempt, Place
from storage.daily.days import Day
from storage.daily.played import Played
from storage.daily.venues import Venue
from storage.database import Transaction
from storage.players import Person
from storage.servers import ServerSettings
from storage.trophies.badges import rows as badges
from storage.trophies.badges.rows import Earned
from storage.wallets import allowances
from storage.wallets.allowances import Limit

_KIND = "daily"
"""Among the games that a person has finished."""


@dataclass(frozen=True)
class OwnAttempt:
    """All that its player may be shown."""

    played: Played
    settings: ServerSettings
    can_attach: bool
    place: Place | None = None
    has_past: bool = False
    """Whether they have played on a day that is over."""
    new_badges: tuple[Earned, ...] = ()

    @property
    def attempt(self) -> Attempt:
        return self.played.attempt

    @property
    def person(self) -> Person:
        return self.played.person

    @property
    def is_first(self) -> bool:
        """Whether they have yet to finish a daily box, or its game at a table."""
        return {_KIND, daily.TERMS.game_name}.isdisjoint(self.person.finished)

    @property
    def closed(self) -> bool:
        return self.played.box.closed

    @property
    def ends_at(self) -> float:
        return self.played.box.ends_at(self.settings.zone)

    @property
    def next_pay(self) -> int:
        """What the next box would pay them, before any ceiling."""
        if not top_ups.may_claim(self.person, self.ends_at):
            return 0
        return pay_for(self.attempt.streak + 1, self.settings.daily_amount)

    @property
    def presses(self) -> tuple[Press, ...]:
        """It rolls for them, unless they have asked for the normal pace."""
        position = self.played.run.match.position
        if self.person.pace == "normal":
            return tuple((move,) for move in position.moves(daily.SEAT))
        return quick_presses(position, daily.SEAT, daily.TERMS.game.quick_choices)


async def start(context: Context, visitor: Visitor) -> OwnAttempt:
    """Today's attempt, which is begun if they have none."""
    server = visitor.server
    async with context.serving(server) as tx:
        now, settings = context.now(), await servers.settings(tx, server)
        admission.check_place(settings, visitor.place)
        person = await context.enrol(tx, visitor)
        admission.check_not_barred(person)
        box = await _todays_box(context, tx, visitor, now)
        attempt = await attempts.find(tx, server, box.number, person.number)
        if attempt is None:
            await _use_up_the_day(tx, server, person.number, box, settings.zone, now)
            log = tuple(map(daily.seal_entry, box.dice.later[-1:]))
            attempt = await attempts.create(tx, server, box.number, person.number, log)
        return await _shown(tx, visitor, box, attempt)


async def look(context: Context, visitor: Visitor, number: int) -> OwnAttempt:
    async with context.database.read() as tx:
        return await _shown(tx, visitor, *await _own(tx, visitor, number))


async def move(
    context: Context, workers: Workers, visitor: Visitor, number: int, seen: int, press: Press
) -> OwnAttempt:
    """`seen` is how long the log was when the button was drawn. A stale press changes nothing."""
    server = visitor.server
    async with context.database.read() as tx:
        box, before = await _own(tx, visitor, number)
        own = await _shown(tx, visitor, box, before)
    admission.check_not_barred(own.person)
    if before.total is not None or seen != len(before.log) or press not in own.presses:
        return own
    run = before.run(box).after(map(str, press), box.dice)
    # Judged first, so that the result is stored whole and no writer waits for the coach.
    verdict = (
        await workers.ask(daily.judge, run.steps, box.dice, server=server)
        if run.match.over
        else None
    )
    async with context.serving(server) as tx:
        box, attempt = await _own(tx, visitor, number)
        if (box := await endings.close_if_over(tx, server, box, now := context.now())).closed:
            box, attempt = await _own(tx, visitor, number)
        elif attempt == before and verdict:
            (person,) = (await players.numbered(tx, server, [attempt.player])).values()
            attempt = await endings.finish(tx, server, box, attempt, run, verdict, now)
            due = await pay.due(context, tx, server, person, attempt.streak)
            attempt = await endings.pay(tx, server, attempt, due, now)
            await players.note_finished(tx, server, [person], _KIND)
            venue = Venue(visitor.place.channel, visitor.place.parent)
            await venues.note(tx, server, attempt.number, venue)
        elif attempt == before:
            await attempts.save(tx, server, attempt := replace(attempt, log=run.log))
        return await _shown(tx, visitor, box, attempt)


@asynccontextmanager
async def sharing(context: Context, visitor: Visitor, number: int) -> AsyncIterator[None]:
    """Uses up a result's one post, and gives it back if the block fails."""
    async with context.serving(visitor.server, acts=False) as tx:
        _, attempt = await _own(tx, visitor, number)
        if attempt.shared:
            raise Refusal(msg("You have already shared this result."), code="daily-already-shared")
        await attempts.set_shared(tx, visitor.server, number, shared=True)
    try:
        yield
    except Exception:
        async with context.database.write(visitor.server) as tx:
            await attempts.set_shared(tx, visitor.server, number, shared=False)
        raise


async def close_box(context: Context, server: int, box: int) -> None:
    """Its day is over."""
    async with context.database.write(server) as tx:
        await endings.attend(tx, server, box, context.now())


async def _todays_box(context: Context, tx: Transaction, visitor: Visitor, now: float) -> Day:
    server, zone = visitor.server, (await servers.settings(tx, visitor.server)).zone
    if box := await days.latest(tx, server):
        if not (await endings.close_if_over(tx, server, box, now)).closed:
            return box
        # A move to the west has brought back a day whose dice are out.
        if now < box.ends_at(zone):
            raise _come_back(box.ends_at(zone))
    salt = salt_from([visitor.interaction])
    return await days.create(tx, server, context.new_secret(), salt, zone, now)


async def _use_up_the_day(
    tx: Transaction, server: int, player: int, box: Day, zone: ZoneInfo, now: float
) -> None:
    """The allowance is what is left of an attempt after an erasure."""
    limit, opened_at = (server, player, Limit.DAILY_BOX), min(box.allowance.at, now)
    if used := await allowances.running(tx, *limit, zone, opened_at):
        # After a long move to the west, a box outlasts the allowance that was used on it.
        until = max(used.ends_at(zone), box.ends_at(zone) if used.at >= opened_at else 0)
        if now < until:
            raise _come_back(until)
    await allowances.save(tx, *limit, box.allowance)


def _come_back(when: float) -> Refusal:
    return Refusal(
        msg("Today's daily box is over for you. The next opens {when}.", when=Moment(when)),
        code="daily-box-used",
    )


async def _own(tx: Transaction, visitor: Visitor, number: int) -> tuple[Day, Attempt]:
    person = await players.find(tx, visitor.server, visitor.user_id)
    attempt = await attempts.load(tx, visitor.server, number)
    if not (person and attempt and attempt.player == person.number):
        raise played.no_such_attempt()
    return await days.load(tx, visitor.server, attempt.box), attempt


async def _shown(tx: Transaction, visitor: Visitor, box: Day, attempt: Attempt) -> OwnAttempt:
    server = visitor.server
    settings = await servers.settings(tx, server)
    own = OwnAttempt(await played.of(tx, server, box, attempt), settings, visitor.place.can_attach)
    if attempt.total is None:
        return own
    return replace(
        own,
        new_badges=await badges.new_at(tx, server, endings.key_of(attempt)),
        place=await attempts.place(tx, server, attempt),
        has_past=bool(await attempts.past_days(tx, server, attempt.player, 0, 1)),
    )
