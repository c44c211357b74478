"""Puts the cogs into a bot."""

from bot.client import PubBot
from bot.clock import Clock
from cogs import admin, records, tokens
from cogs.base import PubCog
from cogs.bets import Bets
from cogs.coaching import Coaching
from cogs.kit.presses import Router
from cogs.learning import Learning
from cogs.lobby import Lobby
from cogs.play import Play
from cogs.reception import Reception
from cogs.seat import Seat
from cogs.table.painter import Painter
from cogs.upkeep import Upkeep

COGS: tuple[type[PubCog], ...] = (
    Play,
    Lobby,
    Seat,
    Bets,
    Coaching,
    Learning,
    Upkeep,
    *tokens.COGS,
    *records.COGS,
    *admin.COGS,
)


async def furnish(bot: PubBot) -> None:
    painter, router = Painter(bot), Router()
    bot.clock = Clock(bot.landlord, painter, bot.shown, bot.thinker)
    await bot.add_cog(Reception(bot, router))
    for kind in COGS:
        cog = kind(bot, painter)
        router.add(cog)
        await bot.add_cog(cog)
