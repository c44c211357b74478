"""A player's tokens and own data."""

from cogs.base import PubCog
from cogs.tokens.box import Box
from cogs.tokens.me import Me
from cogs.tokens.retention import Retention
from cogs.tokens.returned_bets import ReturnedBets
from cogs.tokens.wallet import Wallet

COGS: tuple[type[PubCog], ...] = (Wallet, Box, Me, Retention, ReturnedBets)
