"""High Rollers in a terminal."""

from collections.abc import Sequence

from rules.games.diagrams import tile_row
from rules.games.high_rollers.position import BOX, HighRollers
from rules.text.words import count

_ENDINGS = {
    "shut": "The box is shut",
    "stuck": "That roll cannot be used",
    "only-the-one": "Only the 1 is left",
    "timeout": "Time is up",
}


def board(position: HighRollers, seat: int, names: Sequence[str]) -> str:
    players = (
        f"{name}: {score(position, n)}, {count(position.markers[n], 'marker')}"
        + (", in control" if n == position.control else "")
        for n, name in enumerate(names)
    )
    return "\n".join([*players, tile_row(BOX.all_open, position.open)])


def news(before: HighRollers, after: HighRollers, seat: int, names: Sequence[str]) -> str:
    if after.games != before.games:
        ending = after.games[-1]
        return f"{_ENDINGS[ending.how]}, so {names[ending.winner]} wins game {len(after.games)}."
    if after.insured:
        return f"{names[seat]} is saved by insurance."
    return f"{names[seat]} earns a marker." if after.markers[seat] > before.markers[seat] else ""


def score(position: HighRollers, seat: int) -> str:
    return count(position.won(seat), "game")
