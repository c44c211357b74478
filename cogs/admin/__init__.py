"""What moderators do."""

from cogs.admin.books import Books
from cogs.admin.check import Check
from cogs.admin.discipline import Discipline
from cogs.admin.night import Nights
from cogs.admin.season import Seasons
from cogs.admin.settings import Settings
from cogs.admin.welcome import Welcome
from cogs.base import PubCog

COGS: tuple[type[PubCog], ...] = (Settings, Discipline, Books, Check, Seasons, Welcome, Nights)
