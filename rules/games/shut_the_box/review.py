"""Splitting a seat's score into par, what the dice did to it and what its choices cost."""

from collections.abc import Iterator, Sequence
from math import fsum, ulp

from rules.games.coach import InParts, Mistake, Review, Unit, all_at_once
from rules.games.game import as_kind
from rules.games.match import Match, Moved, Step
from rules.games.shut_the_box.advice import advise, for_score
from rules.games.shut_the_box.position import ShutTheBox, Turn
from rules.games.shut_the_box.reasons import why_better
from rules.games.shut_the_box.solver import solved
from rules.text.messages import Joined, Number, msg


def par(position: ShutTheBox) -> float:
    """For one round."""
    return solved(position.box).expected_score(position.box.at_start)


def review(steps: Sequence[Step], seat: int) -> Review:
    """Covers every turn that was scored, play-offs included."""
    return all_at_once(review_in_parts(steps, seat))


def review_in_parts(steps: Sequence[Step], seat: int) -> InParts[Review]:
    if not steps:
        return Review(0.0, 0.0, 0.0, 0.0, Unit.POINTS, True, ())
    last = _position(steps[-1].after)
    scores = last.scores[seat]
    slips = list(_slips(steps, seat, len(scores)))
    excused = []
    for slip in slips:
        yield
        if _right_for_the_pot(steps[slip.step], slip, seat):
            excused.append(slip)
    mistakes = sorted((slip for slip in slips if slip not in excused), key=lambda slip: -slip.cost)

    result = float(sum(scores))
    usual = len(scores) * par(last)
    skill = fsum(slip.cost for slip in slips)
    # Floats on one grid add up with no rounding.
    grid = ulp(2 * (usual + skill + result))
    usual, skill = round(usual / grid) * grid, round(skill / grid) * grid
    caveat = _caveat(last, seat, excused)
    return Review(
        usual, result - usual - skill, skill, result, Unit.POINTS, True, tuple(mistakes), caveat
    )


def _position(match: Match) -> ShutTheBox:
    return as_kind(ShutTheBox, match.position)


def _slips(steps: Sequence[Step], seat: int, turns_scored: int) -> Iterator[Mistake]:
    """Every move and timeout that raised the expected score."""
    for index, step in enumerate(steps):
        before, event = _position(step.before), step.event
        turn = len(before.scores[seat])
        if turn == turns_scored:
            return
        if isinstance(event, Moved):
            if event.seat == seat and len(before.moves(seat)) > 1:
                choices = for_score(before, seat).choices
                if cost := dict(choices)[event.move]:
                    best = choices[0].move
                    reason = why_better(before.box, before.current(seat).open, best, event.move)
                    yield Mistake(index, event.move, best, cost, reason)
        elif timed_out := _position(step.after).scores[seat][turn:]:
            plan = solved(before.box).for_score
            best, expected = plan.ranked(before.current(seat).open, before.moves(seat))[0]
            # Where no roll could have been used, the two differ only by rounding.
            if (cost := timed_out[0] - expected) > 1e-9:
                yield Mistake(index, None, best, cost)


def _right_for_the_pot(step: Step, slip: Mistake, seat: int) -> bool:
    if slip.played is None:
        return False
    return not dict(advise(_position(step.before), seat).choices)[slip.played]


def _caveat(last: ShutTheBox, seat: int, excused: list[Mistake]) -> str:
    notes = []
    if excused:
        points = fsum(slip.cost for slip in excused)
        notes.append(
            msg(
                "Choices include {points} points spent on moves that were right for winning, "
                "which are not mistakes.",
                points=Number(points, 2),
            )
        )
    if last.playoff_from is not None and len(last.scores[seat]) > last.playoff_from:
        notes.append(msg("The score includes the play-off."))
    if not last.turns[seat].ending and last.turns[seat] != Turn(last.box.at_start):
        notes.append(msg("A turn that was never finished is left out."))
    return Joined(" ", notes)
