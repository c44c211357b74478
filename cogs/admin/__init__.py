"""What moderators do."""

from cogs.base import PubCog

COGS: tuple[type[PubCog], ...] = ()
