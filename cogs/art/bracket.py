"""A cup's bracket. Each player is a tag of up to three letters or digits."""

from collections.abc import Sequence
from typing import NamedTuple

from cogs.art.frame import RIM, WIDTH, framed
from cogs.art.lettering import width_of
from cogs.art.palette import (
    BRASS,
    FELT,
    FELT_LIGHT,
    FELT_SHADE,
    MAPLE,
    RECESS,
    WHITE,
    encode,
    mix,
)
from cogs.art.podium import trophy
from cogs.art.sketch import Point, Sketch

_MARGIN = RIM + 12
_CHIP_WIDTH, _CHIP_HEIGHT, _ROW = 66, 50, 64
_FAINT = mix(FELT, WHITE, 3 / 8)
_LEAST_HEIGHT = 480


class Line(NamedTuple):
    """One side of a match."""

    tag: str | None = None
    lost: bool = False
    in_play: bool = False
    bye: bool = False
    """Nobody will ever stand here."""


class Tie(NamedTuple):
    lines: tuple[Line, Line]
    winner: str | None = None
    feeders: tuple["Tie", ...] = ()


def tree(last: Tie, *, is_final: bool) -> bytes:
    """A PNG of up to four rounds, whose two halves meet in the middle."""
    depth = _depth(last)
    height = max(_LEAST_HEIGHT, 2 ** (depth - 1) * _ROW + 2 * _MARGIN)
    sketch, middle = Sketch(WIDTH, height, FELT, zoom=2), (WIDTH / 2, height / 2)
    step = (WIDTH - 2 * _MARGIN - _CHIP_WIDTH) / (2 * depth - 1)
    step = min(step, 150)
    top = middle[0], middle[1] - 72
    _join(sketch, [middle, top], won=last.winner is not None)
    for index, outward in enumerate((-step, step)):
        at, line = (middle[0] + outward / 2, middle[1]), last.lines[index]
        _join(sketch, [at, middle], won=_went_through(line, last))
        _branch(sketch, last, index, at, outward, (height - 2 * _MARGIN) / 4)
    if is_final:
        metal = BRASS if last.winner else FELT_LIGHT
        trophy(sketch, (top[0], top[1] - _CHIP_HEIGHT / 2 - 6), min(130, top[1] - 64), metal)
    _chip(sketch, top, Line(last.winner, in_play=is_final))
    return encode(framed(sketch.smooth()))


def pairings(ties: Sequence[Tie]) -> bytes:
    """A PNG of one round that is too large for a tree, in reading order."""
    across, row = 3 if len(ties) <= 18 else 4, _ROW + 8
    height = -(-len(ties) // across) * row + 2 * _MARGIN
    sketch, cell = Sketch(WIDTH, height, FELT, zoom=2), (WIDTH - 2 * _MARGIN) / across
    for index, tie in enumerate(ties):
        x, y = _MARGIN + cell * (index % across + 0.5), _MARGIN + row * (index // across + 0.5)
        reach = _CHIP_WIDTH / 2 + 2
        area = x - reach * 2 - 3, y - _CHIP_HEIGHT / 2 - 5, x + reach * 2 + 3, y + 30
        sketch.slab(area, FELT_SHADE, 14)
        for line, aside in zip(tie.lines, (-reach, reach), strict=True):
            _chip(sketch, (x + aside, y), line)
    return encode(framed(sketch.smooth()))


def _depth(tie: Tie) -> int:
    return 1 + (_depth(tie.feeders[0]) if tie.feeders else 0)


def _went_through(line: Line, tie: Tie) -> bool:
    return line.tag is not None and line.tag == tie.winner


def _branch(sketch: Sketch, tie: Tie, index: int, at: Point, outward: float, spread: float) -> None:
    """One line of a tie, and all that leads to it."""
    if tie.feeders:
        feeder = tie.feeders[index]
        x, bend = at[0] + outward, at[0] + outward / 2
        sides = [(n, (x, at[1] + rise)) for n, rise in enumerate((-spread, spread))]
        # The winner's path is drawn last, over the stretch that the two share.
        for n, start in sorted(sides, key=lambda s: _went_through(feeder.lines[s[0]], feeder)):
            if not feeder.lines[n].bye or feeder.feeders:
                path = [start, (bend, start[1]), (bend, at[1]), at]
                if abs(outward) < 2 * _CHIP_WIDTH:
                    path = [start, (at[0], start[1]), at]
                _join(sketch, path, won=_went_through(feeder.lines[n], feeder))
        for n, start in sides:
            if not feeder.lines[n].bye or feeder.feeders:
                _branch(sketch, feeder, n, start, outward, spread / 2)
    _chip(sketch, at, tie.lines[index])


def _join(sketch: Sketch, path: list[Point], *, won: bool) -> None:
    sketch.line(path, BRASS if won else _FAINT, 6 if won else 3)


def _chip(sketch: Sketch, centre: Point, line: Line) -> None:
    x, y = centre
    area = x - _CHIP_WIDTH / 2, y - _CHIP_HEIGHT / 2, x + _CHIP_WIDTH / 2, y + _CHIP_HEIGHT / 2
    if line.tag is None or line.lost:
        sketch.slab(area, FELT_SHADE, 10)
    else:
        sketch.slab((area[0], area[1] + 3, area[2], area[3] + 3), FELT_SHADE, 10)
        sketch.slab(area, BRASS if line.in_play else MAPLE, 10)
    if line.tag is not None:
        size = next(size for size in range(40, 0, -2) if width_of(line.tag, size) < _CHIP_WIDTH)
        sketch.write(centre, line.tag, size, mix(FELT, WHITE, 0.5) if line.lost else RECESS)
    elif line.bye:
        sketch.line([(x - 10, y), (x + 10, y)], _FAINT, 4)
