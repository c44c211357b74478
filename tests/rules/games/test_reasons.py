"""The reasons that a review gives for the better move."""

from dataclasses import replace

import pytest

from rules.games.canoga import coach as canoga
from rules.games.canoga.position import Canoga, Limits
from rules.games.cant_stop import reasons as cant_stop
from rules.games.cant_stop.position import ROLL, STOP
from rules.games.game import Move, Setting
from rules.games.high_rollers import coach as high_rollers
from rules.games.high_rollers.position import HighRollers
from rules.games.shut_the_box import reasons as shut_the_box
from rules.games.shut_the_box.box import Box
from rules.table import Terms

move = Move.parse


@pytest.mark.parametrize(
    ("box", "tiles", "best", "played", "words"),
    [
        (Box(one_die="never"), (3, 4, 7), "shut 7", "shut 4 3", "stuck 69% of the time, not 83%"),
        (Box(), (1,), "roll 1", "roll 2", "stuck 83% of the time, not 100%"),
        (Box(one_die="never"), (3, 4, 7), "shut 4 3", "shut 7", None),
    ],
)
def test_shut_the_box(box, tiles, best, played, words):
    reason = shut_the_box.why_better(box, tiles, move(best), move(played))
    assert words in reason if words else not reason


def climbing(runners, conquered=(), roll=()):
    start = Terms("cant-stop").agree({"board": "classic"}).rules_for(Setting()).begin(1, 0)
    tops = start.mountain.tops
    own = tuple(tops[c] if c in conquered else at for c, at in enumerate(start.markers[0]))
    return replace(start, markers=(own,), runners=runners, roll=roll)


def test_cant_stop():
    def why(position, best, played):
        return cant_stop.why_better(position, 0, best, played)

    assert "wins the game at once" in why(climbing(((2, 3),), (11, 12)), STOP, ROLL)
    risky = climbing(((2, 2), (3, 1), (12, 1)))
    assert why(risky, STOP, ROLL) == "Rolling risked 4 steps on a 56% chance of a bust."
    assert not why(risky, ROLL, STOP)
    near_the_top = climbing(((2, 2),), roll=(1, 1, 3, 4))
    assert "top of column 2" in why(near_the_top, move("climb 2 7"), move("climb 4 5"))
    fresh = climbing((), roll=(3, 4, 3, 4))
    assert "runner free" in why(fresh, move("climb 7 7"), move("climb 6 8"))


def test_duels():
    near_the_end = Canoga(Limits(1, 100), 0, 0, ((2, 3), (1, 2, 3)), (1, 4))
    assert "at once" in canoga.why_better(near_the_end, move("shut 3 2"), move("reopen 5"))
    hopeless = HighRollers(0, 0, 0, open=(2, 9))
    assert "81% of rolls" in high_rollers.why_better(hopeless, move("pass"), move("roll 2"))
    assert not high_rollers.why_better(hopeless, move("roll 2"), move("pass"))
