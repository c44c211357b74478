"""How a result was rated and counted, which a recount needs.

The defaults are a stored format. They are 1.0's values, and a result's mark holds only what
differs from them. Add to them, and never change one.
"""

import json
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True)
class Formula:
    method: int = 1
    """Which arithmetic in `rules.ranking.ratings` uses these numbers."""
    start: float = 1500.0
    doubt: float = 100.0
    beta: float = 123.0
    tau: float = 2.0
    most_from_one_rival: float = 40.0
    rivals_remembered: int = 24
    games_needed: int = 10
    rivals_needed: int = 3
    turns_needed: int = 10
    whole_from: int = 1_000
    league_points: tuple[int, ...] = ()
    """For the first, second and later wins over one rival in a week."""
    league_per_rival: int = 0
    league_fewest_rivals: int = 2
    counts_refunds: bool = True
    """Whether a bet that only came back puts its punter on Net winnings."""

    @property
    def keeps_movement(self) -> bool:
        """1.0's results left no note of the week in which they changed a line."""
        return self.method > 1

    @property
    def mark(self) -> str:
        first = vars(Formula())
        changes = {name: value for name, value in vars(self).items() if value != first[name]}
        return json.dumps(changes, separators=(",", ":"))


@lru_cache(maxsize=64)
def marked(mark: str) -> Formula:
    changes = json.loads(mark)
    return Formula(**changes | {"league_points": tuple(changes.get("league_points", ()))})
