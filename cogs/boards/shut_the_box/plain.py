"""The boxes without a picture: the text board, and the alt text."""

from collections.abc import Sequence

from cogs.art.pieces import letter_of
from cogs.boards import Player
from cogs.boards.shut_the_box.scene import Shown, boxes_drawn, caption, is_four_sided, rows_of
from rules.shut_the_box.box import Box, Tiles
from rules.shut_the_box.position import ShutTheBox

_LONGEST_NAME = 40


def text(position: ShutTheBox, players: Sequence[Player], viewer: int | None) -> str:
    lettered = is_four_sided(position, viewer)
    boxes = (_lines(position.box, shown, lettered) for shown in boxes_drawn(position, viewer))
    return "```\n" + "\n\n".join(map("\n".join, boxes)) + "\n```"


def alt_text(position: ShutTheBox, players: Sequence[Player], viewer: int | None) -> str:
    sentences = []
    for shown in boxes_drawn(position, viewer):
        letter = f" {letter_of(shown.seat)}" if is_four_sided(position, viewer) else ""
        sentences.append(f"{players[shown.seat].plain_name[:_LONGEST_NAME]}'s box{letter}")
        rows = rows_of(position.box)
        names = ("Open at the back", "Open in front") if len(rows) == 2 else ("Open tiles",)
        for name, row in zip(names, rows, strict=True):
            still_open = ", ".join(str(abs(tile)) for tile in row if tile in shown.turn.open)
            sentences.append(f"{name}: {still_open or 'none'}")
        if shown.turn.roll:
            sentences.append("Dice: " + " and ".join(map(str, shown.turn.roll)))
        sentences += [caption(shown)[0].rstrip("!"), f"The open tiles score {shown.points:,}"]
    return ". ".join(sentences) + "."


def _lines(box: Box, shown: Shown, lettered: bool) -> list[str]:
    headline, stake = caption(shown)
    rows = [_row(row, shown.turn.open) for row in rows_of(box)]
    if box.back_row:
        rows = [f"back  {rows[0]}", f"front {rows[1]}"]
    dice = "".join(f"[{face}] " for face in shown.turn.roll)
    if lettered:
        return [f"Box {letter_of(shown.seat)}: {dice}{headline}", *rows, stake]
    rule = "─" * len(rows[0])
    return [*rows, rule, dice + headline, stake]


def _row(row: Tiles, open_tiles: Tiles) -> str:
    numerals = ((str(abs(tile)), tile in open_tiles) for tile in row)
    return " ".join(numeral if is_open else "·" * len(numeral) for numeral, is_open in numerals)
