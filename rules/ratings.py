"""Ratings: openskill over the whole finishing order, with a limit on what one rival can change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from openskill.models import PlackettLuce

START = 1500.0
DOUBT = 100.0
MOST_FROM_ONE_RIVAL = 40.0
RIVALS_REMEMBERED = 24
GAMES_NEEDED = 10
RIVALS_NEEDED = 3

# With this beta, a lead in points means about the same odds as it does in Elo's system. Dice are
# noisy, so gamma lets doubt fall at its full rate, and a regular's rating settles.
_MODEL = PlackettLuce(mu=START, sigma=DOUBT, beta=123.0, tau=2.0, gamma=lambda *_: 1.0)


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
        return self.games < GAMES_NEEDED or len(self.takings) < RIVALS_NEEDED


class Finish(NamedTuple):
    player: int
    place: int
    walked_out: bool = False
    """They forfeited without ever throwing the dice."""


def rate(finishes: Sequence[Finish], before: Mapping[int, Rating]) -> dict[int, Rating]:
    """The new ratings after a game between people, for those whom it tested.

    Whoever walks out loses to everyone who stayed, but those are rated only against each other.
    """
    stayed = [finish for finish in finishes if not finish.walked_out]
    against_all = _rate(finishes, before) if len(stayed) < len(finishes) else {}
    leavers = {f.player: against_all[f.player] for f in finishes if f.walked_out and against_all}
    return leavers | _rate(stayed, before)


def _rate(finishes: Sequence[Finish], before: Mapping[int, Rating]) -> dict[int, Rating]:
    if len(finishes) < 2:
        return {}
    olds = [before.get(finish.player, Rating()) for finish in finishes]
    teams = _MODEL.rate(
        [[_MODEL.rating(old.mu, old.sigma)] for old in olds],
        ranks=[float(finish.place) for finish in finishes],
    )
    return {
        own.player: _limited(own, finishes, old, new.mu - old.mu, new.sigma)
        for own, old, (new,) in zip(finishes, olds, teams, strict=True)
    }


def _limited(
    own: Finish, finishes: Sequence[Finish], old: Rating, change: float, sigma: float
) -> Rating:
    """A gain is owed equally to those who were beaten, and a loss to those who did better."""
    rivals = [finish for finish in finishes if finish is not own]
    takings = {rival.player: 0.0 for rival in rivals} | dict(old.takings)
    causes = [rival.player for rival in rivals if (rival.place - own.place) * change >= 0]
    mu = old.mu
    for player in causes:
        # Limiting gains alone would drain the ratings of everyone who has regular rivals.
        wanted = takings[player] + change / len(causes)
        allowed = max(-MOST_FROM_ONE_RIVAL, min(wanted, MOST_FROM_ONE_RIVAL))
        mu += allowed - takings[player]
        takings[player] = allowed
    kept = sorted(takings, key=lambda player: (-abs(takings[player]), player))[:RIVALS_REMEMBERED]
    # Rounded, so that a recount agrees even where another machine's `exp` differs in its last bit.
    return Rating(
        round(mu, 4),
        round(min(sigma, DOUBT), 4),
        old.games + 1,
        {player: round(takings[player], 4) for player in kept},
    )
