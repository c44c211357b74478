"""Leaderboards, statistics, history and proofs."""

from cogs.base import PubCog

COGS: tuple[type[PubCog], ...] = ()
