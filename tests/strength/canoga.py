"""How the computer plays Canoga, and whether the house is safe: `python -m tests.strength canoga`.

The expert ignores the limit of turns, so a rival might gain by playing for it. That rival is
solved exactly here, turn by turn, against the moves that the table gives the expert.
"""

from importlib.resources import files
from math import sqrt

import numpy as np

from rules.games.canoga import GAME
from rules.games.canoga._generate import Equations
from rules.games.coach import Level
from rules.games.game import Setting
from rules.local import computer, duel

PAIRINGS = (
    (Level.REGULAR, Level.NOVICE),
    (Level.EXPERT, Level.REGULAR),
    (Level.EXPERT, Level.NOVICE),
    (Level.EXPERT, Level.EXPERT),
)
START = -1
"""The state in which every tile is open."""


def shipped():
    data = np.frombuffer(files("rules.games.canoga").joinpath("solved.bin").read_bytes(), np.uint8)
    return data.reshape(-1, 3) @ [1, 2**8, 2**16] / (2**24 - 1)


class Expert:
    """Its choice of dice in each state, and where it goes with each total, or -1 if nowhere."""

    def __init__(self, equations):
        self.equations, self.plans = equations, []
        chances = shipped()
        for states, slots, targets in equations.layers:
            order = np.argsort(chances[targets], kind="stable")
            rank = np.full(12 * len(states), -1)
            np.maximum.at(rank, slots[order], np.arange(len(order)))
            goes = np.where(rank < 0, -1, targets[order][rank]).reshape(-1, 12)
            stuck = 1 - chances[equations.turned[states], None]
            one, two = (np.where(goes < 0, stuck, chances[goes]) @ equations.weights).T
            self.plans.append((states, goes, equations.may_roll_one[states] & (one > two)))

    def turn(self, stuck):
        chances = (self.equations.own == 0).astype(float)
        for states, goes, rolls_one in self.plans:
            by_total = np.where(goes < 0, stuck[states, None], chances[goes])
            one, two = (by_total @ self.equations.weights).T
            chances[states] = np.where(rolls_one, one, two)
        return chances


def opener_wins(equations, opener, second, most_turns):
    """`opener` and `second` each play a turn, given their chances when they get stuck."""
    own, rival = equations.sums[equations.own], equations.sums[equations.rival]
    opener_is_last = most_turns % 2
    stuck = (own <= rival if opener_is_last else own < rival).astype(float)
    for turn in reversed(range(most_turns)):
        chances = (second if turn % 2 else opener)(stuck)
        stuck = 1 - chances[equations.turned]
    return chances[START]


def best_rival(most_turns):
    """The chance of the expert's best rival in a game that they open, and in one they don't."""
    equations = Equations()
    expert = Expert(equations)
    return (
        opener_wins(equations, equations.turn, expert.turn, most_turns),
        1 - opener_wins(equations, expert.turn, equations.turn, most_turns),
    )


def match_chance(needs, this_game, next_game):
    own, other = needs
    if not own or not other:
        return float(not own)
    won = match_chance((own - 1, other), next_game, this_game)
    return this_game * won + (1 - this_game) * match_chance((own, other - 1), next_game, this_game)


def main(games: int):
    print(f"Canoga, {games:,} matches each, with one standard error")
    for first, second in PAIRINGS:
        share = duel("canoga", computer("canoga", first), computer("canoga", second), games).share
        print(f"{first} beats {second}: {share:.1%} ± {sqrt(share * (1 - share) / games):.1%}")
    limits = GAME.rules({}, Setting()).limits
    opening, following = best_rival(limits.most_turns)
    needs = (limits.games_to_win,) * 2
    matches = match_chance(needs, opening, following), match_chance(needs, following, opening)
    print(f"The expert's best rival wins {opening:.7%} of the games that they open,")
    print(f"{following:.7%} of the others, and {sum(matches) / 2:.7%} of matches.")
    print(f"Whoever opens the first game wins {matches[0]:.2%} of matches.")
