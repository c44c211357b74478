"""The most that anyone can win from the house in a duel, found by searching every line of play."""

from typing import NamedTuple

import numpy as np

from rules.games.shut_the_box.pot import plan_for
from rules.games.shut_the_box.race import Race
from rules.games.shut_the_box.solver import solved

PERSON, HOUSE = 0, 1
SETTLED = 1e-6


def expert(race):
    return plan_for(race).values


def lowest_average(race):
    return solved(race.box).for_score.values


class Duel(NamedTuple):
    """At the start of a turn."""

    rounds: int
    """Still to play after this one."""
    totals: tuple[int, int]
    mover: int
    opens: bool


class BestResponse:
    """A person who knows the house's every reply, with ties played off.

    Elimination is searched as if it had no last round. `figures` rounds the lead to so many
    significant figures, which makes `digits` small enough to search, and the result an estimate.
    """

    def __init__(self, rules, house=expert, figures=None):
        self.box, self.contest, self.house, self.figures = rules.box, rules.contest, house, figures
        self.graph = solved(rules.box).graph
        self.spreads, self.chances = {}, {}

    def chance(self):
        """Play can come back to a duel, so each pass starts from the last, and the first from 1."""
        starts = [self._round(self.contest.rounds - 1, (0, 0), seat) for seat in (PERSON, HOUSE)]
        bound = 1.0
        while True:
            self.searched = set()
            before, bound = bound, sum(map(self._search, starts)) / 2
            if before - bound < SETTLED:
                return bound

    def _round(self, rounds, totals, opener):
        """Where both play at once in full view, the person waits for the house to finish."""
        return Duel(rounds, totals, HOUSE if self.contest.together else opener, opens=True)

    def _search(self, duel):
        if duel not in self.searched:
            self.searched.add(duel)
            wins = np.array([self._after(duel, s) for s in self.graph.scores[::-1].tolist()])[::-1]
            if duel.mover == PERSON:
                self.chances[duel] = -self.graph.solve(-wins)[self.graph.start]
            else:
                self.chances[duel] = self._house_spread(duel) @ wins
        return self.chances.get(duel, 1.0)

    def _house_spread(self, duel):
        if duel not in self.spreads:
            person, house = duel.totals
            rival = (person - house,)
            made, to_come = ((), rival) if duel.opens else (rival, ())
            limit = self.contest.limit - house if self.contest.limit and duel.rounds else None
            blind, shut_wins = self.contest.together, self.contest.shut_wins
            race = Race(self.box, made, to_come, duel.rounds, limit, blind, shut_wins)
            self.spreads[duel] = self.graph.spread(self.house(race))
        return self.spreads[duel]

    def _after(self, duel, score):
        rounds, (person, house), mover, opens = duel
        if self.contest.shut_wins and not score:
            return float(mover == PERSON)
        person, house = (person + score, house) if mover == PERSON else (person, house + score)
        limit = self.contest.limit if rounds else 0
        totals = (person, house) if limit else (self._rounded(person - house), 0)
        if opens:
            return self._search(Duel(rounds, totals, 1 - mover, opens=False))
        if rounds and not (limit and max(totals) >= limit):
            return self._search(self._round(rounds - (not limit), totals, mover))
        return (
            self._search(self._round(0, (0, 0), mover))
            if person == house
            else float(person < house)
        )

    def _rounded(self, lead):
        return round(lead, self.figures - len(str(abs(lead)))) if self.figures else lead
