"""A table as it stands in a channel: all that is needed to run it and to draw it."""

from dataclasses import dataclass

from rules.table import Table
from storage.contests.rows import Stored
from storage.leaderboards.result import Result
from storage.trophies.badges.rows import Earned


@dataclass(frozen=True, kw_only=True)
class Sitting(Stored[Table]):
    rematch: int | None = None
    alone: bool = False
    """Whether it stands where no other person can join."""
    earlier_tonight: tuple[Table, ...] = ()
    """For a pub night that has settled: the games before it."""
    results: tuple[Result, ...] = ()
    """For a table that has settled: how it was counted."""
    new_badges: tuple[Earned, ...] = ()
    par: float | None = None
    earlier_best: int | None = None
    """With `par`, for a solo game that is over. `bot.table.yardsticks` adds them."""

    @property
    def table(self) -> Table:
        return self.state
