"""The picture of one box, or of the four that play at once."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from cogs.art.box import Build, draw_box, draw_felt, ring_tile
from cogs.art.dice import UNTHROWN, put_dice
from cogs.art.frame import RIM, WIDTH
from cogs.art.lettering import Style
from cogs.art.palette import ALARM, BRASS, FELT, MAPLE, WHITE, Colour, encode
from cogs.art.pieces import Piece, badge, letter_of
from cogs.art.png import Strip, of_strips, strip_of
from cogs.art.symbols import Figure, Symbol, numeral, put_figure, total_of
from cogs.games import Picture, Player
from cogs.games.shut_the_box.plain import alt_text
from cogs.games.shut_the_box.scene import Shown, boxes_drawn, is_four_sided, rows_of
from rules.games.game import Roll
from rules.games.shut_the_box.box import Box, Tiles
from rules.games.shut_the_box.position import ShutTheBox

_ONE_ROW = Build()
_TWO_ROWS = Build(row_height=118, rows=2)
_ONE_SIDE = Build(row_height=80, felt_height=76)
_SYMBOLS: dict[str, Symbol] = {
    "stuck": "no-entry",
    "timeout": "hourglass",
    "left": "flag",
    "shut": "star",
}
_HEADLINES = {"": WHITE, "stuck": ALARM, "timeout": ALARM, "left": WHITE, "shut": BRASS}


class _Tiles(NamedTuple):
    rows: tuple[Tiles, ...]
    open: Tiles
    costly: bool
    festive: bool
    needed: int | None


def picture(position: ShutTheBox, players: Sequence[Player], viewer: int | None) -> Picture:
    boxes = boxes_drawn(position, viewer)
    if is_four_sided(position, viewer):
        png = encode(_stacked([_side(position.box, shown) for shown in boxes]))
    else:
        png = _whole_box(position.box, boxes[0])
    return Picture(png, alt_text(position, players, viewer))


def _whole_box(box: Box, shown: Shown) -> bytes:
    """The tiles and the felt are remembered apart, as each recurs with many of the other."""
    build = _TWO_ROWS if box.back_row else _ONE_ROW
    colour, tiles = BRASS if shown.won else _HEADLINES[shown.turn.ending], _tiles(box, shown)
    figures = (total_of(shown.turn.roll), _stake(shown)) if shown.live else (_outcome(shown), None)
    felt = _felt_strip(build, tiles.festive, *_dice(shown), colour, *figures)
    return of_strips(_tiles_strip(build, tiles), felt)


@lru_cache(maxsize=384)
def _tiles_strip(build: Build, tiles: _Tiles) -> Strip:
    return strip_of(_box_with(build, tiles).crop((0, 0, WIDTH, build.felt_top)))


@lru_cache(maxsize=768)
def _felt_strip(
    build: Build,
    festive: bool,
    faces: Roll,
    spoilt: bool,
    colour: Colour,
    headline: Figure,
    stake: Figure | None,
) -> Strip:
    canvas, middle = draw_felt(build, festive=festive), build.felt_middle - build.felt_top
    put_dice(canvas, (184, middle + 2), faces, 140, FELT, spoilt=spoilt)
    if stake:
        put_figure(canvas, (512, middle - 24), headline, Style(72, colour, FELT), room=350)
        put_figure(canvas, (512, middle + 40), stake, Style(38, MAPLE, FELT), room=366)
    else:
        put_figure(canvas, (512, middle + 2), headline, Style(90, colour, FELT), room=350)
    return strip_of(canvas)


def _side(box: Box, shown: Shown) -> Image.Image:
    canvas, (faces, spoilt) = _box_with(_ONE_SIDE, _tiles(box, shown)), _dice(shown)
    colour, middle = _HEADLINES[shown.turn.ending], _ONE_SIDE.felt_middle
    put_dice(canvas, (176, middle + 2), faces, 72, FELT, spoilt=spoilt)
    letter = badge(Piece("circle", BRASS if shown.live else MAPLE, letter_of(shown.seat)), 52, FELT)
    canvas.paste(letter, (RIM + 12, middle - letter.height // 2 + 3))
    if shown.live:
        total = total_of(shown.turn.roll)
        put_figure(canvas, (330, middle + 2), total, Style(44, colour, FELT), room=150)
        put_figure(canvas, (556, middle + 2), _stake(shown), Style(38, MAPLE, FELT), room=270)
    else:
        put_figure(canvas, (556, middle + 2), _outcome(shown), Style(44, colour, FELT), room=270)
    return canvas


def _stake(shown: Shown) -> Figure:
    return Figure("tile", numeral(shown.points))


def _outcome(shown: Shown) -> Figure:
    if not shown.turn.ending:
        return Figure(digits="-")
    return Figure("crown" if shown.won else _SYMBOLS[shown.turn.ending], numeral(shown.points))


def _tiles(box: Box, shown: Shown) -> _Tiles:
    turn = shown.turn
    costly, festive = bool(turn.ending) and not shown.won, turn.ending == "shut" or shown.won
    needed = box.must_shut(turn.open) if shown.live else None
    return _Tiles(tuple(rows_of(box)), turn.open, costly, festive, needed)


def _dice(shown: Shown) -> tuple[Roll, bool]:
    """The faces, and whether they could not be used."""
    return shown.turn.roll or (UNTHROWN, UNTHROWN), shown.turn.ending == "stuck" and not shown.won


def _box_with(build: Build, tiles: _Tiles) -> Image.Image:
    canvas = draw_box(build, tiles.rows, tiles.open, costly=tiles.costly, festive=tiles.festive)
    if tiles.needed:
        ring_tile(canvas, build, tiles.rows[-1], tiles.needed)
    return canvas


def _stacked(sides: list[Image.Image]) -> Image.Image:
    """Neighbours share the plank between them."""
    pitch = _ONE_SIDE.height - RIM
    canvas = sides[0].crop((0, 0, WIDTH, pitch * len(sides) + RIM))
    for place, side in enumerate(sides[1:], 1):
        canvas.paste(side, (0, place * pitch))
    return canvas
