"""A pool: a wager among many people, on a question, a pub night or a cup.

>>> from rules.dice import DerivedDice
>>> dice = DerivedDice(b"a secret")
>>> terms = draw_up(Kind.PICK, now=0, question="Rain on Saturday?", outcomes=["Yes", "No"])
>>> pool = open_pool(actions.Open(1, 9, terms, dice.commitment))
>>> for player, on, amount in ((1, 1, 30), (2, 1, 10), (3, 2, 25)):
...     pool = apply(pool, actions.Enter(player, on, amount), dice, now=0).pool
>>> pool = apply(pool, actions.Close(9), dice, now=0).pool
>>> pool = apply(pool, actions.Settle(9, 1), dice, now=0).pool
>>> apply(pool, actions.Agree(3, posting=1), dice, now=0).pool.paid
{1: 49, 2: 16}
"""

from rules.pools import actions
from rules.pools.reducer import REDUCER, Outcome, apply, open_pool, replay
from rules.pools.state import Phase, Pool, Poster, Posting, Stake, Verdict, Why
from rules.pools.terms import Event, Kind, Limits, Terms, draw_up
from rules.pools.timing import due_at

__all__ = [
    "REDUCER",
    "Event",
    "Kind",
    "Limits",
    "Outcome",
    "Phase",
    "Pool",
    "Poster",
    "Posting",
    "Stake",
    "Terms",
    "Verdict",
    "Why",
    "actions",
    "apply",
    "draw_up",
    "due_at",
    "open_pool",
    "replay",
]
