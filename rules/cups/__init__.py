"""A cup: a knockout whose matches are played at ordinary tables.

A cup says which tables it needs, and is told what happens at them. A table knows nothing of it.

>>> from rules.dice import DerivedDice
>>> dice = DerivedDice(b"a secret")
>>> terms = draw_up("shut-the-box", {"ante": 10}, now=0)
>>> cup = open_cup(actions.Open(1, 1, terms, dice.commitment), now=0)
>>> for player in (1, 2, 3):
...     cup = apply(cup, actions.Join(player, entropy=player), dice, now=0).cup
>>> cup = apply(cup, actions.Start(1, 4, {1: 1500, 2: 1600, 3: 1400}), dice, now=0).cup
>>> [match.players for match in cup.queue]
[(1, 3)]
"""

from rules.cups import actions
from rules.cups.reducer import REDUCER, Outcome, Release, apply, open_cup, replay
from rules.cups.state import Cup, Ending, Match, Phase, Stage, Why
from rules.cups.terms import Limits, Terms, draw_up
from rules.cups.timing import due_at

__all__ = [
    "REDUCER",
    "Cup",
    "Ending",
    "Limits",
    "Match",
    "Outcome",
    "Phase",
    "Release",
    "Stage",
    "Terms",
    "Why",
    "actions",
    "apply",
    "draw_up",
    "due_at",
    "open_cup",
    "replay",
]
