"""How a position is typed."""

from rules.games.notation import Field, roll_of, words
from rules.text.messages import msg


def _tiles(text: str) -> list[int]:
    help = msg("Write `open` as tiles with spaces between: `3 5 8`.")
    return [int(word) for word in words(text, r"-?\d{1,2}", help)]


NOTATION = (
    Field(
        "open",
        msg("Shut the Box: the open tiles, such as 3 5 8."),
        _tiles,
        shape="[^/]*",
        assumed=msg("Without `open`, the box is as a turn starts."),
    ),
    roll_of(1, 2),
)
