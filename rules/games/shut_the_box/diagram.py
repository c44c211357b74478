"""Shut the Box in a terminal."""

from collections.abc import Sequence

from rules.games.diagrams import tile_row
from rules.games.shut_the_box.box import in_front_of
from rules.games.shut_the_box.position import ShutTheBox
from rules.text.words import count


def board(position: ShutTheBox, seat: int, names: Sequence[str]) -> str:
    lines = [_round(position)]
    lines += [
        f"{name}: {score(position, n)}" + ("" if n in position.playing else ", out")
        for n, name in enumerate(names)
        if position.scores[n]
    ]
    open_tiles, all_open = position.current(seat).open, position.box.all_open
    front = [tile for tile in all_open if tile > 0]
    if back := sorted((tile for tile in all_open if tile < 0), key=in_front_of):
        spaced = " ".join(tile_row([tile], open_tiles).rjust(2) for tile in front)
        lines += [f"{tile_row(back, open_tiles)}   back", f"{spaced}   front"]
    else:
        lines.append(tile_row(front, open_tiles))
    return "\n".join(filter(None, lines))


def news(before: ShutTheBox, after: ShutTheBox, seat: int, names: Sequence[str]) -> str:
    if after.scores[seat] == before.scores[seat]:
        return ""
    if after.turns[seat].ending == "shut":
        return f"{names[seat]} shuts the box!"
    return f"{names[seat]}'s turn ends with {count(after.scores[seat][-1], 'point')}."


def score(position: ShutTheBox, seat: int) -> str:
    points = count(position.total(seat), "point")
    extra = position.scores[seat][position.playoff_from :] if position.playoff_from else ()
    return f"{points}, and {sum(extra):,} in the play-off" if extra else points


def _round(position: ShutTheBox) -> str:
    contest, number = position.contest, position.round + 1
    if position.playoff_from is not None:
        return "Play-off"
    if contest.limit:
        return f"Round {number}, out at {contest.limit:,}"
    return f"Round {number} of {contest.rounds}" if contest.rounds > 1 else ""
