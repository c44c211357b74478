"""1.0's clock, which kept time for tables alone. `bot.due.clock` now does the work."""

from bot.due import clock
from bot.due.clock import ROWS_A_TICK as TABLES_A_TICK
from bot.due.clock import ROWS_AT_ONCE as TABLES_AT_ONCE
from bot.due.clock import TICK, Chore, log
from bot.due.heartbeat import HEARTBEAT
from bot.due.retries import LONGEST_RETRY
from bot.due.retries import MOST_FAILURES as MOST_FAILED_REDRAWS
from bot.redraws import Redraws
from bot.tables.landlord import Landlord
from bot.tables.timers import MOST_FAULTS, Display, TableTimers
from bot.tables.workers import Workers
from compat.adapters.display import ShownLog

__all__ = [
    "HEARTBEAT",
    "LONGEST_RETRY",
    "MOST_FAILED_REDRAWS",
    "MOST_FAULTS",
    "TABLES_AT_ONCE",
    "TABLES_A_TICK",
    "TICK",
    "Chore",
    "Clock",
    "Key",
    "log",
]

Key = tuple[int, int]


class Clock(clock.Clock):
    def __init__(
        self, landlord: Landlord, display: Display, shown: ShownLog, thinker: Workers
    ) -> None:
        super().__init__(landlord.database, landlord.now)
        redraws = shown._redraws = Redraws(landlord.database, landlord.now, self)
        self.before_each_tick.append(shown.save)
        TableTimers(landlord, display, thinker).register(self, redraws)
