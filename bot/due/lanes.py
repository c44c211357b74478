"""Which of the rows that are due go next, so that no crowd of them holds up the rest."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from storage.due import Due

_MOST_SITTING_OUT = 32


class Row(NamedTuple):
    sql_table: str
    server: int
    number: int

    @classmethod
    def of(cls, due: Due) -> "Row":
        return cls(due.rows.sql_table, due.server, due.number)


class Allowance(NamedTuple):
    """In rows."""

    a_tick: int
    at_once: int
    a_server: int
    """At once, from one SQL table."""


AWAITED = Allowance(a_tick=12, at_once=100, a_server=16)
CAN_WAIT = Allowance(a_tick=3, at_once=4, a_server=1)
"""Half of PostgreSQL's writers, and never a long queue at SQLite's one."""


class Lane:
    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self.under_way: set[Row] = set()
        self.sitting_out: frozenset[int] = frozenset()
        """Servers that the next look leaves out, so that it can see past their rows."""

    @property
    def room(self) -> int:
        return min(self._allowance.a_tick, self._allowance.at_once - len(self.under_way))

    def choose(self, free: Sequence[Due]) -> list[Due]:
        """Servers take turns, and each one's rows keep their order."""
        load = Counter(row[:2] for row in self.under_way)
        turns: dict[Row, tuple[int, Due]] = {}
        for due in free:
            row = Row.of(due)
            if row not in turns and load[row[:2]] < self._allowance.a_server:
                turns[row] = load[row[:2]], due
                load[row[:2]] += 1
        return [due for _, due in sorted(turns.values(), key=lambda turn: turn[0])[: self.room]]

    def note_look(self, found: Collection[Due], most: int) -> None:
        """If it was cut short, whoever had several rows in it sits out until the rest have gone."""
        rows = Counter(row[:2] for row in {*map(Row.of, found)})
        crowding = {server for (_, server), count in rows.items() if count > 1}
        goes_on = crowding and len(found) >= most and len(self.sitting_out) < _MOST_SITTING_OUT
        self.sitting_out = self.sitting_out | crowding if goes_on else frozenset()
