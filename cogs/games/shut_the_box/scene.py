"""Which boxes a viewer sees."""

from dataclasses import replace
from typing import NamedTuple

from cogs.kit.voice import tr, tr_in, translate
from rules.games.shut_the_box.box import Box, Tiles
from rules.games.shut_the_box.position import ShutTheBox, Turn
from rules.text.messages import Number, msg, msg_in

_ENDINGS = {
    "won": msg("Winner!"),
    "stuck": msg("Stuck"),
    "shut": msg("Box shut!"),
    "timeout": msg("Out of time"),
    "left": msg_in("the state of a box", "Unfinished"),
}


class Shown(NamedTuple):
    seat: int
    turn: Turn
    points: int
    """What the open tiles score."""
    live: bool
    """Whether its player is still to move in this very turn."""
    won: bool = False


def is_four_sided(position: ShutTheBox, viewer: int | None) -> bool:
    return position.contest.together and viewer is None


def round_begun(position: ShutTheBox) -> bool:
    """Until then, last round's four boxes stay on show."""
    under_way = any(not position.turns[seat].ending for seat in position.waiting)
    return under_way or any(len(scores) > position.round for scores in position.scores)


def boxes_shown(position: ShutTheBox, viewer: int | None) -> list[Shown]:
    def shown(seat: int, turn: Turn) -> Shown:
        if turn.ending == "timeout" and len(position.turns) == 1:
            turn = replace(turn, ending="left")  # nobody who plays alone has a timer
        live = seat in position.due and not turn.ending
        return Shown(seat, turn, position.box.score(turn.open), live)

    if is_four_sided(position, viewer):
        begun = round_begun(position)
        return [
            shown(seat, position.current(seat) if begun and seat in position.waiting else turn)
            for seat, turn in enumerate(position.turns)
        ]
    seat = viewer if position.contest.together else position.on_show
    if seat is not None:
        return [shown(seat, position.turns[seat])]
    seat = min(position.due or position.playing)
    return [shown(seat, position.current(seat) if position.due else position.turns[seat])]


def boxes_drawn(position: ShutTheBox, viewer: int | None) -> list[Shown]:
    """A game ends on its winner's last box, while the news still tells of the last roll."""
    winner, *others = position.playing
    turn, contested = position.turns[winner], len(position.turns) > 1
    if position.due or position.contest.together or others or not (contested and turn.ending):
        return boxes_shown(position, viewer)
    return [Shown(winner, turn, position.box.score(turn.open), live=False, won=True)]


def rows_of(box: Box) -> list[Tiles]:
    """From the back, each from the left."""
    tiles = box.all_open
    return [tiles[: box.tiles], tiles[box.tiles :]] if box.back_row else [tiles]


def caption(shown: Shown) -> tuple[str, str]:
    """What is happening in a box, and what is at stake."""
    headline = tr_in("the state of a box", "Unfinished")
    stake = tr("No score")
    if shown.turn.ending or shown.won:
        headline = translate(_ENDINGS[ending_of(shown)])
        points = Number(shown.points)
        if shown.won:
            stake = tr("Last turn: {points}", points=points)
        else:
            stake = tr("Scores {points}", points=points)
    elif shown.live:
        roll = shown.turn.roll
        headline = tr("Rolled {total}", total=sum(roll)) if roll else tr("To roll")
        stake = tr_in("what the open tiles score", "Open: {points}", points=Number(shown.points))
    return headline, stake


def ending_of(shown: Shown) -> str:
    """The turn's own ending, or "won" for a winner who did not shut the box."""
    return "won" if shown.won and shown.turn.ending != "shut" else shown.turn.ending
