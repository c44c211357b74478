"""The boxes without a picture: the text board, and the alt text."""

from collections.abc import Sequence

from cogs.art.pieces import letter_of
from cogs.games import Player
from cogs.games.shut_the_box.scene import (
    Shown,
    boxes_drawn,
    caption,
    ending_of,
    is_four_sided,
    rows_of,
)
from cogs.kit.escaping import clip
from cogs.kit.voice import tr, tr_in, translate
from rules.games.shut_the_box.box import Box, Tiles
from rules.games.shut_the_box.position import ShutTheBox
from rules.text.messages import Listed, Number, msg

_LONGEST_NAME = 40
_ENDINGS = {
    "won": msg("Winner."),
    "stuck": msg("Stuck."),
    "shut": msg("Box shut."),
    "timeout": msg("Out of time."),
    "left": msg("Unfinished."),
}


def text(position: ShutTheBox, players: Sequence[Player], viewer: int | None) -> str:
    lettered = is_four_sided(position, viewer)
    boxes = (_lines(position.box, shown, lettered) for shown in boxes_drawn(position, viewer))
    return "```\n" + "\n\n".join(map("\n".join, boxes)) + "\n```"


def alt_text(position: ShutTheBox, players: Sequence[Player], viewer: int | None) -> str:
    sentences = []
    for shown in boxes_drawn(position, viewer):
        name = clip(players[shown.seat].plain_name, _LONGEST_NAME)
        if is_four_sided(position, viewer):
            sentences.append(
                tr("{player}'s box {letter}.", player=name, letter=letter_of(shown.seat))
            )
        else:
            sentences.append(tr("{player}'s box.", player=name))
        *back, front = (_still_open(row, shown) for row in rows_of(position.box))
        if back:
            sentences.append(tr("Open at the back: {tiles}.", tiles=back[0]))
            sentences.append(tr("Open in front: {tiles}.", tiles=front))
        else:
            sentences.append(tr("Open tiles: {tiles}.", tiles=front))
        if shown.turn.roll:
            sentences.append(tr("Dice: {dice}.", dice=Listed(shown.turn.roll)))
        sentences.append(_state(shown))
        sentences.append(tr("The open tiles score {points}.", points=Number(shown.points)))
    return " ".join(sentences)


def _still_open(row: Tiles, shown: Shown) -> str:
    numerals = ", ".join(str(abs(tile)) for tile in row if tile in shown.turn.open)
    return numerals or tr_in("no tiles", "none")


def _state(shown: Shown) -> str:
    if ending := ending_of(shown):
        return translate(_ENDINGS[ending])
    if not shown.live:
        return tr_in("the state of a box", "Unfinished.")
    roll = shown.turn.roll
    return tr("Rolled {total}.", total=sum(roll)) if roll else tr("To roll.")


def _lines(box: Box, shown: Shown, lettered: bool) -> list[str]:
    headline, stake = caption(shown)
    rows = [_row(row, shown.turn.open) for row in rows_of(box)]
    if box.back_row:
        names = tr_in("a row of tiles", "back"), tr_in("a row of tiles", "front")
        width = max(map(len, names))
        rows = [f"{name:<{width}} {row}" for name, row in zip(names, rows, strict=True)]
    dice = "".join(f"[{face}] " for face in shown.turn.roll)
    if lettered:
        title = tr("Box {letter}: {state}", letter=letter_of(shown.seat), state=dice + headline)
        return [title, *rows, stake]
    rule = "─" * len(rows[0])
    return [*rows, rule, dice + headline, stake]


def _row(row: Tiles, open_tiles: Tiles) -> str:
    numerals = ((str(abs(tile)), tile in open_tiles) for tile in row)
    return " ".join(numeral if is_open else "·" * len(numeral) for numeral, is_open in numerals)
