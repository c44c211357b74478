"""A match of Canoga at one moment."""

from dataclasses import dataclass, replace
from typing import Self

from rules.games.canoga.boxes import BOX, Boxes
from rules.games.game import Move, Roll, Tally, Throw
from rules.games.shut_the_box.box import Tiles


def rival_of(seat: int) -> int:
    return 1 - seat


@dataclass(frozen=True)
class Limits:
    games_to_win: int
    most_turns: int
    """In one game, counting both players' turns."""


@dataclass(frozen=True)
class Turn:
    """What the player with the dice has done so far."""

    seat: int
    shut: Tiles = ()
    reopened: Tiles = ()
    stuck_on: Roll = ()
    """The roll that ended it."""


@dataclass(frozen=True)
class Ending:
    """How one game of the match ended."""

    winner: int
    how: str
    """`shut`, `reopened`, `turns` or `timeout`."""
    open: tuple[Tiles, ...]
    roll: Roll


@dataclass(frozen=True)
class Canoga:
    limits: Limits
    opener: int
    """Who had the first turn of this game."""
    seat: int
    open: tuple[Tiles, ...] = (BOX.all_open, BOX.all_open)
    """By seat."""
    roll: Roll = ()
    """Waiting to be used."""
    latest: Turn | None = None
    """The turn in which the dice were last rolled, or None before this game's first roll."""
    turns_played: int = 0
    """In this game."""
    games: tuple[Ending, ...] = ()
    playing: frozenset[int] = frozenset({0, 1})
    turn: int = 0

    @property
    def due(self) -> frozenset[int]:
        return frozenset({self.seat}) if len(self.playing) == 2 else frozenset()

    @property
    def boxes(self) -> Boxes:
        return Boxes(self.open[self.seat], self.open[rival_of(self.seat)])

    @property
    def turns_left(self) -> int:
        """In this game, counting the present one."""
        return self.limits.most_turns - self.turns_played

    def won(self, seat: int) -> int:
        return sum(game.winner == seat for game in self.games)

    def moves(self, seat: int) -> tuple[Move, ...]:
        return self.boxes.uses(self.roll) if self.roll else self.boxes.throws()

    def play(self, seat: int, move: Move, throw: Throw) -> Self:
        so_far = self.latest if self.latest and self.latest.seat == seat else Turn(seat)
        if move.throws:
            return self._rolled(throw(seat, move.numbers[0]), so_far)
        after = self.boxes.after(move)
        open_tiles = tuple(after.turned if seat else after)
        if self.boxes.won_by(move):
            how = "shut" if move.verb == "shut" else "reopened"
            return self._end_game(Ending(seat, how, open_tiles, self.roll))
        if move.verb == "shut":
            so_far = replace(so_far, shut=tuple(sorted(so_far.shut + move.numbers)))
        else:
            so_far = replace(so_far, reopened=tuple(sorted(so_far.reopened + move.numbers)))
        return replace(self, open=open_tiles, roll=(), latest=so_far)

    def time_out(self, seats: frozenset[int]) -> Self:
        return self._end_game(Ending(rival_of(self.seat), "timeout", self.open, self.roll))

    def leave(self, seats: frozenset[int]) -> Self:
        return replace(self, playing=self.playing - seats)

    def standing(self, seat: int) -> tuple[float, ...]:
        return seat not in self.playing, -self.won(seat)

    def tally(self, seat: int) -> Tally:
        shut = sum(game.winner == seat and game.how == "shut" for game in self.games)
        return Tally(self.won(seat), len(self.games), boxes_shut=shut)

    def _rolled(self, roll: Roll, so_far: Turn) -> Self:
        if self.boxes.uses(roll):
            return replace(self, roll=roll, latest=so_far)
        if self.turns_left <= 1:
            winner = min((0, 1), key=lambda seat: (sum(self.open[seat]), seat != self.opener))
            return self._end_game(Ending(winner, "turns", self.open, roll))
        return replace(
            self,
            seat=rival_of(self.seat),
            latest=replace(so_far, stuck_on=roll),
            turns_played=self.turns_played + 1,
            turn=self.turn + 1,
        )

    def _end_game(self, ending: Ending) -> Self:
        opener, games = rival_of(self.opener), (*self.games, ending)
        after = type(self)(self.limits, opener, opener, games=games, turn=self.turn + 1)
        decided = after.won(ending.winner) >= self.limits.games_to_win
        return replace(after, playing=frozenset({ending.winner})) if decided else after
