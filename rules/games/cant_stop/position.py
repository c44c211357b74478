"""A game of Can't Stop at one moment."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from rules.games.cant_stop.mountain import (
    AT_THE_FOOT,
    COLUMNS,
    RUNNERS,
    Climb,
    Heights,
    Mountain,
    chance_of_any,
    climbs,
)
from rules.games.game import Move, Roll, Tally, Throw, replaced

ROLL = Move("roll", (4,))
STOP = Move("stop")

Runners = tuple[tuple[int, int], ...]
"""Each runner's column and height, by column."""


@dataclass(frozen=True)
class Ending:
    """How the last turn ended."""

    seat: int
    how: str
    """`bust`, `stop` or `timeout`."""
    roll: Roll
    """The roll that was a bust. There is none if time ran out where stopping was not allowed."""
    runners: Runners
    steps: int
    """Lost by a bust, and otherwise kept."""


@dataclass(frozen=True)
class CantStop:
    mountain: Mountain
    playing: frozenset[int]
    seat: int | None
    """Who is climbing, or None when the game is over."""
    markers: tuple[Heights, ...]
    tallies: tuple[Tally, ...]
    runners: Runners = ()
    roll: Roll = ()
    closed: frozenset[int] = frozenset()
    """Closed for everyone, under `claims: all`."""
    turn: int = 0
    last: Ending | None = None
    """Shown until the next roll."""

    @classmethod
    def begin(cls, mountain: Mountain, players: int, first: int) -> Self:
        seats = frozenset(range(players))
        return cls(mountain, seats, first, (AT_THE_FOOT,) * players, (Tally(0, 0),) * players)

    @property
    def due(self) -> frozenset[int]:
        return frozenset() if self.seat is None else frozenset({self.seat})

    @property
    def how_last_ended(self) -> str:
        """Nobody who plays alone has a timer: they resigned, which keeps steps as a stop does."""
        how = self.last.how if self.last else ""
        return "stop" if how == "timeout" and len(self.markers) == 1 else how

    def conquered(self, seat: int) -> tuple[int, ...]:
        tops = self.mountain.tops
        return tuple(column for column in COLUMNS if self.markers[seat][column] == tops[column])

    def just_conquered(self, seat: int) -> tuple[int, ...]:
        if not self.last or self.last.seat != seat or self.last.how == "bust":
            return ()
        return tuple(column for column, at in self.last.runners if at == self.mountain.tops[column])

    def reached(self, seat: int) -> Heights:
        """Where the climber's markers would stand after stopping."""
        heights = list(self.markers[seat])
        for column, at in self.runners:
            heights[column] = at
        return tuple(heights)

    def at_risk(self, seat: int) -> int:
        return sum(at - self.markers[seat][column] for column, at in self.runners)

    def room(self, seat: int) -> dict[int, int]:
        """The steps that the climber has left in each column, without any to be jumped."""
        tops, reached = self.mountain.tops, self.reached(seat)
        room = {c: 0 if c in self.closed else tops[c] - reached[c] for c in COLUMNS}
        if self.mountain.squares != "jump":
            return room
        above = self.mountain.room_above
        return {c: room[c] and above(self.markers, seat, c, reached[c]) for c in COLUMNS}

    def held_in(self, seat: int) -> tuple[int, ...]:
        """The columns where a runner on a rival's marker forbids the climber to stop."""
        if self.mountain.squares != "forced":
            return ()
        taken = self.mountain.taken
        return tuple(c for c, at in self.runners if at in taken(self.markers, seat, c))

    def bust_chance(self, seat: int) -> Fraction:
        room = self.room(seat)
        usable = dict(self.runners) if len(self.runners) == RUNNERS else COLUMNS
        return 1 - chance_of_any(frozenset(column for column in usable if room[column]))

    def moves(self, seat: int) -> tuple[Move, ...]:
        if self.roll:
            return tuple(Move("climb", climb) for climb in self._climbs(seat, self.roll))
        return (ROLL, STOP) if self.runners and not self.held_in(seat) else (ROLL,)

    def play(self, seat: int, move: Move, throw: Throw) -> Self:
        if move == STOP:
            return self._keep_progress(seat, "stop")
        if move != ROLL:
            return self._climb(seat, move.numbers)
        roll = throw(seat, 4)
        if self._climbs(seat, roll):
            return replace(self, roll=roll, last=None)
        return self._end_turn(Ending(seat, "bust", roll, self.runners, self.at_risk(seat)))

    def time_out(self, seats: frozenset[int]) -> Self:
        (seat,) = seats
        climbed = self._climb(seat, self._climbs(seat, self.roll)[0]) if self.roll else self
        if climbed.held_in(seat):
            return self._end_turn(Ending(seat, "bust", (), climbed.runners, climbed.at_risk(seat)))
        return climbed._keep_progress(seat, "timeout")

    def leave(self, seats: frozenset[int]) -> Self:
        markers = tuple(AT_THE_FOOT if n in seats else own for n, own in enumerate(self.markers))
        after = replace(self, playing=self.playing - seats, markers=markers)
        if self.last and self.last.seat in seats:
            after = replace(after, last=None)
        if len(after.playing) == 1:
            return replace(after, seat=None, runners=(), roll=())
        return after._pass_dice(self.seat) if self.seat in seats else after

    def standing(self, seat: int) -> tuple[float, ...]:
        tops = self.mountain.tops
        shares = sorted(Fraction(self.markers[seat][column], tops[column]) for column in COLUMNS)
        return -len(self.conquered(seat)), -float(sum(shares[-self.mountain.to_win :]))

    def tally(self, seat: int) -> Tally:
        return self.tallies[seat]

    def _climbs(self, seat: int, roll: Roll) -> tuple[Climb, ...]:
        return climbs(roll, self.room(seat), frozenset(dict(self.runners)))

    def _climb(self, seat: int, climb: Climb) -> Self:
        runners, jumps = dict(self.runners), self.mountain.squares == "jump"
        for column in climb:
            step = runners.get(column, self.markers[seat][column]) + 1
            while jumps and step in self.mountain.taken(self.markers, seat, column):
                step += 1
            runners[column] = step
        return replace(self, runners=tuple(sorted(runners.items())), roll=())

    def _keep_progress(self, seat: int, how: str) -> Self:
        after = replace(self, markers=replaced(self.markers, seat, self.reached(seat)))
        if self.mountain.claims == "all":
            won = after.conquered(seat)
            markers = tuple(
                tuple(0 if column in won and n != seat else at for column, at in enumerate(own))
                for n, own in enumerate(after.markers)
            )
            after = replace(after, markers=markers, closed=self.closed.union(won))
        after = after._end_turn(Ending(seat, how, (), self.runners, self.at_risk(seat)))
        has_won = len(after.conquered(seat)) >= self.mountain.to_win
        return replace(after, seat=None) if has_won else after

    def _end_turn(self, ending: Ending) -> Self:
        so_far, bust = self.tallies[ending.seat], ending.how == "bust"
        kept = 0 if bust else ending.steps
        tally = Tally(so_far.score + kept, so_far.turns + 1, busts=so_far.busts + bust)
        after = replace(self, tallies=replaced(self.tallies, ending.seat, tally), last=ending)
        return after._pass_dice(ending.seat)

    def _pass_dice(self, seat: int) -> Self:
        following = min(self.playing, key=lambda other: (other - seat - 1) % len(self.markers))
        return replace(self, seat=following, runners=(), roll=(), turn=self.turn + 1)
