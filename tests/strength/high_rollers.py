"""How the computer's levels compare at High Rollers: `python -m tests.strength.high_rollers`."""

import sys
from math import sqrt
from random import Random

from rules.games.coach import Level
from rules.games.high_rollers import coach
from rules.games.high_rollers.rules import Rules
from rules.games.high_rollers.solver import match_chance

PAIRINGS = (
    (Level.REGULAR, Level.NOVICE),
    (Level.EXPERT, Level.REGULAR),
    (Level.EXPERT, Level.NOVICE),
    (Level.EXPERT, Level.EXPERT),
)


def wins(levels, seed):
    """Whether the first of the two levels wins a match. It opens when the seed is even."""
    chance, position = Random(seed), Rules().begin(2, first=seed % 2)

    def throw(seat, how_many):
        return tuple(chance.randint(1, 6) for _ in range(how_many))

    while position.due:
        seat = position.seat
        position = position.play(seat, coach.choose(position, seat, levels[seat], chance), throw)
    return 0 in position.playing


def share_won(levels, games):
    return sum(wins(levels, seed) for seed in range(games)) / games


def main(games: int):
    print(f"High Rollers, {games:,} matches each, with one standard error")
    for levels in PAIRINGS:
        share = share_won(levels, games)
        error = sqrt(share * (1 - share) / games)
        print(f"{levels[0]} beats {levels[1]}: {share:.1%} ± {error:.1%}")
    print(f"With best play the opener wins {match_chance(Rules().begin(2, 0), 0):.2%} of matches")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 4_000)
