"""Finds out who has left a server. Without the members intent, the bot must ask after each."""

import logging
from collections.abc import Awaitable, Callable, Sequence

from bot.client.undelivered import UNDELIVERED
from bot.pubbot import PubBot
from storage import players, seasons
from storage.database import Transaction
from storage.leaderboards import hiding, roll_calls

log = logging.getLogger(__name__)

MOST_ASKED = 60
"""In one roll call."""
_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013

Who = Callable[[Transaction, int, float], Awaitable[Sequence[int]]]
"""Takes a server and the time, and gives players' numbers, those who matter most first."""


async def attend(bot: PubBot, server: int, _: int) -> None:
    """The next is set first, so that no fault can make the clock ask again and again."""
    async with bot.database.write(server) as tx:
        await roll_calls.set_next(tx, server, bot.now() + roll_calls.WHEN_QUIET)
    await call(bot, server, roll_calls.prominent)


async def before_crowning(bot: PubBot, server: int) -> bool:
    return await call(bot, server, seasons.contenders)


async def call(bot: PubBot, server: int, who: Who) -> bool:
    """Hide those who have left, and ask after whoever takes their places.

    False if Discord failed to answer, which hides nobody.
    """
    asked: set[int] = set()
    # Where only its commands are installed, the bot cannot look members up.
    guild, anybody_left = bot.get_guild(server), True
    while guild and anybody_left:
        anybody_left = False
        async with bot.database.read() as tx:
            wanted = [n for n in await who(tx, server, bot.now()) if n not in asked]
            wanted = wanted[: MOST_ASKED - len(asked)]
            people = await players.numbered(tx, server, wanted)
        asked.update(wanted)
        for user in filter(None, (people[number].user_id for number in wanted)):
            try:
                await guild.fetch_member(user)
            except UNDELIVERED as error:
                if getattr(error, "code", None) not in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
                    log.warning("No roll call in server %d: %s", server, type(error).__name__)
                    return False
                async with bot.database.write(server) as tx:
                    await hiding.note_departed(tx, server, user, bot.now())
                anybody_left = True
    return True
