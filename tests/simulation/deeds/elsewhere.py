"""What players and moderators do away from the buttons of a table."""

from datetime import UTC, datetime
from functools import partial

from bot.admin import moderator_actions, server_settings
from bot.admin.moderator_actions import Member, Which
from bot.client.undelivered import CannotShow, ChannelGone
from bot.me import personal_data
from bot.nights import schedule
from bot.visitor import Place
from bot.wallets import requests
from rules.games import GAMES
from rules.table.terms import PUB_GAME
from storage import nights, seasons
from storage.servers import SETTINGS
from storage.table.sitting import Sitting
from tests.due_nights import due_nights
from tests.simulation.deeds.playing import (
    amount,
    some_table,
    terms_typed,
    user_of,
    visitor,
    visitor_anywhere,
)

ZONES = ("UTC", "UTC", "UTC", "Europe/London", "Pacific/Kiritimati", "America/Adak")


def _once(function, *args, **kwargs):
    deed = partial(function, *args, **kwargs)
    deed.counts_once = True
    return deed


def _member(pub, user=None):
    return Member(user or pub.rng.choice(pub.users), "Somebody")


def claim_daily(pub):
    return _once(requests.claim_daily, pub.context, visitor_anywhere(pub))


def give(pub):
    return _once(requests.give, pub.context, visitor(pub), *_member(pub), amount(pub.rng))


def erase(pub):
    return _once(personal_data.erase, pub.context, visitor_anywhere(pub))


def grant_or_take(pub):
    function = pub.rng.choice(
        (moderator_actions.grant, moderator_actions.grant, moderator_actions.take)
    )
    return _once(function, pub.context, visitor(pub), _member(pub), amount(pub.rng), "Because")


def bar(pub):
    """Most bars are soon lifted, or nobody would be left to play."""
    barred = pub.rng.random() < 0.1
    return _once(
        moderator_actions.set_barred, pub.context, visitor(pub), _member(pub), barred=barred
    )


def call_off(pub):
    if found := some_table(pub, chats=False):
        server, _, table = found
        return _once(
            moderator_actions.call_off, pub.context, visitor(pub, server), Which(table.number)
        )
    return None


def remove(pub):
    if (found := some_table(pub, chats=False)) and found[2].people:
        server, channel, table = found
        member = _member(pub, user_of(pub, server, pub.rng.choice(table.people)))
        which = Which(channel=channel)
        return _once(moderator_actions.remove, pub.context, visitor(pub, server), member, which)
    return None


def change_settings(pub):
    rng, moderator = pub.rng, visitor(pub)
    amounts = [name for name, each in SETTINGS.items() if isinstance(each.takes, range)]
    typed = {
        rng.choice(amounts).replace("_", "-"): rng.choice((0, 20, 500, 500, 1_000_000)),
        "wagers": rng.random() < 0.85,
        "time-zone": rng.choice(ZONES),
    }
    only_here = rng.random() < 0.1
    typed |= {"allow-channel": moderator.place.channel} if only_here else {"any-channel": True}
    return partial(server_settings.change, pub.context, moderator, typed)


def set_house_rules(pub):
    game = pub.rng.choice(list(GAMES))
    typed = terms_typed(pub.rng, game, night=False)
    return partial(
        server_settings.set_house_rules, pub.context, visitor(pub), GAMES[game], typed, clear=True
    )


def end_season(pub):
    server = visitor(pub).server

    async def deed():
        async with pub.context.serving(server) as tx:
            await seasons.end(tx, server, pub.now)

    return _once(deed)


def book_a_night(pub):
    start = datetime.fromtimestamp(pub.now + pub.rng.choice((60, 240, 240, 3_000)), UTC)
    booking = schedule.Booking(f"{start:%Y-%m-%d}", f"{start:%H:%M}", pub.rng.random() < 0.2)
    typed = terms_typed(pub.rng, PUB_GAME, night=True)
    return _once(schedule.book, pub.context, visitor(pub), booking, typed)


def cancel_a_night(pub):
    moderator = visitor(pub)

    async def deed():
        async with pub.database.read() as tx:
            booked = await nights.to_come(tx, moderator.server)
        await schedule.cancel(pub.context, moderator, min(booked, default=0))

    return deed


async def open_lobbies(pub, shards):
    async def find(night):
        await pub.turnstile.pause()
        if night.channel in pub.deleted:
            raise ChannelGone
        if night.channel in pub.forbidden:
            raise CannotShow
        return Place(night.server, night.channel)

    for night in await due_nights(pub.database, shards, pub.now):
        if isinstance(lobby := await schedule.attend(pub.context, night, find), Sitting):
            await pub.display.answer(lobby)


WEIGHTS = {
    claim_daily: 6,
    give: 6,
    erase: 2,
    grant_or_take: 4,
    bar: 4,
    call_off: 1,
    remove: 2,
    change_settings: 3,
    set_house_rules: 1,
    end_season: 1,
    book_a_night: 2,
    cancel_a_night: 0.5,
}
