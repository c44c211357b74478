"""A player's tokens and own data."""

from cogs.base import PubCog
from cogs.tokens.wallet import Wallet

COGS: tuple[type[PubCog], ...] = (Wallet,)
