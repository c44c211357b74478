"""How each game looks. A game's board is the module or package here that has its name."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple, Protocol, TypeVar, cast

from rules.games.game import Game, Move, Position, Rules

P_contra = TypeVar("P_contra", contravariant=True)
R_contra = TypeVar("R_contra", contravariant=True)


class Player(NamedTuple):
    """Whoever has a seat, as a board shows them."""

    name: str
    """Escaped for Markdown. Never put it in a code block."""
    plain_name: str
    """As typed, for alt text."""
    colour: str
    """One of `rules.table.current_tuning.COLOURS`."""


class Picture(NamedTuple):
    png: bytes
    alt: str
    """Carries the whole position, in at most 1,024 characters."""


class Page(NamedTuple):
    """One step of How to play, in at most 60 words."""

    title: str
    position: Position
    """Reached by an `Example`, and drawn as a table would draw it."""
    paragraphs: Sequence[str]
    """Any empty one is left out."""


class GameView(Protocol[P_contra, R_contra]):
    """`viewer` is the seat whose private board it is, or None for the public message.

    All text is in the current voice.
    """

    USES_COLOURS: bool
    """Whether the lobby lets players pick one."""

    def guide(self, rules: R_contra) -> str:
        """These rules in full, with an example."""

    def pages(self, rules: R_contra, quick_choices: int) -> Sequence[Page]:
        """Three or four, which teach these rules. `quick_choices` is 0 at the normal pace."""

    def picture(self, position: P_contra, players: Sequence[Player], viewer: int | None) -> Picture:
        """The board and the dice, with digits, seat letters and symbols but no words."""

    def text(self, position: P_contra, players: Sequence[Player], viewer: int | None) -> str:
        """Serves in place of the picture."""

    def news(self, position: P_contra, players: Sequence[Player], viewer: int | None) -> str:
        """The roll that ended the last turn and what it cost, until the next roll. Or nothing."""

    def stage(self, position: P_contra) -> str:
        """Such as "Round 2 of 3", for the heading. Or nothing."""

    def legend(self, position: P_contra, viewer: int | None) -> str:
        """What the picture's figure means, where no other line says it. Or nothing."""

    def prompt_for(self, position: P_contra, seat: int, name: str) -> str:
        """What a due seat must decide: "Ann rolled 3 + 5: shut 8". `name` is in markup."""

    def workings(self, position: P_contra, seat: int) -> str:
        """How the dice make the buttons, where the prompt leaves that unclear. Or nothing."""

    def tips(
        self, position: P_contra, seat: int, offered: Sequence[Sequence[Move]]
    ) -> dict[str, str]:
        """A line of help by each kind of decision that is on offer, the most needed first."""

    def score(self, position: P_contra, seat: int) -> str:
        """A seat's score, to follow its name: "12 + 7 = **19**". At most 110 characters."""

    def label(self, position: P_contra, seat: int, press: Sequence[Move]) -> str:
        """The button for one move, or for two in a row at the quick pace."""

    def move_name(self, position: P_contra, seat: int, move: Move) -> str:
        """The move alone, without the odds or gains that its button adds."""


def view_of(game: Game) -> GameView[Position, Rules]:
    return cast("GameView[Position, Rules]", import_module(f"{__name__}.{game.module}"))
