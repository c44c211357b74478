"""Leaderboards, statistics, history and proofs."""

from cogs.base import PubCog
from cogs.records.leaderboard import Leaderboard

COGS: tuple[type[PubCog], ...] = (Leaderboard,)
