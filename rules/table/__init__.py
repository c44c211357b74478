"""The table: a lobby, seats, a pot, a clock and a result, around any game.

>>> from rules.dice import DerivedDice
>>> dice = DerivedDice(b"a secret")
>>> terms = Terms("shut-the-box").agree({"ante": 10})
>>> table = open_table(actions.Open(1, terms, dice.commitment), now=0)
>>> for player in (1, 2):
...     table = apply(table, actions.Join(player, entropy=player, ante=10), dice, now=0).table
>>> table.pot
20
"""

from rules.table import actions
from rules.table.reducer import REDUCER, Outcome, apply, open_table, replay
from rules.table.state import Phase, Seat, Table, Why
from rules.table.terms import Reservation, Terms

__all__ = [
    "REDUCER",
    "Outcome",
    "Phase",
    "Reservation",
    "Seat",
    "Table",
    "Terms",
    "Why",
    "actions",
    "apply",
    "open_table",
    "replay",
]
