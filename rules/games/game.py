"""What the table asks of a game. Seats are numbered from 0."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol, Self, TypeVar, runtime_checkable

from rules.games.notation import Field
from rules.games.options import AnyOption, Chosen

Roll = tuple[int, ...]
Throw = Callable[[int, int], Roll]
"""Throws for a seat, a number of dice: the only source of chance in a game."""


def no_dice(seat: int, how_many: int) -> Roll:
    """The `Throw` for looking ahead past a move that needs none."""
    raise AssertionError("only the verb `roll` throws dice")


class Move(NamedTuple):
    """Such as `roll 2`, `shut 5 3` or `stop`. Only the verb `roll` throws dice."""

    verb: str
    numbers: tuple[int, ...] = ()

    def __str__(self) -> str:
        return " ".join([self.verb, *map(str, self.numbers)])

    @classmethod
    def parse(cls, text: str) -> Self:
        """The inverse of `str`. Raises ValueError."""
        verb, *numbers = text.split(" ")
        return cls(verb, tuple(map(int, numbers)))

    @property
    def throws(self) -> bool:
        return self.verb == "roll"


class Tally(NamedTuple):
    """What one seat's game adds to its statistics. The average is `score` over `turns`."""

    score: int
    turns: int
    boxes_shut: int = 0
    busts: int = 0


class Feat(StrEnum):
    """A count in `Tally` that only some games keep. The standings store each."""

    BOXES_SHUT = "boxes_shut"
    BUSTS = "busts"


class Position(Protocol):
    """A game at one moment. It is a frozen dataclass, and its fields are a stored format."""

    def __hash__(self) -> int: ...

    @property
    def turn(self) -> int:
        """Goes up whenever a new turn begins, or a new round where all play at once."""

    @property
    def due(self) -> frozenset[int]:
        """The seats that may move now. It is empty only when the game is over."""

    @property
    def playing(self) -> frozenset[int]:
        """The seats that can still win."""

    def moves(self, seat: int) -> tuple[Move, ...]:
        """Every legal move of a seat that is due."""

    def play(self, seat: int, move: Move, throw: Throw) -> Self:
        """After one of `moves(seat)`."""

    def time_out(self, seats: frozenset[int]) -> Self:
        """After the turns of these seats, all due, have ended with no advantage to them."""

    def leave(self, seats: frozenset[int]) -> Self:
        """After some of `playing`, never all, have forfeited. A last one left wins."""

    def standing(self, seat: int) -> tuple[float, ...]:
        """Sorts the seats, best first. Equal standings share a place."""

    def tally(self, seat: int) -> Tally: ...


@runtime_checkable
class InRounds(Position, Protocol):
    """What a pub night asks of a position besides. All play each round, and low scores win."""

    @property
    def round(self) -> int:
        """From 0, so it is also how many rounds everyone has finished."""

    @property
    def scores(self) -> tuple[tuple[int, ...], ...]:
        """By seat, then by round, play-offs included."""

    @property
    def playoff_from(self) -> int | None:
        """The round at which a play-off began."""

    def total(self, seat: int) -> int:
        """Without any play-off."""

    def counted(self, seat: int, rounds: int | None = None) -> int:
        """The total that places a seat, over so many rounds or all of them."""

    def beats_any_total(self, seat: int) -> bool:
        """Whether the seat has shut the box, where that wins outright."""


@runtime_checkable
class Conquers(Protocol):
    """A position in which the players race to take columns."""

    def conquered(self, seat: int) -> tuple[int, ...]: ...

    def just_conquered(self, seat: int) -> tuple[int, ...]:
        """Those that the turn which has just ended took."""


class Rules(Protocol):
    """One full set of a game's options."""

    @property
    def together(self) -> bool:
        """Whether everyone plays at once, each on a private board."""

    @property
    def most_seats(self) -> int: ...

    @property
    def scale(self) -> str:
        """A short stored name, the same for all rules whose scores can be compared."""

    def check_seats(self, players: int, *, starting: bool) -> None:
        """Refuse a number of players, within `most_seats`, that these rules cannot serve."""

    def in_words(self) -> list[str]:
        """Short sentences for the lobby, each a message."""

    def begin(self, players: int, first: int) -> Position: ...


class Setting(NamedTuple):
    """What the table imposes on a game, whatever its options."""

    night: bool = False
    one_winner: bool = False


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    """As in the command. It also names the game's folder and its board, with `_` for `-`."""
    title: str
    summary: str
    """Like `title` and `average`, a message."""
    options: tuple[AnyOption, ...]
    rules: Callable[[Chosen, Setting], Rules]
    """Refuses options that conflict. Each has passed its own check."""
    position: type[Position]
    average: str
    """What `Tally.score` a turn means."""
    low_is_good: bool
    quick_by_default: bool = False
    """For a game that would take too many presses at the normal pace."""
    quick_choices: int = 1
    """At the quick pace, a button also makes the next move if that has at most so many choices."""
    tuning: Callable[[], Chosen] = dict
    """Today's values of the numbers that `rules` reads with `usual`. Each table keeps its own."""
    scale_in_words: Callable[[str], str] = str
    """A message for any `Rules.scale` that the game has ever stored."""
    edition: Callable[[Chosen], str] = field(default=lambda chosen: "")
    """A message that names this version of the game after its title, or nothing."""
    feats: tuple[Feat, ...] = ()
    """Those that its `Tally` counts, and so the boards that it has besides the usual ones."""
    notation: tuple[Field, ...] = ()
    """How people type a position, if the game's folder has an `odds` module."""
    pub_game: bool = False
    """Set by the one game of pub nights and of the server's box. Its position is `InRounds`."""
    shared_win: Chosen = field(default_factory=dict)
    """Any options that ask for tied winners to share, which a prize for one cannot allow."""
    attacks: tuple[str, ...] = ()
    """The verbs that act on a rival. Their buttons stand apart, in another colour."""
    goal: Callable[[Chosen, Setting], str] | None = None
    """The one of `Rules.in_words` that says how to win. Without it, a lobby shows `summary`."""
    house_stakes: Callable[[Chosen], bool] = field(default=lambda chosen: True)
    """Whether the expert is strong enough under these options for the house to stake it."""

    @property
    def module(self) -> str:
        return self.name.replace("-", "_")


Kind = TypeVar("Kind")


def as_kind(kind: type[Kind], position: Position) -> Kind:
    """A game's own position, from a table or a step that knows it only as a `Position`."""
    if not isinstance(position, kind):
        raise TypeError(f"{type(position).__name__} is not {kind.__name__}")
    return position


def in_rounds(position: Position) -> InRounds:
    """The position of a pub night."""
    if not isinstance(position, InRounds):
        raise TypeError(f"{type(position).__name__} is not played in rounds")
    return position


def places(standings: Sequence[tuple[float, ...]]) -> tuple[int, ...]:
    """Places from 1, where equals share one and the next is skipped: 1, 1, 3."""
    return tuple(1 + sum(other < own for other in standings) for own in standings)


Item = TypeVar("Item")


def replaced(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
