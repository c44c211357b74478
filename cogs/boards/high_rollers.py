"""How High Rollers looks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from cogs.art.box import Build, draw_box
from cogs.art.dice import UNTHROWN, put_dice
from cogs.art.lettering import Style, write_centred
from cogs.art.palette import ALARM, BRASS, FELT, MAPLE, WHITE, encode
from cogs.boards import Picture, Player
from rules.game import Move, Roll
from rules.high_rollers.position import (
    BOX,
    GAMES_TO_WIN,
    PASS,
    Ending,
    HighRollers,
    is_double,
    rival_of,
)
from rules.high_rollers.rules import Rules
from rules.shut_the_box.box import Tiles
from rules.words import count

USES_COLOURS = False

_BUILD = Build()
_ENDINGS = {
    "shut": ("Box shut!", "🎉 {winner} rolled {roll}, **shut the box** and wins {game}."),
    "stuck": ("Stuck", "🎲 {loser} rolled {roll} and is stuck, so {winner} wins {game}."),
    "only-the-one": ("Only the 1", "🎲 Only the 1 is left. {winner} is next, and so wins {game}."),
    "timeout": ("Out of time", "⌛ {loser} ran out of time, so {winner} wins {game}."),
}


class _Scene(NamedTuple):
    open: Tiles
    roll: Roll
    headline: str
    detail: str
    how: str = ""
    """How the game on show ended, if it has."""


def guide(rules: Rules) -> str:
    return (
        "Two players share one box, and control goes back and forth. In control, you roll two "
        "dice or pass them, and then your rival must roll. Whoever rolls shuts any open tiles "
        "that add up to the roll. Shut the last tile and you win the game. Get a roll that you "
        "cannot use and you lose it. If only the 1 is left, whoever is next in control wins.\n\n"
        "A double earns an insurance marker at once. When you cannot use a roll, a marker is "
        f"spent and you roll again. The first to {GAMES_TO_WIN} games wins the match. Each game "
        "starts with no markers, and you take turns to open.\n\n"
        "**Example.** Only 2 and 9 are open, and 7 rolls in 36 can be used, so you pass the dice. "
        "Your rival rolls two 3s, earns a marker and spends it, then rolls 4 and 1. You win."
    )


def picture(position: HighRollers, players: Sequence[Player], viewer: int | None) -> Picture:
    scene, middle = _scene(position), _BUILD.felt_middle
    festive, spoilt = scene.how == "shut", scene.how == "stuck" or bool(position.insured)
    canvas = draw_box(_BUILD, [BOX.all_open], scene.open, costly=bool(scene.how), festive=festive)
    put_dice(canvas, (184, middle + 2), scene.roll or (UNTHROWN,) * 2, 140, FELT, spoilt=spoilt)
    colour = BRASS if festive else ALARM if scene.how else WHITE
    write_centred(canvas, (512, middle - 22), scene.headline, Style(66, colour, FELT), room=350)
    write_centred(canvas, (512, middle + 38), scene.detail, Style(38, MAPLE, FELT), room=366)
    return Picture(encode(canvas), _alt_text(position, players))


def text(position: HighRollers, players: Sequence[Player], viewer: int | None) -> str:
    scene = _scene(position)
    row = " ".join(str(tile) if tile in scene.open else "·" for tile in BOX.all_open)
    dice = "".join(f"[{face}] " for face in scene.roll)
    return f"```\n{row}\n{'─' * len(row)}\n{dice}{scene.headline}\n{scene.detail}\n```"


def news(position: HighRollers, players: Sequence[Player], viewer: int | None) -> str:
    names = [f"**{player.name}**" for player in players]
    lines = [_this_turn(position, names) if position.due else ""]
    if ending := _on_show(position):
        result = _ENDINGS[ending.how][1].format(
            winner=names[ending.winner],
            loser=names[rival_of(ending.winner)],
            roll=_added(ending.roll),
            game=f"game {len(position.games)}",
        )
        lines.insert(0, result)
    return "\n".join(filter(None, lines))


def stage(position: HighRollers) -> str:
    return f"Game {len(position.games) + 1}, first to {GAMES_TO_WIN}" if position.due else ""


def prompt(position: HighRollers, seat: int) -> str:
    if position.roll:
        return f"rolled {_added(position.roll)}: shut {sum(position.roll)}"
    if position.may_pass:
        return "is in control: roll, or pass the dice"
    return "to roll again" if position.insured else "must roll"


def score(position: HighRollers, seat: int) -> str:
    won, markers = f"**{count(position.won(seat), 'game')}**", position.markers[seat]
    return f"{won} · 🛡️ {count(markers, 'marker')}" if markers else won


def label(position: HighRollers, seat: int, press: Sequence[Move]) -> str:
    (move,) = press
    if move == PASS:
        return "Pass the dice"
    return "Roll" if move.throws else _added(move.numbers)


def _this_turn(position: HighRollers, names: Sequence[str]) -> str:
    roller = names[position.seat]
    if position.insured:
        paid = "a double pays for its own marker" if is_double(position.insured) else "one marker"
        return f"🛡️ {roller} rolled {_added(position.insured)} and is saved by insurance: {paid}."
    if position.roll:
        return f"🛡️ A double earns {roller} a marker." if is_double(position.roll) else ""
    return "" if position.may_pass else f"{names[position.control]} passed the dice."


def _on_show(position: HighRollers) -> Ending | None:
    """The last game stays on show until the next has had a roll."""
    untouched = position.open == BOX.all_open and not position.roll
    return position.games[-1] if position.games and untouched else None


def _scene(position: HighRollers) -> _Scene:
    if ending := _on_show(position):
        detail = f"Game {len(position.games)} is over"
        return _Scene(ending.open, ending.roll, _ENDINGS[ending.how][0], detail, ending.how)
    if not position.due:
        return _Scene(position.open, position.roll, "Forfeit", "The match is over")
    if position.roll:
        headline = f"Rolled {sum(position.roll)}"
    elif position.insured:
        headline = "Insured"
    else:
        headline = "Roll or pass" if position.may_pass else "Must roll"
    markers = position.markers[position.seat]
    detail = count(markers, "marker") if markers else "No markers"
    return _Scene(position.open, position.roll or position.insured, headline, detail)


def _alt_text(position: HighRollers, players: Sequence[Player]) -> str:
    scene = _scene(position)
    sentences = [f"Open tiles: {', '.join(map(str, scene.open)) or 'none'}"]
    if scene.roll:
        sentences.append(f"Dice: {scene.roll[0]} and {scene.roll[1]}")
    sentences.append(scene.headline.rstrip("!"))
    for seat, player in enumerate(players):
        held = f"{count(position.won(seat), 'game')} and {count(position.markers[seat], 'marker')}"
        control = ", and is in control" if position.due and seat == position.control else ""
        sentences.append(f"{player.plain_name} has {held}{control}")
    return ". ".join(sentences) + "."


def _added(numbers: Sequence[int]) -> str:
    return " + ".join(map(str, numbers))


if TYPE_CHECKING:
    from cogs.boards import Board, high_rollers

    _board: Board[HighRollers, Rules] = high_rollers
