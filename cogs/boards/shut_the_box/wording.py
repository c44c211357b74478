"""The lines of the message round the box, and its buttons."""

from collections.abc import Sequence

from cogs.art.pieces import letter_of
from cogs.boards import Player
from cogs.boards.shut_the_box.scene import Shown, boxes_shown, is_four_sided, round_begun
from rules.game import Move, Roll
from rules.shut_the_box.box import Tiles
from rules.shut_the_box.position import ROLL_ONE, ShutTheBox
from rules.words import count

_ROOM_FOR_ROUNDS = 32
_SIDES, _TILES_A_SIDE = 4, 10


def stage(position: ShutTheBox) -> str:
    contest = position.contest
    if position.playoff_from is not None:
        extra = position.round - position.playoff_from
        return f"Play-off, round {extra + 1}" if extra else "Play-off"
    if contest.limit:
        return f"Round {position.round + 1}, out at {contest.limit:,}"
    return f"Round {position.round + 1} of {contest.rounds}" if contest.rounds > 1 else ""


def news(position: ShutTheBox, players: Sequence[Player], viewer: int | None) -> str:
    ended = [shown for shown in boxes_shown(position, viewer) if shown.turn.ending]
    if is_four_sided(position, viewer):
        # The box of someone who is out stays on the table, but is no longer news.
        played = position.round + round_begun(position)
        ended = [shown for shown in ended if len(position.scores[shown.seat]) == played]
    elif not position.contest.together and position.on_show is None:
        return ""
    return "\n".join(_ending(shown, f"**{players[shown.seat].name}**") for shown in ended)


def prompt(position: ShutTheBox, seat: int) -> str:
    turn = position.current(seat)
    if not turn.roll:
        return "to roll, one die or two" if ROLL_ONE in position.moves(seat) else "to roll"
    if position.box.closing == "any":
        return f"rolled {_faces(turn.roll)}: make {sum(turn.roll)}"
    task = "pick one tile" if position.box.closing == "one-tile" else "pick the total or both dice"
    closings = position.box.closings(turn.open, turn.roll)
    if len(closings) == 1:
        task = f"only {closing_label(closings[0])} will do"
    return f"rolled {_faces(turn.roll)}: {task}"


def score(position: ShutTheBox, seat: int) -> str:
    scores = position.scores[seat]
    if position.contest.together and position.due:
        # Nobody may gain by waiting to see what the others score this round.
        scores = scores[: position.round]
    rounds = scores[: position.playoff_from]
    parts = [_added_up(rounds) if rounds else "no score yet" if position.due else "no score"]
    if playoff := scores[len(rounds) :]:
        parts.append(f"play-off {sum(playoff):,}")
    if _is_out(position, seat):
        parts.append("out")
    if _may_be_four_sided(position):
        parts.insert(0, f"box {letter_of(seat)}")
    return " · ".join(parts)


def label(position: ShutTheBox, seat: int, press: Sequence[Move]) -> str:
    move = press[0]
    if move.throws:
        return "Roll one die" if move == ROLL_ONE else "Roll"
    closing = closing_label(move.numbers)
    return f"{closing} · roll one die" if ROLL_ONE in press else closing


def closing_label(tiles: Tiles) -> str:
    return " + ".join(str(tile) if tile > 0 else f"back {-tile}" for tile in tiles)


def _ending(shown: Shown, name: str) -> str:
    turn, cost = shown.turn, f"**{count(shown.points, 'point')}**"
    if turn.ending == "shut":
        return f"🎉 {name} rolled {_faces(turn.roll)} and **shut the box!**"
    if turn.ending == "timeout":
        return f"⌛ {name} ran out of time: {cost}."
    return f"🎲 {name} rolled {_faces(turn.roll)} and is stuck: {cost}."


def _faces(roll: Roll) -> str:
    return " + ".join(map(str, roll))


def _added_up(scores: Sequence[int]) -> str:
    """With as many of the latest rounds as there is room for."""
    total = f"**{sum(scores):,}**"
    if len(scores) == 1:
        return total
    terms = [f"{points:,}" for points in scores]
    while len(" + ".join(terms)) > _ROOM_FOR_ROUNDS:
        terms = ["…", *terms[2:]] if terms[0] == "…" else ["…", *terms[1:]]
    return f"{' + '.join(terms)} = {total}"


def _is_out(position: ShutTheBox, seat: int) -> bool:
    """At the end only the winners are still playing, but those who lost on points are not out."""
    if seat in position.playing:
        return False
    left_early = len(position.scores[seat]) <= position.round
    return bool(position.due) or left_early or 0 < position.contest.limit <= position.total(seat)


def _may_be_four_sided(position: ShutTheBox) -> bool:
    """Its boxes are lettered. A position does not say whether it is a small pub night instead."""
    small = len(position.scores) <= _SIDES and position.box.tiles == _TILES_A_SIDE
    return position.contest.together and small
