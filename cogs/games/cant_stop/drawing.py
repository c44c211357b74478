"""The picture of the columns, with the dice and the climber beneath them."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from PIL import Image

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
from cogs.art.png import Strip, of_strips, strip_of
from cogs.art.sketch import Point, Sketch, star
from cogs.art.symbols import Figure, Symbol, put_figure
from cogs.games import Picture, Player
from cogs.games.cant_stop.plain import alt_text
from cogs.games.cant_stop.scene import Attempt, attempt_shown, conquerors, state_of
from rules.games.cant_stop.mountain import COLUMNS, Heights
from rules.games.cant_stop.position import CantStop
from rules.games.game import Roll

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


_Step = tuple[int, Paint, tuple[Piece, ...]]
"""One that is not bare: its column, its paint, and what stands on it."""


def picture(position: CantStop, players: Sequence[Player], viewer: int | None) -> Picture:
    """Stacked from strips that are remembered, as a move changes only one or two of them."""
    attempt, tops = attempt_shown(position), position.mountain.tops
    markers = [marker(seat, PLAYERS[player.colour]) for seat, player in enumerate(players)]
    levels: dict[int, list[_Step]] = {height: [] for height in range(max(tops), 0, -1)}
    for column in COLUMNS:
        for height, step in _steps(position, column, attempt, markers).items():
            levels[height].append(step)
    spent = position.closed.union(position.conquered(attempt.seat))
    png = of_strips(
        _sky_strip(tops),
        *(_level_strip(tops, height, tuple(steps)) for height, steps in levels.items()),
        _numbers_strip(tops, spent, frozenset(() if attempt.bust else attempt.runners)),
        _tray_strip(tops, markers[attempt.seat], *state_of(position), attempt.roll),
    )
    return Picture(png, alt_text(position, players))


def _steps(
    position: CantStop, column: int, attempt: Attempt, markers: list[Piece]
) -> dict[int, _Step]:
    """By height."""
    top = position.mountain.tops[column]
    standing: dict[int, tuple[Piece, ...]] = {}
    for piece, heights in zip(markers, position.markers, strict=True):
        if height := heights[column]:
            standing[height] = (*standing.get(height, ()), piece)

    # A column has a stripe for each player who has conquered it.
    owners = conquerors(position, column) if top in standing else []
    paints: dict[int, Paint] = {}
    if owners or column in position.closed:
        stripes = tuple(dimmed(markers[seat].colour) for seat in owners) or _CLOSED
        paints = dict.fromkeys(range(1, top + 1), stripes)
    if owners:
        paints[top] = (BRASS,)
    if reached := attempt.runners.get(column):
        for height in range(position.markers[attempt.seat][column] + 1, reached + 1):
            paints[height] = _LOST if attempt.bust else _AT_RISK
        if column in position.held_in(attempt.seat):
            paints[reached] = _HELD
        standing[reached] = (*standing.get(reached, ()), FALLEN_RUNNER if attempt.bust else RUNNER)
    return {
        height: (column, paints.get(height, _BARE), standing.get(height, ()))
        for height in standing.keys() | paints.keys()
    }


@lru_cache(maxsize=2)
def _sky_strip(tops: Heights) -> Strip:
    return strip_of(_empty_board(tops).crop((0, 0, WIDTH, _FOOT - max(tops) * _rise(tops))))


@lru_cache(maxsize=768)
def _level_strip(tops: Heights, height: int, steps: tuple[_Step, ...]) -> Strip:
    rise = _rise(tops)
    canvas = _empty_board(tops).crop((0, _FOOT - height * rise, WIDTH, _FOOT - (height - 1) * rise))
    for column, paint, pieces in steps:
        canvas.paste(_step(rise, paint, pieces, height == tops[column]), (_left(column), 0))
    return strip_of(canvas)


@lru_cache(maxsize=128)
def _numbers_strip(tops: Heights, spent: frozenset[int], running: frozenset[int]) -> Strip:
    canvas = _empty_board(tops).crop((0, _FOOT, WIDTH, _TRAY))
    for column in spent:
        canvas.paste(_number(column, mix(ROCK, ICE, 2 / 7), NIGHT), (_left(column), 0))
    for column in running - spent:
        canvas.paste(_number(column, NIGHT, WHITE), (_left(column), 0))
    return strip_of(canvas)


@lru_cache(maxsize=128)
def _tray_strip(tops: Heights, climber: Piece, state: str, steps: int, roll: Roll) -> Strip:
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
    return strip_of(canvas)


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
