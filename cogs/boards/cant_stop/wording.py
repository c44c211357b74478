"""The lines of the message round the columns, and its buttons."""

from collections.abc import Sequence
from fractions import Fraction

from cogs.boards import Player
from rules.cant_stop.mountain import COLUMNS
from rules.cant_stop.position import ROLL, STOP, CantStop
from rules.game import Move, Roll, no_dice
from rules.words import count, listed


def stage(position: CantStop) -> str:
    if len(position.markers) > 1:
        return f"First to {position.mountain.to_win} columns"
    return f"Turn {position.turn + 1}" if position.due else count(position.turn, "turn")


def news(position: CantStop, players: Sequence[Player], viewer: int | None) -> str:
    last = position.last
    if last is None:
        return ""
    name, steps = f"**{players[last.seat].name}**", count(last.steps, "step")
    if last.how == "bust":
        columns = listed(column for column, _ in last.runners) if last.runners else ""
        loss = f", losing {steps} on {columns}" if columns else ""
        return f"💥 {name} rolled {_faces(last.roll)} and went **bust**{loss}."
    if last.how == "timeout":
        opening = f"⌛ {name} ran out of time" + (f", keeping {steps}" if last.steps else "")
    else:
        opening = f"⛺ {name} stopped, keeping {steps}"
    won = [column for column, at in last.runners if at == position.mountain.tops[column]]
    return f"{opening}, and **conquered {listed(won)}**!" if won else f"{opening}."


def prompt(position: CantStop, seat: int) -> str:
    if position.roll:
        return f"rolled {_faces(position.roll)}: choose a climb"
    if not position.runners:
        return "to roll"
    if _would_win(position, seat):
        return "can stop and win"
    return f"has {count(position.at_risk(seat), 'step')} at risk: roll or stop?"


def score(position: CantStop, seat: int) -> str:
    """The heading says that these are columns, and the board says which."""
    if seat not in position.playing:
        return "out"
    return f"**{len(position.conquered(seat))}** of {position.mountain.to_win}"


def label(position: CantStop, seat: int, press: Sequence[Move]) -> str:
    move, *then = press
    if move == ROLL:
        return f"Roll · {_risk(position.bust_chance(seat))}"
    if move == STOP:
        kept = position.at_risk(seat)
        return "Stop · win" if _would_win(position, seat) else f"Stop · keep {kept}"
    climb = " & ".join(map(str, move.numbers))
    if not then:
        return climb
    after = position.play(seat, move, no_dice)
    if then == [ROLL]:
        return f"{climb} · roll, {_risk(after.bust_chance(seat))}"
    return f"{climb} · stop, win" if _would_win(after, seat) else f"{climb} · stop"


def _risk(chance: Fraction) -> str:
    """One roll in 1,296 is 0.1%, so one decimal never hides a chance."""
    return f"{float(chance):.{1 if 0 < chance < 1 else 0}%} bust"


def _would_win(position: CantStop, seat: int) -> bool:
    mountain, reached = position.mountain, position.reached(seat)
    return sum(reached[column] == mountain.tops[column] for column in COLUMNS) >= mountain.to_win


def _faces(roll: Roll) -> str:
    return " ".join(map(str, roll))
