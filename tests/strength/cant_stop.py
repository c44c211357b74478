"""How the computers play Can't Stop: `python -m tests.strength cant-stop`.

Games are seeded by name and number, the start goes round the table, and each ± is one standard
error. The Rule of 28 and Glenn and Aloi's heuristic were both made for `classic`. A full run takes
about half an hour of one core.
"""

from array import array
from random import Random
from statistics import fmean, quantiles, stdev
from time import thread_time

from rules.games.cant_stop.mountain import Mountain
from rules.games.cant_stop.position import CantStop
from tests.strength import cant_stop_players as players

CLASSIC, TEN = Mountain("classic", "all"), Mountain("ten", "own")
DEFAULTS = (CLASSIC, TEN)
SQUARES = tuple(Mountain("classic", "all", 3, squares) for squares in ("share", "jump", "forced"))
OTHERS = tuple(
    mountain
    for board in ("classic", "ten")
    for claims in ("all", "own")
    for to_win in (3, 4, 5)
    if (mountain := Mountain(board, claims, to_win)) not in DEFAULTS
)
PLAYERS = {
    "novice": players.novice,
    "regular": players.regular,
    "expert": players.expert,
    "Rule of 28": players.rule_of_28,
    "Glenn and Aloi": players.glenn_and_aloi,
    "forgetful": players.forgetful,
    "solitaire": players.solitaire,
    "spiteful": players.spiteful,
    "bolder": players.with_nerve(1.05),
    "more timid": players.with_nerve(0.95),
}
FIGURES = (
    (DEFAULTS, ("expert",), 1),
    (DEFAULTS, ("Rule of 28",), 1),
    (DEFAULTS, ("Glenn and Aloi",), 1),
    (DEFAULTS, ("regular", "novice"), 1),
    (DEFAULTS, ("expert", "regular"), 1),
    ((CLASSIC,), ("expert", "Rule of 28"), 1),
    ((CLASSIC,), ("expert", "Glenn and Aloi"), 1),
    ((TEN,), ("expert", "Rule of 28"), 0.1),
    ((TEN,), ("expert", "Glenn and Aloi"), 0.1),
    (DEFAULTS, ("expert", "solitaire"), 1),
    (DEFAULTS, ("expert", "bolder"), 0.5),
    (DEFAULTS, ("expert", "more timid"), 0.5),
    (DEFAULTS, ("expert", "expert"), 0.5),
    (DEFAULTS, ("expert", "regular", "regular"), 0.1),
    (DEFAULTS, ("expert", "regular", "regular", "regular"), 0.1),
    (OTHERS, ("expert", "regular"), 0.025),
    (OTHERS, ("expert", "solitaire"), 0.025),
    (SQUARES, ("expert", "Rule of 28"), 0.1),
    (SQUARES[1:], ("expert", "spiteful"), 0.1),
)
"""The rules, the players, and the share of `games` that each figure gets."""


def play(mountain, names, first, seed, times):
    """One whole game. The time of each choice that an expert has is added to `times`."""
    position = CantStop.begin(mountain, len(names), first)
    dice, lapses = Random(f"dice {seed}"), Random(f"lapses {seed}")

    def throw(_seat, how_many):
        return tuple(dice.choices(range(1, 7), k=how_many))

    while (seat := position.seat) is not None:
        move, *others = position.moves(seat)
        if others:
            began = thread_time()
            move = PLAYERS[names[seat]](position, seat, lapses)
            if names[seat] in ("expert", "forgetful"):
                times.append(thread_time() - began)
        position = position.play(seat, move, throw)
    return position


def measure(mountain, names, games, times):
    """Prints the first player's turns alone, or its share of wins as the start goes round."""
    title = f"{mountain.board}, claims {mountain.claims}, {mountain.to_win} columns: "
    title += "" if mountain.squares == "share" else f"{mountain.squares}: "
    title += " v ".join(names)
    ends = (play(mountain, names, n % len(names), f"{title} {n}", times) for n in range(games))
    if len(names) == 1:
        results, unit = [end.tally(0).turns for end in ends], "turns"
    else:
        results, unit = [100 * (len(end.conquered(0)) >= mountain.to_win) for end in ends], "% won"
    error = stdev(results) / games**0.5
    print(f"{title:72} {fmean(results):6.2f} ± {error:.2f} {unit}, {games} games", flush=True)


def main(games):
    times = array("d")
    for mountains, names, share in FIGURES:
        for mountain in mountains:
            measure(mountain, names, max(round(games * share), 2), times)
    print_times("in the games above", times)
    times = array("d")
    for n in range(max(games // 40, 2)):
        play(DEFAULTS[n % 2], ("forgetful", "regular"), 0, f"forgetful {n}", times)
    print_times("with no turn in the cache", times)


def print_times(when, times):
    print(
        f"{len(times):,} decisions of the expert, {when}: "
        f"{1000 * fmean(times):.2f} ms on average, "
        f"{1000 * quantiles(times, n=100)[-1]:.1f} ms at the 99th percentile, "
        f"{1000 * max(times):.0f} ms at worst"
    )
