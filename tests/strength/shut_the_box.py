"""How the computers play Shut the Box: `python -m tests.strength shut-the-box`.

Levels meet in seeded duels with ties played off, half of them started by each side. The house's
risk has no sampling error, because `shut_the_box_duel` searches for it.
"""

from random import Random
from statistics import fmean, stdev

from rules.games.coach import Level
from rules.games.game import Setting
from rules.games.shut_the_box import coach
from rules.games.shut_the_box.rules import Rules
from tests.strength.shut_the_box_duel import BestResponse, lowest_average

LADDER = ((Level.REGULAR, Level.NOVICE), (Level.EXPERT, Level.REGULAR))
PLAYED = (
    {},
    {"rounds": 5},
    {"limit": 45},
    {"scoring": "digits"},
    {"closing": "dice"},
    {"variant": "thai"},
    {"variant": "full-house"},
    {"variant": "double-shutter"},
)
SEARCHED = (
    {},
    {"scoring": "count"},
    {"scoring": "digits"},
    {"closing": "dice"},
    {"variant": "thai"},
    {"variant": "full-house"},
    {"variant": "double-shutter"},
    {"tiles": 10, "scoring": "digits"},
    {"rounds": 2},
    {"rounds": 5},
    {"rounds": 20, "scoring": "count"},
    {"limit": 10, "scoring": "count"},
    {"limit": 45},
    {"variant": "fecha-a-caixa"},
    {"variant": "fecha-a-caixa", "scoring": "digits"},
    {"opening": "2-to-go"},
    {"opening": "3-to-go"},
    {"opening": "3-down"},
    {"sevens": "unlucky"},
    {"shut-wins": True},
    {"shut-wins": True, "rounds": 5},
    {"shut-wins": True, "limit": 10, "scoring": "count"},
    {"shut-wins": True, "rounds": 3, "opening": "3-down", "sevens": "unlucky"},
)
ESTIMATED = (
    {"rounds": 2, "scoring": "digits"},
    {"rounds": 5, "scoring": "digits"},
)


def duel_rules(options):
    return Rules.from_options(options, Setting(one_winner=True))


def wins(rules, level, rival, seed):
    """Seat 0 has `level`, and starts the games with even seeds."""
    dice, lapses = Random(f"dice {seed}"), Random(f"lapses {seed}")
    position = rules.begin(2, seed % 2)
    while position.due:
        seat = min(position.due)
        move = coach.choose(position, seat, (level, rival)[seat], lapses)
        position = position.play(seat, move, lambda _, n: tuple(dice.choices(range(1, 7), k=n)))
    return position.playing == {0}


def win_rate(rules, level, rival, games):
    """With its standard error."""
    won = [wins(rules, level, rival, seed) for seed in range(games)]
    return fmean(won), stdev(won) / games**0.5


def main(games: int) -> None:
    print(f"Duels won, of {games:,}: regular against novice, and expert against regular")
    for options in PLAYED:
        rates = (win_rate(duel_rules(options), *levels, games) for levels in LADDER)
        _row(options, [f"{rate:.1%} ± {error:.1%}" for rate, error in rates])

    print("The most duels that a person can win: against the expert, and the lowest average")
    for options in (*SEARCHED, *ESTIMATED):
        rules, figures = duel_rules(options), 2 if options in ESTIMATED else None
        searches = (
            BestResponse(rules, figures=figures),
            BestResponse(rules, lowest_average, figures),
        )
        _row(options, [f"{'about ' if figures else ''}{each.chance():.3%}" for each in searches])


def _row(options, cells):
    name = ", ".join(f"`{name}: {value}`" for name, value in options.items()) or "Default"
    print("|", " | ".join([name, *cells]), "|", flush=True)
