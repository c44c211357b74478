"""The lines of the message round the columns, and its buttons."""

from collections.abc import Sequence
from fractions import Fraction

from cogs.games import Player
from cogs.games.cant_stop.scene import attempt_shown
from cogs.kit.voice import tr, tr_in, tr_n, translate
from rules.games.cant_stop.mountain import (
    COLUMNS,
    RUNNERS,
    Climb,
    Pairs,
    climbs_by,
    pairings,
    splits,
)
from rules.games.cant_stop.position import ROLL, STOP, CantStop, Ending
from rules.games.game import Move, Roll, no_dice
from rules.text.messages import Listed, Percent


def stage(position: CantStop) -> str:
    if len(position.markers) > 1:
        return tr("First to {columns} columns", columns=position.mountain.to_win)
    if position.due:
        return tr("Turn {turn}", turn=position.turn + 1)
    return tr_n("{count} turn", "{count} turns", position.turn)


def news(position: CantStop, players: Sequence[Player], viewer: int | None) -> str:
    last = position.last
    if last is None:
        return ""
    name = f"**{players[last.seat].name}**"
    if last.how == "bust":
        return _bust(name, last) + (f"\n-# {_why_bust(last)}" if last.roll else "")
    won = position.just_conquered(last.seat)
    return (_timeout if position.how_last_ended == "timeout" else _stop)(name, last.steps, won)


def legend(position: CantStop, viewer: int | None) -> str:
    if position.last and position.last.how == "bust" and position.last.runners:
        return tr("The crosses are runners that fell in the last turn.")
    return attempt_shown(position).stake if position.roll and position.runners else ""


def prompt_for(position: CantStop, seat: int, name: str) -> str:
    if position.roll:
        return tr(
            "{player} rolled {dice}: pair them to climb", player=name, dice=_faces(position.roll)
        )
    if not position.runners:
        return tr("{player} to roll", player=name)
    if held := position.held_in(seat):
        return tr(
            "{player} is on a rival's marker in {columns}, and must roll",
            player=name,
            columns=Listed(held),
        )
    if _would_win(position, seat):
        return tr("{player} can stop and win", player=name)
    return tr_n(
        "{player} has {count} step at risk: roll or stop?",
        "{player} has {count} steps at risk: roll or stop?",
        position.at_risk(seat),
        player=name,
    )


def workings(position: CantStop, seat: int) -> str:
    """A line for each way of pairing the dice that climbs anything, in the order of the buttons."""
    if not position.roll:
        return ""
    room, runners = position.room(seat), frozenset(dict(position.runners))
    lines: dict[tuple[Climb, ...], Pairs] = {}
    for pairs in pairings(position.roll):
        if offered := climbs_by((sum(pairs[0]), sum(pairs[1])), room, runners):
            lines.setdefault(tuple(sorted(offered)), pairs)
    return "\n".join(f"🎲 {_pairing(lines[offered], offered)}" for offered in sorted(lines))


def score(position: CantStop, seat: int) -> str:
    """The heading says that these are columns, and the board says which."""
    if seat not in position.playing:
        return tr_in("of the game", "out")
    conquered = len(position.conquered(seat))
    return tr("**{conquered}** of {columns}", conquered=conquered, columns=position.mountain.to_win)


def label(position: CantStop, seat: int, press: Sequence[Move]) -> str:
    move, *then = press
    if move == ROLL and not (position.runners or position.bust_chance(seat)):
        return move_name(position, seat, move)
    if move == ROLL:
        return tr("Roll · {risk} bust", risk=_risk(position.bust_chance(seat)))
    if move == STOP:
        if _would_win(position, seat):
            return tr("Stop · win")
        return tr("Stop · keep {steps}", steps=position.at_risk(seat))
    climb = move_name(position, seat, move)
    if not then:
        return climb
    after = position.play(seat, move, no_dice)
    if then == [ROLL]:
        return tr("{climb} · roll, {risk} bust", climb=climb, risk=_risk(after.bust_chance(seat)))
    if _would_win(after, seat):
        return tr("{climb} · stop, win", climb=climb)
    return tr("{climb} · stop", climb=climb)


def move_name(position: CantStop, seat: int, move: Move) -> str:
    if move in (ROLL, STOP):
        return tr_in("button", "Roll") if move == ROLL else tr_in("button", "Stop")
    return " & ".join(map(str, move.numbers))


def _pairing(pairs: Pairs, offered: Sequence[Climb]) -> str:
    """A pair that cannot climb is struck out."""
    steps, parts = [column for climb in offered for column in climb], []
    for one, other in pairs:
        if (total := one + other) in steps:
            steps.remove(total)
            parts.append(f"{one}+{other} = **{total}**")
        else:
            parts.append(f"~~{one}+{other} = {total}~~")
    return translate(Listed(parts, "or")) if offered[1:] else " & ".join(parts)


def _why_bust(last: Ending) -> str:
    made = sorted({total for pair in splits(last.roll) for total in pair})
    sums, runners = Listed(made, "or"), dict(last.runners)
    if len(runners) < RUNNERS:
        return tr("Pairs of those dice make {sums}, where nothing is left to climb.", sums=sums)
    if runners.keys().isdisjoint(made):
        return tr(
            "Pairs of those dice make {sums}, but all three runners were on other columns.",
            sums=sums,
        )
    return tr(
        "Pairs of those dice make {sums}, but no runner was free, or could climb any higher there.",
        sums=sums,
    )


def _bust(name: str, last: Ending) -> str:
    roll, steps, columns = last.roll, last.steps, [column for column, _ in last.runners]
    if not roll:
        return tr_n(
            "⌛ {player} ran out of time on a rival's marker: **bust**, losing {count} step.",
            "⌛ {player} ran out of time on a rival's marker: **bust**, losing {count} steps.",
            steps,
            player=name,
        )
    if not columns:
        return tr("💥 {player} rolled {dice} and went **bust**.", player=name, dice=_faces(roll))
    return tr_n(
        "💥 {player} rolled {dice} and went **bust**, losing {count} step on {columns}.",
        "💥 {player} rolled {dice} and went **bust**, losing {count} steps on {columns}.",
        steps,
        player=name,
        dice=_faces(roll),
        columns=Listed(columns),
    )


def _stop(name: str, steps: int, won: Sequence[int]) -> str:
    if won:
        return tr_n(
            "⛺ {player} stopped, keeping {count} step, and **conquered {columns}**!",
            "⛺ {player} stopped, keeping {count} steps, and **conquered {columns}**!",
            steps,
            player=name,
            columns=Listed(won),
        )
    return tr_n(
        "⛺ {player} stopped, keeping {count} step.",
        "⛺ {player} stopped, keeping {count} steps.",
        steps,
        player=name,
    )


def _timeout(name: str, steps: int, won: Sequence[int]) -> str:
    if won:
        return tr_n(
            "⌛ {player} ran out of time, keeping {count} step, and **conquered {columns}**!",
            "⌛ {player} ran out of time, keeping {count} steps, and **conquered {columns}**!",
            steps,
            player=name,
            columns=Listed(won),
        )
    if not steps:
        return tr("⌛ {player} ran out of time.", player=name)
    return tr_n(
        "⌛ {player} ran out of time, keeping {count} step.",
        "⌛ {player} ran out of time, keeping {count} steps.",
        steps,
        player=name,
    )


def _risk(chance: Fraction) -> str:
    """One roll in 1,296 is 0.1%, so one decimal never hides a chance."""
    share = float(chance)
    return Percent(share, 1 if 0 < share < 1 else 0)


def _would_win(position: CantStop, seat: int) -> bool:
    mountain, reached = position.mountain, position.reached(seat)
    return sum(reached[column] == mountain.tops[column] for column in COLUMNS) >= mountain.to_win


def _faces(roll: Roll) -> str:
    return " ".join(map(str, roll))
