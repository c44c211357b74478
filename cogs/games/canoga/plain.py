"""The boxes without a picture: the text board, and the alt text."""

from collections.abc import Sequence

from cogs.art.pieces import letter_of
from cogs.games import Player
from cogs.games.canoga._scene import Scene, scene_of
from cogs.kit.escaping import clip
from cogs.kit.voice import tr, tr_in
from rules.games.canoga.boxes import BOX
from rules.games.canoga.position import Canoga
from rules.text.messages import Listed

_LONGEST_NAME = 40


def text(position: Canoga, players: Sequence[Player], viewer: int | None) -> str:
    scene = scene_of(position)
    first, second = (_row(scene, seat) for seat in (0, 1))
    dice = " ".join(f"[{face}]" for face in scene.roll)
    lines = [first, second, "─" * len(first), dice, _state(scene, letter_of(scene.seat))]
    return "```\n" + "\n".join(filter(None, lines)) + "\n```"


def alt_text(position: Canoga, players: Sequence[Player]) -> str:
    scene, sentences = scene_of(position), []
    names = [clip(player.plain_name, _LONGEST_NAME) for player in players]
    for seat, name in enumerate(names):
        tiles = ", ".join(map(str, scene.open[seat])) or tr_in("no tiles", "none")
        sentences.append(tr("{player}'s box {letter}.", player=name, letter=letter_of(seat)))
        sentences.append(tr("Open tiles: {tiles}.", tiles=tiles))
        if reopened := scene.reopened[seat]:
            sentences.append(tr("Just reopened: {tiles}.", tiles=Listed(reopened)))
    if scene.roll:
        sentences.append(tr("Dice: {dice}.", dice=Listed(scene.roll)))
    return " ".join([*sentences, _state(scene, names[scene.seat])])


def _row(scene: Scene, seat: int) -> str:
    tiles = " ".join(str(tile) if tile in scene.open[seat] else "·" for tile in BOX.all_open)
    return f"{'>' if seat == scene.mover else ' '}{letter_of(seat)}  {tiles}"


def _state(scene: Scene, name: str) -> str:
    match scene.state:
        case "to-roll":
            return tr("{player} is to roll.", player=name)
        case "rolled":
            return tr("{player} rolled {total}.", player=name, total=sum(scene.roll))
        case "stuck":
            return tr("{player} is stuck.", player=name)
        case "forfeit":
            return tr("{player} forfeited.", player=name)
        case _:
            return tr("{player} won the game.", player=name)
