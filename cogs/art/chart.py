"""A player's rating and tokens over time."""

from collections.abc import Sequence

from PIL import Image

from cogs.art.frame import RIM, WIDTH, panel
from cogs.art.lettering import Style, width_of, write, write_centred
from cogs.art.palette import BRASS, ICE, NIGHT, PLAYERS, ROCK, WHITE, Colour, encode, mix
from cogs.art.sketch import Point, Sketch
from cogs.art.symbols import Figure, Symbol, numeral, put_figure

_LEFT, _RIGHT = RIM + 22, WIDTH - RIM - 22
_HEADING, _PLOT, _GAP = 62, 132, 14
_CHART = _HEADING + _PLOT + _GAP
_INSET = 10
"""Leaves room for the dot on the last value."""
_MOST_POINTS = 160


def history_chart(ratings: Sequence[float], tokens: Sequence[int]) -> bytes:
    """A PNG of two line charts, each from oldest to newest, marked with a star and a coin."""
    canvas = panel(2 * (_CHART + RIM), NIGHT)
    _put_chart(canvas, RIM, "star", ratings, PLAYERS["blue"])
    _put_chart(canvas, RIM + _CHART, "coin", tokens, BRASS)
    return encode(canvas)


def _put_chart(
    canvas: Image.Image, top: int, symbol: Symbol, values: Sequence[float], colour: Colour
) -> None:
    middle, quiet = top + _HEADING // 2 + 4, Style(26, ICE, NIGHT)
    put_figure(canvas, (_LEFT + 22, middle), Figure(symbol), Style(46, colour, NIGHT), room=WIDTH)
    if not values:
        centre = WIDTH // 2, top + _HEADING + _PLOT // 2 - 16
        write_centred(canvas, centre, "- - -", quiet, room=WIDTH)
        return
    last, low, high = map(_numeral, (values[-1], min(values), max(values)))
    write(canvas, _RIGHT - width_of(last, 34), middle, last, Style(34, WHITE, NIGHT))
    gutter = max(width_of(low, quiet.size), width_of(high, quiet.size))
    top += _HEADING
    canvas.paste(_plot(values, _RIGHT - _LEFT - gutter - 6, colour), (_LEFT + gutter + 6, top))
    for value in {min(values), max(values)}:
        label = _numeral(value)
        level = top + round(_level(value, min(values), max(values)))
        write(canvas, _LEFT + gutter - width_of(label, quiet.size), level, label, quiet)


def _numeral(value: float) -> str:
    """Small ratings move by fractions."""
    return f"{value:.1f}" if abs(value) < 100 and value % 1 else numeral(round(value))


def _level(value: float, low: float, high: float) -> float:
    share = (value - low) / (high - low) if high > low else 0.5
    return _INSET + (1 - share) * (_PLOT - 2 * _INSET)


def _plot(values: Sequence[float], width: int, colour: Colour) -> Image.Image:
    sketch = Sketch(width, _PLOT, NIGHT, zoom=2)
    low, high, right = min(values), max(values), width - _INSET
    pitch = (right - _INSET) / max(len(values) - 1, 1)
    points: list[Point] = [
        (right - (len(values) - 1 - n) * pitch, _level(values[n], low, high))
        for n in _worth_plotting(values)
    ]
    floor = _PLOT - _INSET
    if len(points) > 1:
        sketch.polygon([(points[0][0], floor), *points, (right, floor)], mix(NIGHT, colour, 1 / 6))
    for level in (_level(low, low, high), _level(high, low, high)):
        sketch.line([(_INSET, level), (right, level)], ROCK, 2)
    sketch.line(points, colour, 5)
    sketch.disc(points[-1], 9, WHITE)
    return sketch.sprite()


def _worth_plotting(values: Sequence[float]) -> list[int]:
    """A long history is thinned, but keeps its ends and its extremes."""
    stride = len(values) // _MOST_POINTS + 1
    landmarks = len(values) - 1, values.index(min(values)), values.index(max(values))
    return sorted({*range(0, len(values), stride), *landmarks})
