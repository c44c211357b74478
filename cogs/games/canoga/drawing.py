"""Two rows of tiles that face each other across the felt: A's above, and B's below."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from cogs.art.box import Build, draw_box, put_row
from cogs.art.dice import UNTHROWN, put_dice
from cogs.art.frame import RIM, WIDTH
from cogs.art.lettering import Style
from cogs.art.palette import (
    ALARM,
    BRASS,
    FELT,
    MAPLE,
    OAK,
    RECESS,
    WALNUT,
    WHITE,
    Colour,
    encode,
    mix,
)
from cogs.art.pieces import letter_of
from cogs.art.sketch import Sketch
from cogs.art.symbols import Figure, Symbol, put_figure, total_of
from cogs.games import Picture, Player
from cogs.games.canoga._scene import Scene, scene_of
from cogs.games.canoga.plain import alt_text
from rules.games.canoga.boxes import BOX
from rules.games.canoga.position import Canoga, rival_of

_BUILD = Build(row_height=140, felt_height=196, facing=True)
_TAB_WIDTH, _TAB_HEIGHT = 104, 78
_SYMBOLS: dict[str, tuple[Symbol, Colour]] = {
    "stuck": ("no-entry", ALARM),
    "forfeit": ("flag", ALARM),
}


def picture(position: Canoga, players: Sequence[Player], viewer: int | None) -> Picture:
    scene, middle = scene_of(position), _BUILD.felt_middle
    canvas = draw_box(_BUILD, [], (), festive=scene.state in ("shut", "reopened"))
    for seat in (0, 1):
        _put_box(canvas, scene, seat)
    faces = scene.roll or (UNTHROWN,) * 2
    put_dice(canvas, (300, middle + 2), faces, 136, FELT, spoilt=scene.state in ("stuck", "turns"))
    if scene.state in ("to-roll", "rolled"):
        figure, colour = total_of(scene.roll), WHITE
    else:
        symbol, colour = _SYMBOLS.get(scene.state, ("crown", BRASS))
        figure = Figure(symbol, letter_of(scene.seat))
    put_figure(canvas, (570, middle + 2), figure, Style(84, colour, FELT), room=220)
    return Picture(encode(canvas), alt_text(position, players))


def _put_box(canvas: Image.Image, scene: Scene, seat: int) -> None:
    tiles, overrun = scene.open[seat], scene.state == "reopened" and seat != scene.seat
    red, in_reach = tiles if overrun else scene.reopened[seat], scene.mover == rival_of(seat)
    put_row(canvas, _BUILD, seat, BOX.all_open, tiles, red=red, gilded=not tiles, in_reach=in_reach)
    top, bottom = _BUILD.rails[seat]
    if lit := seat == scene.mover:
        canvas.paste(_lit_rail(bottom - top), (RIM, top))
    canvas.paste(_tab(seat, lit), (RIM, top - _TAB_HEIGHT if seat else bottom))


@cache
def _lit_rail(height: int) -> Image.Image:
    return Sketch(WIDTH - 2 * RIM, height, BRASS, zoom=1).sprite()


@cache
def _tab(seat: int, lit: bool) -> Image.Image:
    """The seat's letter, on a tongue of its own rail."""
    width, height = _TAB_WIDTH, _TAB_HEIGHT
    sketch = Sketch(width, height, FELT)
    top, bottom = (2, height + 30) if seat else (-30, height - 2)
    sketch.slab((-30, top, width - 2, bottom), BRASS if lit else mix(WALNUT, OAK, 0.5), 24)
    sketch.write((width / 2, height / 2), letter_of(seat), 60, RECESS if lit else MAPLE)
    return sketch.sprite()
