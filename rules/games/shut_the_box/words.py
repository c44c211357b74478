"""What tiles are called."""

from collections.abc import Sequence

from rules.text.messages import Joined, msg_in


def tiles_in_words(tiles: Sequence[int]) -> str:
    """Such as "3 + back 7"."""
    if min(tiles, default=0) >= 0:
        return " + ".join(map(str, tiles))
    return Joined(
        " + ",
        (t if t > 0 else msg_in("a tile in the back row", "back {tile}", tile=-t) for t in tiles),
    )
