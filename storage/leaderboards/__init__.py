"""Leaderboards, ratings and careers: all that is counted from the results.

The transaction that settles a game writes its results and updates every figure, so reading a board
never adds up old results. A player has one line for each board and kind of period, which starts
again when the period does. `pubdice check` recounts it all from the results and the credits, each
result by the formula that rated it at the time.
"""

from storage.leaderboards.boards import Board, Measure
from storage.leaderboards.calendar import Span
from storage.leaderboards.personal import export, forget
from storage.leaderboards.recount import differences, rebuild

__all__ = ["Board", "Measure", "Span", "differences", "export", "forget", "rebuild"]
