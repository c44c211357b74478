"""Canoga in a terminal."""

from collections.abc import Sequence

from rules.games.canoga.boxes import BOX
from rules.games.canoga.position import Canoga
from rules.games.diagrams import tile_row
from rules.text.words import count

_ENDINGS = {
    "shut": "shuts the box",
    "reopened": "reopens the last tile",
    "turns": "is ahead when the turns run out",
    "timeout": "outlasts the clock",
}


def board(position: Canoga, seat: int, names: Sequence[str]) -> str:
    turn = f"turn {position.turns_played + 1} of {position.limits.most_turns}"
    rows = (
        f"{tile_row(BOX.all_open, position.open[owner])}   {name}, {score(position, owner)}"
        for owner, name in enumerate(names)
    )
    return "\n".join([f"Game {len(position.games) + 1}, {turn}", *rows])


def news(before: Canoga, after: Canoga, seat: int, names: Sequence[str]) -> str:
    if after.games != before.games:
        ending = after.games[-1]
        return f"{names[ending.winner]} {_ENDINGS[ending.how]} and wins game {len(after.games)}."
    return f"{names[seat]} is stuck." if after.seat != seat else ""


def score(position: Canoga, seat: int) -> str:
    return count(position.won(seat), "game")
