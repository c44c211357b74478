"""Ratings: Plackett-Luce over the finishing order, with a limit on what one rival can change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import exp, sqrt
from typing import NamedTuple

from openskill.models import PlackettLuce

from rules.ranking.formula import Formula

START = 1500.0
DOUBT = 100.0
MOST_FROM_ONE_RIVAL = 40.0
RIVALS_REMEMBERED = 24
GAMES_NEEDED = 10
RIVALS_NEEDED = 3
# With this beta, a lead in points means about the same odds as it does in Elo's system.
_BETA = 123.0
_TAU = 2.0
_METHOD = 2


@dataclass(frozen=True)
class Rating:
    mu: float = START
    sigma: float = DOUBT
    games: int = 0
    takings: Mapping[int, float] = field(default_factory=dict)
    """Points won from each rival, less points lost to them. Only the largest are kept."""

    @property
    def points(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.provisional_by(todays_formula())

    def provisional_by(self, formula: Formula) -> bool:
        return self.games < formula.games_needed or len(self.takings) < formula.rivals_needed


class Finish(NamedTuple):
    player: int
    place: int
    walked_out: bool = False
    """They forfeited without ever throwing the dice."""


def todays_formula() -> Formula:
    return Formula(
        method=_METHOD,
        start=START,
        doubt=DOUBT,
        beta=_BETA,
        tau=_TAU,
        most_from_one_rival=MOST_FROM_ONE_RIVAL,
        rivals_remembered=RIVALS_REMEMBERED,
        games_needed=GAMES_NEEDED,
        rivals_needed=RIVALS_NEEDED,
        counts_refunds=False,
    )


def rate(
    finishes: Sequence[Finish], before: Mapping[int, Rating], formula: Formula | None = None
) -> dict[int, Rating]:
    """The new ratings after a game between people, for those whom it tested.

    Whoever walks out loses to everyone who stayed, but those are rated only against each other.
    A recount passes the formula that rated the game at the time.
    """
    formula = formula or todays_formula()
    return _METHODS[formula.method](finishes, before, formula)


def _first_method(
    finishes: Sequence[Finish], before: Mapping[int, Rating], formula: Formula
) -> dict[int, Rating]:
    stayed = [finish for finish in finishes if not finish.walked_out]
    against_all = _rate(finishes, before, formula) if len(stayed) < len(finishes) else {}
    leavers = {f.player: against_all[f.player] for f in finishes if f.walked_out and against_all}
    return leavers | _rate(stayed, before, formula)


def _second_method(
    finishes: Sequence[Finish], before: Mapping[int, Rating], formula: Formula
) -> dict[int, Rating]:
    """The first, but a better place always gets more, whoever ties or walks out."""
    last = max((finish.place for finish in finishes if not finish.walked_out), default=0)
    stayed = [finish for finish in finishes if finish.place <= last]
    leavers = [finish for finish in finishes if finish.place > last]
    if not stayed:
        return {}
    olds = {f.player: before.get(f.player, Rating(formula.start, formula.doubt)) for f in finishes}

    def spread(field: Sequence[Finish]) -> float:
        noise = formula.tau**2 + formula.beta**2
        return sqrt(sum(olds[finish.player].sigma ** 2 + noise for finish in field))

    after = {}
    if stayed[1:]:
        moves = _plackett_luce(stayed, olds, spread(stayed), formula)
        after = {
            own.player: _limited(own, stayed, olds[own.player], *moves[own.player], formula)
            for own in stayed
        }
    for own in leavers:
        field = [*stayed, own]
        # On the scale of those who stayed, so that this costs more than being the last of them.
        scale = spread(stayed if stayed[1:] else field)
        loss, sigma = _plackett_luce(field, olds, scale, formula)[own.player]
        loss *= 1 + sum(other.place < own.place for other in leavers) / len(finishes)
        after[own.player] = _limited(own, finishes, olds[own.player], loss, sigma, formula)
    return after


def _plackett_luce(
    finishes: Sequence[Finish], olds: Mapping[int, Rating], spread: float, formula: Formula
) -> dict[int, tuple[float, float]]:
    """Each player's change and new doubt. Without ties, this is openskill's own update.

    openskill gives those who tie a fraction of one place. Here they share the places that they
    cover, by Efron's method: each place is drawn from what remains of them and from all below.
    """
    left = {
        finish.player: exp((olds[finish.player].mu - formula.start) / spread) for finish in finishes
    }
    surprise, learned = dict.fromkeys(left, 1.0), dict.fromkeys(left, 0.0)
    for place in sorted({finish.place for finish in finishes}):
        tied = {finish.player for finish in finishes if finish.place == place}
        for drawn in range(len(tied)):
            remains = 1 - drawn / len(tied)
            strengths = {n: each * remains if n in tied else each for n, each in left.items()}
            total = sum(strengths.values())
            for player, strength in strengths.items():
                chance = strength / total
                surprise[player] -= chance
                learned[player] += chance * (1 - chance)
        left = {player: strength for player, strength in left.items() if player not in tied}

    def move(player: int) -> tuple[float, float]:
        variance = olds[player].sigma ** 2 + formula.tau**2
        kept = max(1 - learned[player] * variance / spread**2, 0.0001)
        return surprise[player] * variance / spread, sqrt(variance * kept)

    return {player: move(player) for player in surprise}


_METHODS = {1: _first_method, 2: _second_method}
"""Stored results name these, so other arithmetic is a new method, and never an edit to one."""


@lru_cache(maxsize=8)
def _model(formula: Formula) -> PlackettLuce:
    # Dice are noisy, so gamma lets doubt fall at its full rate, and a regular's rating settles.
    return PlackettLuce(
        mu=formula.start,
        sigma=formula.doubt,
        beta=formula.beta,
        tau=formula.tau,
        gamma=lambda *_: 1.0,
    )


def _rate(
    finishes: Sequence[Finish], before: Mapping[int, Rating], formula: Formula
) -> dict[int, Rating]:
    if len(finishes) < 2:
        return {}
    model, newcomer = _model(formula), Rating(formula.start, formula.doubt)
    olds = [before.get(finish.player, newcomer) for finish in finishes]
    teams = model.rate(
        [[model.rating(old.mu, old.sigma)] for old in olds],
        ranks=[float(finish.place) for finish in finishes],
    )
    return {
        own.player: _limited(own, finishes, old, new.mu - old.mu, new.sigma, formula)
        for own, old, (new,) in zip(finishes, olds, teams, strict=True)
    }


def _limited(
    own: Finish,
    finishes: Sequence[Finish],
    old: Rating,
    change: float,
    sigma: float,
    formula: Formula,
) -> Rating:
    """A gain is owed equally to those who were beaten, and a loss to those who did better."""
    rivals = [finish for finish in finishes if finish is not own]
    takings = {rival.player: 0.0 for rival in rivals} | dict(old.takings)
    causes = [rival.player for rival in rivals if (rival.place - own.place) * change >= 0]
    mu, most = old.mu, formula.most_from_one_rival
    for player in causes:
        # Limiting gains alone would drain the ratings of everyone who has regular rivals.
        wanted = takings[player] + change / len(causes)
        allowed = max(-most, min(wanted, most))
        mu += allowed - takings[player]
        takings[player] = allowed
    largest = sorted(takings, key=lambda player: (-abs(takings[player]), player))
    # Rounded, so that a recount agrees even where another machine's `exp` differs in its last bit.
    return Rating(
        round(mu, 4),
        round(min(sigma, formula.doubt), 4),
        old.games + 1,
        {player: round(takings[player], 4) for player in largest[: formula.rivals_remembered]},
    )
