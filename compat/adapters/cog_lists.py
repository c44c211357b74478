"""The lists of cogs that three packages held in 1.0. `cogs.setup.COGS` now lists them all."""

from cogs.account.me import Me
from cogs.admin.check import Check
from cogs.admin.log_and_export import LogAndExport
from cogs.admin.moderator_actions import ModeratorActions
from cogs.admin.settings import SettingsCommands
from cogs.base import PubCog
from cogs.economy.wallet import Wallet
from cogs.help.welcome import Welcome
from cogs.lifecycle.retention import Retention
from cogs.nights.night import Nights
from cogs.records.box_holder import BoxHolder
from cogs.records.end_season import Seasons
from cogs.records.history import History
from cogs.records.leaderboard import Leaderboard
from cogs.records.stats import Stats
from cogs.records.verify import Verify

ADMIN: tuple[type[PubCog], ...] = (
    SettingsCommands,
    ModeratorActions,
    LogAndExport,
    Check,
    Seasons,
    Welcome,
    Nights,
)
RECORDS: tuple[type[PubCog], ...] = (Leaderboard, Stats, History, Verify)
TOKENS: tuple[type[PubCog], ...] = (Wallet, BoxHolder, Me, Retention)
