"""Puts the cogs into a bot."""

from bot.client import PubBot
from bot.table_timers import TableTimers
from cogs import admin, locales, records, tokens
from cogs.base import PubCog
from cogs.bets import Bets
from cogs.coaching import Coaching
from cogs.kit.presses import Router
from cogs.kit.translator import CatalogueTranslator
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
    TableTimers(bot.landlord, painter, bot.thinker).register(bot.clock, bot.redraws)
    bot.landlord.can_reach = painter.messenger.can_reach
    if locales.available() != (locales.ENGLISH,):
        await bot.tree.set_translator(CatalogueTranslator())
    await bot.add_cog(Reception(bot, router))
    for kind in COGS:
        cog = kind(bot, painter)
        router.add(cog)
        await bot.add_cog(cog)
