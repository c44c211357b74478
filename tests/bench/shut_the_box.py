"""What the strategy of Shut the Box costs: `python -m tests.bench.shut_the_box`."""

import tracemalloc
from itertools import product
from random import Random
from statistics import fmean
from time import process_time

from rules.games.coach import Level
from rules.games.game import Setting
from rules.games.shut_the_box import coach
from rules.games.shut_the_box.box import Box
from rules.games.shut_the_box.rules import Rules
from rules.games.shut_the_box.solver import BOXES_KEPT, Solution, solved

TABLES = (
    ({}, 2),
    ({"rounds": 3}, 4),
    ({"scoring": "digits"}, 2),
    ({"tiles": 12}, 2),
    ({"variant": "double-shutter"}, 2),
    ({"limit": 45}, 50),
)


def timed(work, *arguments):
    start = process_time()
    return work(*arguments), 1000 * (process_time() - start)


def decisions(rules, players, least):
    """The milliseconds of each real choice that the expert makes, over whole games."""
    chance, times = Random(0), []
    while len(times) < least:
        position = rules.begin(players, 0)
        while position.due:
            seat = min(position.due)
            move, time = timed(coach.choose, position, seat, Level.EXPERT, chance)
            times += [time] * (len(position.moves(seat)) > 1)
            position = position.play(
                seat, move, lambda _, n: tuple(chance.choices(range(1, 7), k=n))
            )
    return times


def fullest_caches():
    """In megabytes, with the largest boxes and plans kept."""
    tracemalloc.start()
    kinds = product(("dice", "any"), ("digits", "sum"), ("high-shut", "total-six", "never"))
    for closing, scoring, one_die in list(kinds)[: BOXES_KEPT - 1]:
        solved(Box(12, closing, one_die, scoring))
    decisions(Rules.from_options({"variant": "double-shutter", "limit": 99}, Setting()), 8, 200)
    return tracemalloc.get_traced_memory()[0] / 1e6


def main():
    print(f"Caches: {fullest_caches():.1f} MB")
    tracemalloc.stop()
    for options, players in TABLES:
        rules = Rules.from_options(options, Setting(night=players > 8))
        _, solving = timed(Solution, rules.box)
        times = decisions(rules, players, 1000)
        mean = fmean(times)
        print(
            f"{options}, {players} seats: solved in {solving:.0f} ms; a decision takes "
            f"{mean:.1f} ms ({mean / solving:.1%} of that), at most {max(times):.0f} ms"
        )


if __name__ == "__main__":
    main()
