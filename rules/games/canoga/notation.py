"""How a position is typed."""

from rules.games.notation import Field, roll_of, words
from rules.refusal import Refusal
from rules.text.messages import msg


def _boxes(text: str) -> list[list[int]]:
    help = msg("Write `open` as your tiles, a slash, and your rival's: `1 2 / 3 9`.")
    if text.count("/") != 1:
        raise Refusal(help, code="position-unreadable")
    return [[int(word) for word in words(box, r"\d{1,2}", help)] for box in text.split("/")]


NOTATION = (
    Field(
        "open",
        msg("Canoga: yours, then your rival's: 1 2 / 3 9."),
        _boxes,
        shape=".*/.*",
        assumed=msg("Without `open`, the boxes are as a game starts."),
    ),
    roll_of(1, 2),
)
