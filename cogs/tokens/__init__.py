"""A player's tokens and own data."""

from cogs.base import PubCog

COGS: tuple[type[PubCog], ...] = ()
