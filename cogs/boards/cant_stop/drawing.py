"""The picture of the columns, with the dice and the climber beneath them."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from PIL import Image

from cogs.art import _png
from cogs.art.dice import UNTHROWN, put_dice
from cogs.art.frame import RIM, WIDTH, framed, plank
from cogs.art.lettering import Style
from cogs.art.palette import (
    ALARM,
    BLOOD,
    BRASS,
    FELT,
    ICE,
    MAPLE,
    NIGHT,
    PLAYERS,
    ROCK,
    WHITE,
    Colour,
    dimmed,
    indexed,
    mix,
)
from cogs.art.pieces import FALLEN_RUNNER, RUNNER, Piece, badge, lay, marker
from cogs.art.sketch import Point, Sketch, star
from cogs.art.symbols import Figure, Symbol, put_figure
from cogs.boards import Picture, Player
from cogs.boards.cant_stop.plain import alt_text
from cogs.boards.cant_stop.scene import attempt_shown, conquerors, state_of
from rules.cant_stop.mountain import COLUMNS, Heights
from rules.cant_stop.position import CantStop
from rules.game import Roll

_HEIGHT = 720
_LANE = 61
_FOOT = 548
"""Where the first steps end and the columns' numbers begin."""
_NUMBERS = 46
_RAIL = 10
_TRAY = _FOOT + _NUMBERS + _RAIL
_TRAY_MIDDLE = (_TRAY + _HEIGHT - RIM) // 2

Paint = tuple[Colour, ...]
"""The stripes of a step, from the left."""

_BARE = (ROCK,)
_CLOSED = (mix(NIGHT, ROCK, 0.2),)
_AT_RISK = (mix(ROCK, ICE, 5 / 7),)
_LOST = (BLOOD,)
_HELD = (ALARM,)

_FIGURES: dict[str, tuple[Symbol, str]] = {
    "won": ("crown", ""),
    "bust": ("cross", "-"),
    "stop": ("flag", "+"),
    "timeout": ("hourglass", "+"),
}
"""How a climb ended, and the sign of its steps. One that is under way shows a runner."""

# By how many share a step: their size, and where each stands, as shares of the room to spare.
_HUDDLES: dict[int, tuple[int, list[Point]]] = {
    1: (44, [(0, 0)]),
    2: (34, [(-1, -0.5), (1, 0.5)]),
    3: (30, [(-1, 1), (0, -1), (1, 1)]),
    4: (28, [(-1, -1), (0.55, -1), (-0.55, 1), (1, 1)]),
}


class _Lane(NamedTuple):
    """What stands on one column."""

    column: int
    heights: tuple[int, ...]
    """Of the markers, by seat."""
    owners: tuple[int, ...]
    closed: bool
    runner: int
    held: bool


class _Climb(NamedTuple):
    seat: int
    bust: bool
    markers: tuple[Piece, ...]


def picture(position: CantStop, players: Sequence[Player], viewer: int | None) -> Picture:
    attempt, tops = attempt_shown(position), position.mountain.tops
    markers = tuple(marker(seat, PLAYERS[player.colour]) for seat, player in enumerate(players))
    held = position.held_in(attempt.seat)
    lanes = tuple(
        _Lane(
            column,
            tuple(heights[column] for heights in position.markers),
            tuple(conquerors(position, column)),
            column in position.closed,
            attempt.runners.get(column, 0),
            column in held,
        )
        for column in COLUMNS
    )
    png = _png.of_strips(
        _mountain_strip(tops, lanes, _Climb(attempt.seat, attempt.bust, markers)),
        _tray_strip(tops, markers[attempt.seat], *state_of(position), attempt.roll),
    )
    return Picture(png, alt_text(position, players))


@lru_cache(maxsize=256)
def _mountain_strip(tops: Heights, lanes: tuple[_Lane, ...], climb: _Climb) -> _png.Strip:
    """Remembered, because a roll leaves it as it was."""
    canvas = _empty_board(tops).crop((0, 0, WIDTH, _TRAY))
    for lane in lanes:
        _put_column(canvas, tops, lane, climb)
    return _png.strip_of(canvas)


def _put_column(canvas: Image.Image, tops: Heights, lane: _Lane, climb: _Climb) -> None:
    column, top = lane.column, tops[lane.column]
    standing: dict[int, tuple[Piece, ...]] = {}
    for piece, height in zip(climb.markers, lane.heights, strict=True):
        if height:
            standing[height] = (*standing.get(height, ()), piece)

    # A column has a stripe for each player who has conquered it.
    paints: dict[int, Paint] = {}
    if lane.owners or lane.closed:
        stripes = tuple(dimmed(climb.markers[seat].colour) for seat in lane.owners) or _CLOSED
        paints = dict.fromkeys(range(1, top + 1), stripes)
    if lane.owners:
        paints[top] = (BRASS,)
    if reached := lane.runner:
        for height in range(lane.heights[climb.seat] + 1, reached + 1):
            paints[height] = _LOST if climb.bust else _AT_RISK
        if lane.held:
            paints[reached] = _HELD
        standing[reached] = (*standing.get(reached, ()), FALLEN_RUNNER if climb.bust else RUNNER)

    rise = _rise(tops)
    for height in standing.keys() | paints.keys():
        step = _step(rise, paints.get(height, _BARE), standing.get(height, ()), height == top)
        canvas.paste(step, (_left(column), _FOOT - height * rise))
    if lane.closed or climb.seat in lane.owners:
        canvas.paste(_number(column, mix(ROCK, ICE, 2 / 7), NIGHT), (_left(column), _FOOT))
    elif reached and not climb.bust:
        canvas.paste(_number(column, NIGHT, WHITE), (_left(column), _FOOT))


@lru_cache(maxsize=128)
def _tray_strip(tops: Heights, climber: Piece, state: str, steps: int, roll: Roll) -> _png.Strip:
    canvas, middle = _empty_board(tops).crop((0, _TRAY, WIDTH, _HEIGHT)), _TRAY_MIDDLE - _TRAY
    won, bust = state == "won", state == "bust"
    token = badge(climber, 60, FELT)
    canvas.paste(token, (RIM + 10, middle - token.height // 2))
    colour = BRASS if won else ALARM if bust else WHITE
    symbol, sign = _FIGURES.get(state, ("runner", "+"))
    figure = Figure(symbol, "" if won else f"{sign if steps else ''}{steps}")
    put_figure(canvas, (222, middle), figure, Style(66, colour, FELT), room=230)
    if won:
        canvas.paste(_laurels(), (352, middle - _laurels().height // 2))
    else:
        put_dice(canvas, (524, middle), roll or (UNTHROWN,) * 4, 86, FELT, spoilt=bust)
    return _png.strip_of(canvas)


def _left(column: int) -> int:
    return (WIDTH - _LANE * len(COLUMNS)) // 2 + _LANE * (column - COLUMNS[0])


def _rise(tops: Heights) -> int:
    """The height of one step."""
    return (_FOOT - RIM - 8) // max(tops)


@lru_cache(maxsize=2)
def _empty_board(tops: Heights) -> Image.Image:
    inside = Image.new("RGB", (WIDTH, _HEIGHT), NIGHT)
    inside.paste(_sky(tops))
    inside.paste(FELT, (0, _TRAY, WIDTH, _HEIGHT))
    inside.paste(plank(WIDTH, _RAIL, seed=9), (0, _TRAY - _RAIL))
    canvas, rise = framed(inside), _rise(tops)
    for column in COLUMNS:
        canvas.paste(_number(column, MAPLE, NIGHT), (_left(column), _FOOT))
        for height in range(1, tops[column] + 1):
            step = _step(rise, _BARE, (), height == tops[column])
            canvas.paste(step, (_left(column), _FOOT - height * rise))
    return canvas


def _sky(tops: Heights) -> Image.Image:
    """The moon and stars, where short columns leave room for them."""
    sky, scatter = Sketch(WIDTH, _FOOT, NIGHT, zoom=2), Random(3)
    for column in COLUMNS:
        for y in range(RIM + 30, _FOOT - tops[column] * _rise(tops) - 60, 76):
            spot = _left(column) + scatter.uniform(10, 50), y + scatter.uniform(-10, 40)
            reach = scatter.uniform(3, 8)
            sky.polygon(star(spot, [reach, reach / 3] * 4), mix(ROCK, ICE, 3 / 7))
    if tops[COLUMNS[0]] < max(tops):
        sky.disc((104, 104), 44, MAPLE)
        sky.disc((124, 90), 40, NIGHT)
    return sky.smooth()


@lru_cache(maxsize=384)
def _step(rise: int, paint: Paint, pieces: tuple[Piece, ...], summit: bool) -> Image.Image:
    step = _bare_step(rise, paint, starred=summit and not pieces).copy()
    if pieces:
        size, places = _HUDDLES[len(pieces)]
        size = min(size, rise - 4 if len(pieces) < 3 else rise * 3 // 5)
        spare_x, spare_y = (_LANE - size) / 2 - 1, (rise - size) / 2
        for piece, (x, y) in zip(pieces, places, strict=True):
            lay(step, piece, (_LANE / 2 + x * spare_x, rise / 2 + y * spare_y), size)
    return indexed(step)


@lru_cache(maxsize=32)
def _bare_step(rise: int, paint: Paint, starred: bool) -> Image.Image:
    sketch = Sketch(_LANE, rise, NIGHT)
    edges = [3 + round((_LANE - 6) * n / len(paint)) for n in range(len(paint) + 1)]
    sketch.slab((3, 1, _LANE - 3, rise - 2), paint[0], 7)
    for left, colour in zip(edges[1:], paint[1:], strict=False):
        sketch.slab((left, 1, _LANE - 3, rise - 2), colour, 7)
        sketch.slab((left, 1, left + 7, rise - 2), colour)
    if starred:
        sketch.polygon(star((_LANE / 2, rise / 2 + 1), [14, 6] * 5), mix(NIGHT, BRASS, 4 / 6))
    return sketch.smooth()


@lru_cache(maxsize=33)
def _number(column: int, colour: Colour, ground: Colour) -> Image.Image:
    sketch = Sketch(_LANE, _NUMBERS, NIGHT)
    sketch.slab((3, 2, _LANE - 3, _NUMBERS - 3), ground, 7)
    sketch.write((_LANE / 2, _NUMBERS / 2 - 1), str(column), 38, colour)
    return sketch.sprite()


@lru_cache(maxsize=1)
def _laurels() -> Image.Image:
    sketch = Sketch(344, 88, FELT)
    for place in range(-2, 3):
        reach = 40 - 9 * abs(place)
        centre = 172 + place * (78 - 5 * abs(place)), 47
        sketch.polygon(star(centre, [reach, reach * 0.45] * 5, turned=12 * place), BRASS)
    return sketch.sprite()
