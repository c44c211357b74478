"""Puts the cogs into a bot."""

from bot.client import PubBot
from bot.tables.timers import TableTimers
from cogs import locales
from cogs.account.me import Me
from cogs.admin.check import Check
from cogs.admin.log_and_export import LogAndExport
from cogs.admin.moderator_actions import ModeratorActions
from cogs.admin.settings import SettingsCommands
from cogs.admin.suspects import Suspects
from cogs.base import PubCog
from cogs.cups.cup import Cups
from cogs.cups.records import CupRecords
from cogs.daily.daily_box import DailyBox
from cogs.economy.fresh_starts import FreshStarts
from cogs.economy.wallet import Wallet
from cogs.help.learning import Learning
from cogs.help.welcome import Welcome
from cogs.kit.presses import Router
from cogs.kit.thread_parents import ThreadParents
from cogs.kit.translator import CatalogueTranslator
from cogs.lifecycle.deletions import DeletionListener
from cogs.lifecycle.interactions import InteractionListener
from cogs.lifecycle.lost_channels import LostChannels
from cogs.lifecycle.retention import Retention
from cogs.nights.night import Nights
from cogs.pools.commands import Pools
from cogs.records.badges import Badges
from cogs.records.box_holder import BoxHolder
from cogs.records.box_news import BoxNews
from cogs.records.end_season import Seasons
from cogs.records.history import History
from cogs.records.leaderboard import Leaderboard
from cogs.records.live_board import LiveBoards
from cogs.records.prize_roles import PrizeRoles
from cogs.records.roll_call import RollCall
from cogs.records.stats import Stats
from cogs.records.verify import Verify
from cogs.shop.commands import Shop
from cogs.table.bets import Bets
from cogs.table.challenges import Challenges
from cogs.table.coaching import Coaching
from cogs.table.lobby_buttons import Lobby
from cogs.table.moves import Moves
from cogs.table.my_games import MyGames
from cogs.table.painter import Painter
from cogs.table.play import Play
from cogs.table.ready import Ready
from cogs.table.reserved_seats import ReservedSeats
from cogs.table.resign import Resign
from cogs.table.returned_bets import ReturnedBets
from cogs.table.slow_games import SlowGames

COGS: tuple[type[PubCog], ...] = (
    Play,
    Lobby,
    Ready,
    Challenges,
    ReservedSeats,
    Moves,
    Resign,
    MyGames,
    SlowGames,
    Bets,
    Coaching,
    DailyBox,
    Learning,
    DeletionListener,
    LostChannels,
    Wallet,
    Shop,
    BoxHolder,
    Me,
    Retention,
    ReturnedBets,
    Leaderboard,
    LiveBoards,
    Stats,
    Badges,
    History,
    Verify,
    SettingsCommands,
    ModeratorActions,
    LogAndExport,
    Check,
    Suspects,
    FreshStarts,
    Seasons,
    PrizeRoles,
    BoxNews,
    RollCall,
    Welcome,
    Nights,
    Pools,
    Cups,
    CupRecords,
)


async def add_cogs(bot: PubBot) -> None:
    await locales.read_all()
    painter, router = Painter(bot), Router()
    timers = TableTimers(bot.landlord, painter, bot.workers, bot.pacer.is_running_short)
    timers.register(bot.clock, bot.redraws)
    bot.context.can_reach = painter.messenger.can_reach
    if locales.available() != (locales.ENGLISH,):
        await bot.tree.set_translator(CatalogueTranslator(bot.tree))
    await bot.add_cog(InteractionListener(bot, router))
    await bot.add_cog(ThreadParents(bot))
    for kind in COGS:
        cog = kind(bot, painter)
        router.add(cog)
        await bot.add_cog(cog)
