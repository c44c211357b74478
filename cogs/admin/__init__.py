"""What moderators do."""

from cogs.base import PubCog
from cogs.night import Night

COGS: tuple[type[PubCog], ...] = (Night,)
