"""The picture of one box, or of the four that play at once."""

from collections.abc import Sequence

from PIL import Image

from cogs.art.box import Build, draw_box, ring_tile
from cogs.art.dice import UNTHROWN, put_dice
from cogs.art.frame import RIM, WIDTH
from cogs.art.lettering import Style
from cogs.art.palette import ALARM, BRASS, FELT, MAPLE, WHITE, encode
from cogs.art.pieces import Piece, badge, letter_of
from cogs.art.symbols import Figure, Symbol, numeral, put_figure, total_of
from cogs.boards import Picture, Player
from cogs.boards.shut_the_box.plain import alt_text
from cogs.boards.shut_the_box.scene import Shown, boxes_drawn, is_four_sided, rows_of
from rules.shut_the_box.box import Box
from rules.shut_the_box.position import ShutTheBox

_ONE_ROW = Build()
_TWO_ROWS = Build(row_height=118, rows=2)
_ONE_SIDE = Build(row_height=80, felt_height=76)
_SYMBOLS: dict[str, Symbol] = {"stuck": "no-entry", "timeout": "hourglass", "shut": "star"}
_HEADLINES = {"": WHITE, "stuck": ALARM, "timeout": ALARM, "shut": BRASS}


def picture(position: ShutTheBox, players: Sequence[Player], viewer: int | None) -> Picture:
    boxes = boxes_drawn(position, viewer)
    if is_four_sided(position, viewer):
        canvas = _stacked([_side(position.box, shown) for shown in boxes])
    else:
        canvas = _whole_box(position.box, boxes[0])
    return Picture(encode(canvas), alt_text(position, players, viewer))


def _whole_box(box: Box, shown: Shown) -> Image.Image:
    build = _TWO_ROWS if box.back_row else _ONE_ROW
    canvas = _box_and_dice(box, shown, build, dice_at=184, dice_size=140)
    colour, middle = BRASS if shown.won else _HEADLINES[shown.turn.ending], build.felt_middle
    if shown.live:
        total = total_of(shown.turn.roll)
        put_figure(canvas, (512, middle - 24), total, Style(72, colour, FELT), room=350)
        put_figure(canvas, (512, middle + 40), _stake(shown), Style(38, MAPLE, FELT), room=366)
    else:
        put_figure(canvas, (512, middle + 2), _outcome(shown), Style(90, colour, FELT), room=350)
    return canvas


def _side(box: Box, shown: Shown) -> Image.Image:
    canvas = _box_and_dice(box, shown, _ONE_SIDE, dice_at=176, dice_size=72)
    colour, middle = _HEADLINES[shown.turn.ending], _ONE_SIDE.felt_middle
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


def _box_and_dice(
    box: Box, shown: Shown, build: Build, dice_at: int, dice_size: int
) -> Image.Image:
    turn = shown.turn
    costly, festive = bool(turn.ending) and not shown.won, turn.ending == "shut" or shown.won
    canvas = draw_box(build, rows_of(box), turn.open, costly=costly, festive=festive)
    if shown.live and (needed := box.must_shut(turn.open)):
        ring_tile(canvas, build, rows_of(box)[-1], needed)
    faces = turn.roll or (UNTHROWN, UNTHROWN)
    centre = dice_at, build.felt_middle + 2
    put_dice(canvas, centre, faces, dice_size, FELT, spoilt=costly and turn.ending == "stuck")
    return canvas


def _stacked(sides: list[Image.Image]) -> Image.Image:
    """Neighbours share the plank between them."""
    pitch = _ONE_SIDE.height - RIM
    canvas = sides[0].crop((0, 0, WIDTH, pitch * len(sides) + RIM))
    for place, side in enumerate(sides[1:], 1):
        canvas.paste(side, (0, place * pitch))
    return canvas
