"""Leaderboards, ratings and careers: all that is counted from the results."""

from storage.standings.boards import Board, Measure
from storage.standings.calendar import Span
from storage.standings.personal import export, forget
from storage.standings.recount import differences, rebuild

__all__ = ["Board", "Measure", "Span", "differences", "export", "forget", "rebuild"]
