"""Scheduled pub nights: booking them, and opening each lobby once."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from bot import action_log
from bot.action_log import Done
from bot.client.undelivered import CannotShow, ChannelGone
from bot.context import Context
from bot.nights import missed_nights
from bot.reading.times import either, instant, read_day_and_time
from bot.reading.vocabulary import Translate
from bot.reading.zones import zone_name
from bot.table import admission
from bot.table.landlord import Landlord, house_terms
from bot.visitor import Place, Visitor
from rules.games.options import Chosen
from rules.refusal import Refusal
from rules.table.current_tuning import LAST_BETS, LOBBY_LIFE
from rules.table.terms import PUB_GAME
from rules.text.messages import msg
from storage import nights, servers
from storage.admin.actions import Action, ActionKind
from storage.contests.codec import Unreadable
from storage.database import Transaction
from storage.due import outbox
from storage.nights import Night
from storage.table.sitting import Sitting

NIGHTS_A_SERVER = 10
OPENS_AHEAD = 30 * 60
WEEK = timedelta(weeks=1)
LEAST_NOTICE = 2 * LAST_BETS
TRIES_EVERY = 60
GIVES_UP_AFTER = 60 * 60
"""Counted from the night's own time."""

_HALF_A_DAY = timedelta(hours=12)

Finder = Callable[[Night], Awaitable[Place]]
"""Looks at a night's channel. It raises CannotShow, or ChannelGone."""


@dataclass(frozen=True)
class Booking:
    day: str
    time: str
    weekly: bool = False
    role: int | None = None
    translate: Translate = str


@dataclass(frozen=True)
class NightOpened(outbox.Act):
    """Post its lobby, and ping its role."""

    table: int
    role: int | None


@dataclass(frozen=True)
class NightHeldUp(outbox.Act):
    """Tell its channel why it has not opened."""

    channel: int
    starts_at: float


async def book(context: Context, moderator: Visitor, booking: Booking, typed: Chosen) -> Done:
    """Schedule a night in the moderator's channel."""
    server, place = moderator.server, moderator.place
    async with context.serving(server) as tx:
        settings, now = await servers.settings(tx, server), context.now()
        zone = settings.zone
        start, or_evening = read_day_and_time(
            booking.day, booking.time, zone, now, booking.translate
        )
        if or_evening and instant(start, zone) < now:
            raise Refusal(
                msg(
                    "{time} in the morning has passed. For the evening, type `{evening}`.",
                    time=f"{start:%H:%M}",
                    evening=f"{start + _HALF_A_DAY:%H:%M}",
                ),
                code="morning-has-passed",
            )
        # Its lobby would open, and ping, before the offer of the evening could be taken up.
        if or_evening and instant(start, zone) < now + 2 * OPENS_AHEAD:
            raise either(f"{start:%H:%M}", f"{start + _HALF_A_DAY:%H:%M}")
        _check_notice(start, zone, now)
        terms = await house_terms(tx, server, PUB_GAME, typed, night=True)
        await admission.check_opening(tx, settings, place, terms)
        number = await servers.next_number(tx, "nights", server)
        night = Night(server, number, place.channel, booking.role, typed, booking.weekly, start, 0)
        _check_room(night, await nights.to_come(tx, server))
        done = await action_log.record(
            context, tx, moderator, ActionKind.SCHEDULE, _details(night, zone)
        )
        await nights.save(tx, _timed(night, zone))
        return done


async def move(context: Context, moderator: Visitor, number: int, start: datetime) -> Done:
    """Give a night another time by the server's clocks."""
    server = moderator.server
    async with context.serving(server) as tx:
        others, zone = await nights.to_come(tx, server), (await servers.settings(tx, server)).zone
        if number not in others:
            raise _no_such_night(number)
        night = replace(others.pop(number), wall_time=start)
        _check_notice(start, zone, context.now())
        _check_room(night, others)
        await nights.save(tx, _timed(night, zone))
        return await action_log.record(
            context, tx, moderator, ActionKind.SCHEDULE, _details(night, zone)
        )


async def cancel(context: Context, moderator: Visitor, number: int) -> Done:
    """A lobby that has opened is an ordinary table, and stays."""
    server = moderator.server
    async with context.serving(server) as tx:
        night = (await nights.to_come(tx, server)).get(number)
        if night is None:
            raise _no_such_night(number)
        await nights.save(tx, replace(night, due_at=None))
        zone = (await servers.settings(tx, server)).zone
        return await action_log.record(
            context, tx, moderator, ActionKind.UNSCHEDULE, _details(night, zone)
        )


async def follow_zone(tx: Transaction, server: int, zone: ZoneInfo) -> None:
    """A night at eight stays at eight when the server changes its time zone."""
    for night in (await nights.to_come(tx, server)).values():
        await nights.save(tx, _timed(night, zone))


async def attend(
    context: Context, night: Night, find: Finder, make_thread: Finder | None = None
) -> Sitting | Done | None:
    """Deal with a night that has fallen due: its lobby, the record of its loss, or neither yet.

    The night moves on in the transaction that opens its lobby, so it opens exactly once.
    """
    try:
        try:
            return await _open(context, night, await find(night))
        except (admission.ChannelBusy, Unreadable):
            with suppress(CannotShow):
                if make_thread:
                    return await _open(context, night, await make_thread(night))
            raise
    except ChannelGone:
        return await _miss(context, night, {"cause": "night-channel-gone"}, for_good=True)
    except CannotShow:
        return await _miss(context, night, {"cause": "night-cannot-post"}, retry=True)
    except (admission.ChannelBusy, Unreadable):
        return await _miss(context, night, {"cause": "night-channel-busy"}, retry=True, aloud=True)
    except Refusal as refusal:
        return await _miss(context, night, missed_nights.refused(refusal))


async def _open(context: Context, night: Night, place: Place) -> Sitting | None:
    async with context.database.write(night.server) as tx:
        if not await _is_unchanged(tx, night):
            return None
        zone, now = (await servers.settings(tx, night.server)).zone, context.now()
        starts_at = instant(night.wall_time, zone)
        if now >= starts_at + GIVES_UP_AFTER:
            raise missed_nights.too_late()
        if starts_at < now + LAST_BETS:
            starts_at = now + LOBBY_LIFE
        terms = await house_terms(tx, night.server, PUB_GAME, night.chosen, night=True)
        await nights.save(tx, _next(night, zone, now))
        lobby = await context.contests.of(Landlord).open_unhosted(
            tx, place, replace(terms, starts_at=starts_at)
        )
        await outbox.add(tx, night.server, NightOpened(lobby.number, night.role), now)
        return lobby


async def _miss(
    context: Context,
    night: Night,
    why: dict[str, Any],
    *,
    retry: bool = False,
    for_good: bool = False,
    aloud: bool = False,
) -> Done | None:
    """`aloud` tells the night's own channel: at the first try, and when it is given up."""
    async with context.database.write(night.server) as tx:
        if not await _is_unchanged(tx, night):
            return None
        zone, now = (await servers.settings(tx, night.server)).zone, context.now()
        # The last try comes well before the limit, so that the record names the real cause.
        starts_at = instant(night.wall_time, zone)
        if retry and now + 2 * TRIES_EVERY < starts_at + GIVES_UP_AFTER:
            if aloud and night == _timed(night, zone):
                await outbox.add(tx, night.server, NightHeldUp(night.channel, starts_at), now)
            await nights.save(tx, replace(night, due_at=now + TRIES_EVERY))
            return None
        after = replace(night, due_at=None) if for_good else _next(night, zone, now)
        await nights.save(tx, after)
        details = _details(night, zone) | why | {"goes_on": after.due_at is not None}
        key = f"night:{night.number}:{night.wall_time.isoformat()}"
        action = Action(ActionKind.NIGHT_MISSED, now, details=details)
        done = await action_log.write(tx, night.server, action, key)
        if aloud and night.channel != done.settings.log_channel:
            await action_log.send_copy(tx, night.server, action, night.channel)
        return done


async def _is_unchanged(tx: Transaction, night: Night) -> bool:
    """Another process may have dealt with it since it was read, or a moderator."""
    return (await nights.to_come(tx, night.server)).get(night.number) == night


def _timed(night: Night, zone: ZoneInfo) -> Night:
    return replace(night, due_at=instant(night.wall_time, zone) - OPENS_AHEAD)


def _next(night: Night, zone: ZoneInfo, now: float) -> Night:
    if not night.weekly:
        return replace(night, due_at=None)
    start = night.wall_time + WEEK
    while instant(start, zone) + GIVES_UP_AFTER <= now:
        start += WEEK
    return _timed(replace(night, wall_time=start), zone)


def _no_such_night(number: int) -> Refusal:
    return Refusal(
        msg(
            "Night {night} is not on the schedule. If its lobby has opened, `/admin call-off` "
            "closes it.",
            night=number,
        ),
        code="no-such-night",
    )


def _check_notice(start: datetime, zone: ZoneInfo, now: float) -> None:
    if instant(start, zone) < now + LEAST_NOTICE:
        raise Refusal(
            msg(
                "That time has passed, or nearly: it is {time} "
                "in this server's time zone, `{zone}`. `/night start` opens a night now.",
                time=f"{datetime.fromtimestamp(now, zone):%H:%M}",
                zone=zone_name(zone.key),
            ),
            code="night-in-the-past",
        )


def _check_room(night: Night, others: dict[int, Night]) -> None:
    if len(others) >= NIGHTS_A_SERVER:
        raise Refusal(
            msg(
                "This server has {most} scheduled nights, which is the most. `/night "
                "cancel` makes room.",
                most=NIGHTS_A_SERVER,
            ),
            code="too-many-nights",
        )
    for other in others.values():
        first, second = sorted((night, other), key=lambda each: each.wall_time)
        gap = second.wall_time - first.wall_time
        if other.channel == night.channel and not (gap % WEEK if first.weekly else gap):
            raise Refusal(
                msg("Night {night} is already in this channel at that time.", night=other.number),
                code="night-clashes",
            )


def _details(night: Night, zone: ZoneInfo) -> dict[str, Any]:
    return {
        "night": night.number,
        "channel": night.channel,
        "starts_at": instant(night.wall_time, zone),
        "weekly": night.weekly,
    }
