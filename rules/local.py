"""Games for a program to play, with no lobby, stakes or clock: docs/developers/programming.md."""

import hashlib
from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import Any, NamedTuple

from rules.dice import DerivedDice
from rules.games import GAMES
from rules.games.coach import Advice, Level, Review, coach_of
from rules.games.game import Game, Move, Position, Setting
from rules.games.match import Match, Moved, Step, advance
from rules.games.options import Chosen, Value, check_each
from rules.record import Record, record_of
from rules.refusal import Refusal
from rules.table import Terms, actions, apply, open_table
from rules.table.terms import PACE
from rules.text.messages import msg
from rules.text.words import quoted

Seed = int | str | bytes
Strategy = Callable[[Any, int], Move]
"""Takes the game's own kind of position and the seat that is due, and gives a legal move."""


class LocalGame:
    """One game, from its first move to its record. The same seed gives the same dice.

    People have the first seats, from 0, and `computers` have the rest.
    """

    def __init__(
        self,
        game: str,
        people: int = 2,
        *,
        computers: Sequence[Level | str] = (),
        options: Chosen | None = None,
        seed: Seed = 0,
    ) -> None:
        self._game, self._dice = _game_called(game, options or {}), _dice_from(seed)
        if people < 1:
            raise Refusal(msg("A game needs at least one person."), code="nobody-playing")
        self._lapses = Random(self._dice.commitment)
        self._steps: list[Step] = []
        # A program makes one move at a time, and the quick pace would join two.
        pace: dict[str, Value] = {PACE.name: "normal"} if self._game.quick_by_default else {}
        terms = Terms(game, pace).agree(options or {})
        self._table = open_table(actions.Open(1, terms, self._dice.commitment), now=0)
        for player in range(1, people + 1):
            self._do(actions.Join(player, entropy=0, ante=self._table.ante))
        for number, level in enumerate(computers, 1):
            self._do(actions.SeatComputer(1, -number, Level(level)))
        self._do(actions.Start(1, entropy=0))

    @property
    def position(self) -> Position:
        return self._table.game_on.position

    @property
    def over(self) -> bool:
        return self._table.game_on.over

    @property
    def seat(self) -> int:
        """Who is due. Where all play at once, they come in the order of their seats."""
        if self.over:
            raise Refusal(msg("This game is over."), code="game-over")
        return min(self._table.game_on.due)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The legal moves of the seat that is due."""
        return () if self.over else self.position.moves(self.seat)

    @property
    def places(self) -> tuple[int, ...]:
        """By seat, from 1. Before the end, they are how things stand."""
        return self._table.game_on.places

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self._steps)

    def play(self, move: Move | str) -> Step:
        """Makes one of `moves`, which may be given as its text, such as "shut 5 3"."""
        if isinstance(move, str):
            move = self._move_called(move)
        seat = self._table.seats[self.seat]
        self._do(actions.Play(seat.player, self.seat, seat.presses, (move,)))
        return self._steps[-1]

    def computer_move(self) -> Move | None:
        """What the computer that is due would play, or None if a person is due."""
        level = self._table.seats[self.seat].level
        if level is None:
            return None
        return coach_of(self._game).choose(self.position, self.seat, level, self._lapses)

    def advice(self) -> Advice:
        """For the seat that is due."""
        return coach_of(self._game).advise(self.position, self.seat)

    def review(self, seat: int) -> Review:
        if not self.over:
            raise Refusal(msg("A game can be reviewed once it is over."), code="game-not-over")
        return coach_of(self._game).review(self._steps, seat)

    def record(self) -> Record:
        """Of a finished game. `rules.record.dumps` writes it for `pubdice verify`."""
        return record_of(self._table, self._steps, self._dice.secret)

    def _do(self, action: actions.Action) -> None:
        outcome = apply(self._table, action, self._dice, now=0)
        self._table = outcome.table
        self._steps += outcome.steps

    def _move_called(self, text: str) -> Move:
        """The numbers may come in any order, and a verb alone will do if it has only one move."""
        verb, *numbers = text.lower().replace("+", " ").replace(",", " ").split() or [""]
        with_verb = [move for move in self.position.moves(self.seat) if move.verb == verb]
        if len(with_verb) == 1 and not numbers:
            return with_verb[0]
        for move in with_verb:
            if sorted(map(str, move.numbers)) == sorted(numbers):
                return move
        raise Refusal(msg("That move is not on offer."), code="move-not-offered")


class DuelResult(NamedTuple):
    """Of the first of two strategies."""

    wins: int
    ties: int
    losses: int

    @property
    def share(self) -> float:
        """Of the games won, with a tie as half."""
        return (self.wins + self.ties / 2) / sum(self)

    def interval(self, confidence: float = 0.95) -> tuple[float, float]:
        """Wilson's confidence interval for `share`. Ties make it a little wider than it need be."""
        if not 0 < confidence < 1:
            raise ValueError("confidence must be between 0 and 1, such as 0.95")
        spread = NormalDist().inv_cdf((1 + confidence) / 2) ** 2 / sum(self)
        middle = self.share + spread / 2
        reach = sqrt(spread * self.share * (1 - self.share) + spread**2 / 4)
        return max(0, (middle - reach) / (1 + spread)), min(1, (middle + reach) / (1 + spread))


def computer(game: str, level: Level | str = Level.EXPERT, *, seed: Seed = 0) -> Strategy:
    """One of the bot's own players. The seed is for the lapses of the lower levels."""
    coach, chosen, lapses = coach_of(_game_called(game, {})), Level(level), Random(seed)
    return lambda position, seat: coach.choose(position, seat, chosen, lapses)


def duel(
    game: str,
    strategy: Strategy,
    rival: Strategy,
    games: int = 1000,
    *,
    options: Chosen | None = None,
    seed: Seed = 0,
) -> DuelResult:
    """Plays two strategies against each other. They take turns to start."""
    if games < 1:
        raise ValueError("a duel needs at least one game")
    rules = _game_called(game, options or {}).rules(options or {}, Setting())
    dice, strategies, places = _dice_from(seed), (strategy, rival), []
    for number in range(games):
        match = Match(rules.begin(2, first=number % 2), salt=str(number), thrown=(0, 0))
        while due := match.due:
            seat = min(due)
            match = advance(match, Moved(seat, strategies[seat](match.position, seat)), dice).after
        places.append(match.places)
    return DuelResult(places.count((1, 2)), places.count((1, 1)), places.count((2, 1)))


def _game_called(name: str, options: Chosen) -> Game:
    if name not in GAMES:
        raise Refusal(
            msg("`game` must be {games}.", games=quoted(GAMES, "or")), code="unknown-game"
        )
    check_each(GAMES[name].options, options)
    return GAMES[name]


def _dice_from(seed: Seed) -> DerivedDice:
    return DerivedDice(hashlib.sha256(repr(seed).encode()).digest())
