"""What one seat may know of the race for the pot while it plays a turn."""

from dataclasses import dataclass
from typing import Self

from rules.games.shut_the_box.box import Box
from rules.games.shut_the_box.position import ShutTheBox


@dataclass(frozen=True)
class Race:
    """Totals are counted from the seat's own, so that races which are alike share one plan."""

    box: Box
    made: tuple[int, ...]
    """The totals of the rivals who have played this round."""
    to_come: tuple[int, ...]
    """The totals of the others, in order of play."""
    rounds: int
    """The most that can follow this one, play-offs aside."""
    limit: int | None
    """The total that puts a player out before the last round."""
    blind: bool
    """Everyone plays at once, so nobody knows a score of this round."""
    shut_wins: bool = False

    @classmethod
    def seen_by(cls, position: ShutTheBox, seat: int) -> Self:
        contest, own = position.contest, position.counted(seat)
        rivals = sorted(position.playing - {seat})
        if contest.together:
            made = []
            to_come = [position.counted(rival, position.round) for rival in rivals]
        else:
            made = [position.counted(r) for r in rivals if r not in position.waiting]
            to_come = [position.counted(r) for r in position.waiting if r != seat]
        rounds = contest.rounds - position.round - 1 if position.playoff_from is None else 0
        return cls(
            position.box,
            tuple(sorted(total - own for total in made)),
            tuple(total - own for total in to_come),
            rounds,
            contest.limit - own if contest.limit and rounds else None,
            contest.together,
            contest.shut_wins,
        )
