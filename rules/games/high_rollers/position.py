"""A match of High Rollers at one moment."""

from dataclasses import dataclass, replace
from typing import Self

from rules.games.game import Move, Roll, Tally, Throw, replaced
from rules.games.shut_the_box.box import Box, Tiles, without

BOX = Box(tiles=9, closing="any", one_die="never")
GAMES_TO_WIN = 2
ONLY_THE_ONE: Tiles = (1,)

ROLL = Move("roll", (2,))
PASS = Move("pass")


def rival_of(seat: int) -> int:
    return 1 - seat


def is_double(roll: Roll) -> bool:
    return roll[0] == roll[1]


@dataclass(frozen=True)
class Ending:
    """How one game of the match ended."""

    winner: int
    how: str
    """`shut`, `stuck`, `only-the-one` or `timeout`."""
    open: Tiles
    roll: Roll


@dataclass(frozen=True)
class HighRollers:
    opener: int
    """Who had control first in this game. It alternates, so an absent player never opens twice."""
    control: int
    seat: int
    """Who is due: the player in control, unless they have passed the dice."""
    open: Tiles = BOX.all_open
    roll: Roll = ()
    """Waiting to be used."""
    insured: Roll = ()
    """The roll that has just cost a marker."""
    markers: tuple[int, ...] = (0, 0)
    games: tuple[Ending, ...] = ()
    playing: frozenset[int] = frozenset({0, 1})
    turn: int = 0

    @property
    def due(self) -> frozenset[int]:
        return frozenset({self.seat}) if len(self.playing) == 2 else frozenset()

    @property
    def may_pass(self) -> bool:
        return self.seat == self.control and not self.roll and not self.insured

    def won(self, seat: int) -> int:
        return sum(game.winner == seat for game in self.games)

    def moves(self, seat: int) -> tuple[Move, ...]:
        if self.roll:
            return tuple(Move("shut", tiles) for tiles in BOX.closings(self.open, self.roll))
        return (ROLL, PASS) if self.may_pass else (ROLL,)

    def play(self, seat: int, move: Move, throw: Throw) -> Self:
        return self._rolled(throw(seat, 2)) if move.throws else self.decided(move)

    def decided(self, move: Move) -> Self:
        """After a move that throws no dice."""
        if move == PASS:
            return replace(self, seat=rival_of(self.seat), turn=self.turn + 1)
        left, following = without(self.open, move.numbers), rival_of(self.control)
        if not left:
            return self._end_game(Ending(self.seat, "shut", left, self.roll))
        if left == ONLY_THE_ONE:
            return self._end_game(Ending(following, "only-the-one", left, self.roll))
        return replace(
            self, open=left, roll=(), control=following, seat=following, turn=self.turn + 1
        )

    def time_out(self, seats: frozenset[int]) -> Self:
        return self._end_game(Ending(rival_of(self.seat), "timeout", self.open, self.roll))

    def leave(self, seats: frozenset[int]) -> Self:
        return replace(self, playing=self.playing - seats)

    def standing(self, seat: int) -> tuple[float, ...]:
        return seat not in self.playing, -self.won(seat)

    def tally(self, seat: int) -> Tally:
        shut = sum(game.winner == seat and game.how == "shut" for game in self.games)
        return Tally(self.won(seat), len(self.games), boxes_shut=shut)

    def _rolled(self, roll: Roll) -> Self:
        usable = bool(BOX.closings(self.open, roll))
        held = self.markers[self.seat] + is_double(roll) - (not usable)
        if held < 0:
            return self._end_game(Ending(rival_of(self.seat), "stuck", self.open, roll))
        return replace(
            self,
            markers=replaced(self.markers, self.seat, held),
            roll=roll if usable else (),
            insured=() if usable else roll,
        )

    def _end_game(self, ending: Ending) -> Self:
        opener = rival_of(self.opener)
        after = type(self)(opener, opener, opener, games=(*self.games, ending), turn=self.turn + 1)
        decided = after.won(ending.winner) == GAMES_TO_WIN
        return replace(after, playing=frozenset({ending.winner})) if decided else after
