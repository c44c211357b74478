"""A game of Shut the Box at one moment: turns, rounds, elimination and play-offs."""

from dataclasses import dataclass, replace
from typing import Self

from rules.games.game import Move, Roll, Tally, Throw, replaced
from rules.games.shut_the_box.box import Box, Tiles, without

ROLL_TWO = Move("roll", (2,))
ROLL_ONE = Move("roll", (1,))


@dataclass(frozen=True)
class Contest:
    rounds: int = 1
    limit: int = 0
    """The total that puts a player out, or 0 for no elimination."""
    playoff: bool = False
    together: bool = False
    shut_wins: bool = False


@dataclass(frozen=True)
class Turn:
    """A seat's box: the turn that it is playing, or else the last that it played."""

    open: Tiles
    roll: Roll = ()
    """Waiting to be used or, once the turn has ended, the roll that ended it."""
    ending: str = ""
    """Empty while it goes on, then `stuck`, `shut` or `timeout`."""


@dataclass(frozen=True)
class ShutTheBox:
    box: Box
    contest: Contest
    first: int
    """Who started this round."""
    playing: frozenset[int]
    waiting: tuple[int, ...]
    """The seats that have yet to finish this round, in order of play."""
    scores: tuple[tuple[int, ...], ...]
    """By seat, then by round, play-offs included."""
    turns: tuple[Turn, ...]
    round: int = 0
    turn: int = 0
    playoff_from: int | None = None
    """The round, from 0, at which a play-off began."""
    on_show: int | None = None
    """Whose ended turn is shown, until the next roll."""
    cut_short: bool = False
    """A shut box won the game before everyone had played this round."""

    @classmethod
    def begin(cls, box: Box, contest: Contest, players: int, first: int) -> Self:
        seats = frozenset(range(players))
        fresh = (Turn(box.at_start),) * players
        return cls(box, contest, first, seats, (), ((),) * players, fresh)._seat_round()

    @property
    def due(self) -> frozenset[int]:
        return frozenset(self.waiting if self.contest.together else self.waiting[:1])

    def current(self, seat: int) -> Turn:
        """The box that a waiting seat has before it."""
        turn = self.turns[seat]
        return Turn(self.box.at_start) if turn.ending else turn

    def total(self, seat: int) -> int:
        """Without any play-off."""
        return sum(self.scores[seat][: self.playoff_from])

    def counted(self, seat: int, rounds: int | None = None) -> int:
        """The total that places a seat, over so many rounds. A winning shut box wipes it clean."""
        scores = self.scores[seat][:rounds]
        return sum(scores[scores.index(0) :] if self.contest.shut_wins and 0 in scores else scores)

    def beats_any_total(self, seat: int) -> bool:
        return self.contest.shut_wins and 0 in self.scores[seat]

    @property
    def won_by_shutting(self) -> bool:
        ended = self.contest.shut_wins and not self.waiting
        return ended and all(self.scores[seat][-1:] == (0,) for seat in self.playing)

    def moves(self, seat: int) -> tuple[Move, ...]:
        turn = self.current(seat)
        if turn.roll:
            return tuple(Move("shut", tiles) for tiles in self.box.closings(turn.open, turn.roll))
        return (ROLL_TWO, ROLL_ONE) if self.box.allows_one_die(turn.open) else (ROLL_TWO,)

    def play(self, seat: int, move: Move, throw: Throw) -> Self:
        turn = self.current(seat)
        if move.throws:
            roll = throw(seat, move.numbers[0])
            turn = Turn(turn.open, roll, "" if self.box.closings(turn.open, roll) else "stuck")
        elif left := without(turn.open, move.numbers):
            turn = Turn(left)
        else:
            turn = Turn((), turn.roll, "shut")
        if turn.ending == "shut" and self.contest.shut_wins and not self.contest.together:
            ended = self._end_turn(seat, turn)
            winner = frozenset({seat})
            return replace(ended, playing=winner, waiting=(), cut_short=bool(ended.waiting))
        if turn.ending:
            return self._end_turn(seat, turn)._judge_round()
        return replace(self, turns=replaced(self.turns, seat, turn), on_show=None)

    def time_out(self, seats: frozenset[int]) -> Self:
        position = self
        for seat in sorted(seats):
            position = position._end_turn(seat, replace(self.current(seat), ending="timeout"))
        return position._judge_round()

    def leave(self, seats: frozenset[int]) -> Self:
        playing = self.playing - seats
        if len(playing) == 1:
            return replace(self, playing=playing, waiting=())
        waiting = tuple(seat for seat in self.waiting if seat in playing)
        turn = self.turn + bool(seats & self.due and not self.contest.together)
        return replace(self, playing=playing, waiting=waiting, turn=turn)._judge_round()

    def standing(self, seat: int) -> tuple[float, ...]:
        # A round that some never played cannot place the others.
        rounds = self.round if self.cut_short else None
        played = len(self.scores[seat][:rounds])
        return seat not in self.playing, -played, self.counted(seat, rounds)

    def tally(self, seat: int) -> Tally:
        scores = self.scores[seat]
        return Tally(sum(scores), len(scores), boxes_shut=scores.count(0))

    def _end_turn(self, seat: int, turn: Turn) -> Self:
        return replace(
            self,
            waiting=tuple(other for other in self.waiting if other != seat),
            scores=replaced(self.scores, seat, (*self.scores[seat], self.box.score(turn.open))),
            turns=replaced(self.turns, seat, turn),
            turn=self.turn + (not self.contest.together),
            on_show=seat,
        )

    def _judge_round(self) -> Self:
        if self.waiting:
            return self
        totals = {seat: self.counted(seat) for seat in self.playing}
        limit, played = self.contest.limit, self.round + 1
        still_in = frozenset(seat for seat in totals if not limit or totals[seat] < limit)
        rivals_left = not limit or len(still_in) > 1
        shut = self.contest.shut_wins and any(self.scores[seat][-1] == 0 for seat in totals)
        if self.playoff_from is None and played < self.contest.rounds and rivals_left and not shut:
            return replace(self, playing=still_in, round=played)._seat_round()
        lowest = frozenset(seat for seat in totals if totals[seat] == min(totals.values()))
        if len(lowest) == 1 or not self.contest.playoff:
            return replace(self, playing=lowest)
        playoff_from = self.playoff_from or played
        return replace(self, playing=lowest, round=played, playoff_from=playoff_from)._seat_round()

    def _seat_round(self) -> Self:
        seats = len(self.scores)
        if self.round:
            # The start passes to the next seat that is still playing.
            opener = min(self.playing, key=lambda seat: (seat - self.first - 1) % seats)
        else:
            opener = self.first
        waiting = tuple(sorted(self.playing, key=lambda seat: (seat - opener) % seats))
        return replace(self, first=opener, waiting=waiting, turn=self.turn + self.contest.together)
