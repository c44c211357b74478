"""What the picture, its alt text and the text board all show."""

from typing import NamedTuple

from rules.games.canoga.position import Canoga, Ending, rival_of
from rules.games.game import Roll
from rules.games.shut_the_box.box import Tiles


class Scene(NamedTuple):
    open: tuple[Tiles, ...]
    roll: Roll
    state: str
    """`to-roll`, `rolled`, `stuck`, `forfeit`, or how a game ended."""
    seat: int
    """Whom the state is about: who rolls, who is stuck, who forfeited or who won."""
    mover: int | None = None
    """Who is due, unless the game on show is over."""
    reopened: tuple[Tiles, ...] = ((), ())
    """By seat, in the latest turn."""


def ending_on_show(position: Canoga) -> Ending | None:
    """The last game stays on show until the next has had a roll."""
    return position.games[-1] if position.games and position.latest is None else None


def scene_of(position: Canoga) -> Scene:
    if ending := ending_on_show(position):
        return Scene(ending.open, ending.roll, ending.how, ending.winner)
    if not position.due:
        return Scene(position.open, position.roll, "forfeit", rival_of(min(position.playing)))
    mover, turn = position.seat, position.latest
    if turn is None:
        return Scene(position.open, (), "to-roll", mover, mover)
    reopened = (turn.reopened, ()) if turn.seat else ((), turn.reopened)
    state = "stuck" if turn.stuck_on else "rolled" if position.roll else "to-roll"
    return Scene(position.open, turn.stuck_on or position.roll, state, turn.seat, mover, reopened)
