"""Leaderboards, statistics, history and proofs."""

from cogs.base import PubCog
from cogs.records.history import History
from cogs.records.leaderboard import Leaderboard
from cogs.records.stats import Stats
from cogs.records.verify import Verify

COGS: tuple[type[PubCog], ...] = (Leaderboard, Stats, History, Verify)
