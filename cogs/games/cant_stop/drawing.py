"""The picture of the climb: what stands on the mountain, with the dice beneath it."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from cogs.art.dice import UNTHROWN, put_dice
from cogs.art.frame import RIM, WIDTH
from cogs.art.lettering import Style
from cogs.art.palette import (
    ALARM,
    BLOOD,
    BRASS,
    FELT,
    ICE,
    NIGHT,
    PLAYERS,
    ROCK,
    WHITE,
    Colour,
    indexed,
    mix,
)
from cogs.art.pieces import FALLEN_RUNNER, RUNNER, Piece, badge, lay, marker, shared_plate
from cogs.art.png import Strip, of_strips, strip_of
from cogs.art.sketch import Sketch, star
from cogs.art.symbols import Figure, Symbol, put_figure
from cogs.games import Picture, Player
from cogs.games.cant_stop import mountainside
from cogs.games.cant_stop.mountainside import FOOT, HEIGHT, LANE, TRAY, left_of, rise_of
from cogs.games.cant_stop.plain import alt_text
from cogs.games.cant_stop.scene import Attempt, attempt_shown, conquerors, state_of
from rules.games.cant_stop.mountain import COLUMNS, Heights
from rules.games.cant_stop.position import CantStop
from rules.games.game import Roll

_TRAY_MIDDLE = (TRAY + HEIGHT - RIM) // 2

Paint = tuple[Colour, ...]
"""The stripes that cover a step's rope, from the left."""

_BARE: Paint = ()
_CLOSED = (NIGHT,)
_AT_RISK = (ICE,)
_LOST = (BLOOD,)
_HELD = (ALARM,)

_FIGURES: dict[str, tuple[Symbol, str]] = {
    "won": ("crown", ""),
    "bust": ("cross", "-"),
    "stop": ("flag", "+"),
    "timeout": ("hourglass", "+"),
}
"""How a climb ended, and the sign of its steps. One that is under way shows a runner."""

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

    # A rope has a stripe for each player who has conquered it.
    owners = conquerors(position, column) if top in standing else []
    paints: dict[int, Paint] = {}
    if owners or column in position.closed:
        stripes = tuple(markers[seat].colour for seat in owners) or _CLOSED
        paints = dict.fromkeys(range(1, top + 1), stripes)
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
    return strip_of(mountainside.empty(tops).crop((0, 0, WIDTH, FOOT - max(tops) * rise_of(tops))))


@lru_cache(maxsize=768)
def _level_strip(tops: Heights, height: int, steps: tuple[_Step, ...]) -> Strip:
    rise = rise_of(tops)
    canvas = mountainside.empty(tops).crop(
        (0, FOOT - height * rise, WIDTH, FOOT - (height - 1) * rise)
    )
    for column, paint, pieces in steps:
        sprite, mask = _step(rise, paint, pieces, height == tops[column])
        canvas.paste(sprite, (left_of(column), 0), mask)
    return strip_of(canvas)


@lru_cache(maxsize=128)
def _numbers_strip(tops: Heights, spent: frozenset[int], running: frozenset[int]) -> Strip:
    canvas = mountainside.empty(tops).crop((0, FOOT, WIDTH, TRAY))
    for column in spent:
        canvas.paste(
            mountainside.number(column, mix(ROCK, ICE, 2 / 7), NIGHT), (left_of(column), 0)
        )
    for column in running - spent:
        canvas.paste(mountainside.number(column, NIGHT, WHITE), (left_of(column), 0))
    return strip_of(canvas)


@lru_cache(maxsize=128)
def _tray_strip(tops: Heights, climber: Piece, state: str, steps: int, roll: Roll) -> Strip:
    canvas, middle = mountainside.empty(tops).crop((0, TRAY, WIDTH, HEIGHT)), _TRAY_MIDDLE - TRAY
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


@lru_cache(maxsize=384)
def _step(
    rise: int, paint: Paint, pieces: tuple[Piece, ...], summit: bool
) -> tuple[Image.Image, Image.Image]:
    """A sprite and its mask, to lay on the mountain."""
    sketch, breadth = Sketch(LANE, rise), max(16, 11 * len(paint))
    ends_here = pieces and (summit or pieces[-1] in (RUNNER, FALLEN_RUNNER))
    for n, colour in enumerate(paint):
        left = (LANE - breadth) / 2 + breadth * n / len(paint)
        sketch.slab((left, rise / 2 if ends_here else 0, left + breadth / len(paint), rise), colour)
    step = sketch.smooth()
    if pieces[1:]:
        step.alpha_composite(shared_plate(pieces, LANE, rise))
    elif pieces:
        lay(step, pieces[0], (LANE / 2, rise / 2), min(50, rise - 2))
    sprite = Image.new("RGB", step.size, NIGHT)
    sprite.paste(step, mask=step)
    return indexed(sprite), step.getchannel("A").point(lambda share: 255 * (share > 96), "1")


@lru_cache(maxsize=1)
def _laurels() -> Image.Image:
    sketch = Sketch(344, 88, FELT)
    for place in range(-2, 3):
        reach = 40 - 9 * abs(place)
        centre = 172 + place * (78 - 5 * abs(place)), 47
        sketch.polygon(star(centre, [reach, reach * 0.45] * 5, turned=12 * place), BRASS)
    return sketch.sprite()
