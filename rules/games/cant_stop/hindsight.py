"""Splits one seat's game into par, luck and skill."""

from collections.abc import Iterator, Sequence

from rules.games.cant_stop.outlook import Outlook, is_solo, percent_or_turns, winning_chance
from rules.games.cant_stop.position import CantStop
from rules.games.cant_stop.reasons import why_better
from rules.games.cant_stop.turn import climbed, turn_of
from rules.games.coach import InParts, Mistake, Review, Unit, all_at_once
from rules.games.game import as_kind
from rules.games.match import Match, Moved, Step
from rules.refusal import Refusal
from rules.text.messages import Joined, msg

_TOO_CLOSE_TO_CALL = 0.005
"""A cost that would be shown as 0.00."""
_CAVEAT = msg("These figures are estimates.")


def review(steps: Sequence[Step], seat: int) -> Review:
    """Skill is what the seat's own decisions cost, and luck is the rest."""
    return all_at_once(review_in_parts(steps, seat))


def review_in_parts(steps: Sequence[Step], seat: int) -> InParts[Review]:
    if not steps:
        raise Refusal(
            msg("Nothing was played, so there is nothing to review."), code="nothing-played"
        )
    start, end = _position(steps[0].before), steps[-1].after
    lapses: list[Mistake] = []
    for index, step in enumerate(steps):
        yield
        lapses += _lapses(index, step, seat)
    cost = sum(lapse.cost for lapse in lapses)
    costliest = sorted(lapses, key=lambda lapse: -lapse.cost)
    shown = tuple(lapse for lapse in costliest if lapse.cost >= _TOO_CLOSE_TO_CALL)
    solo = is_solo(start)
    if solo:
        par, skill, unit = Outlook.of(start, seat).prospect, cost, Unit.TURNS
        result, note = _turns_taken(_position(end), seat)
    else:
        par, skill, unit = winning_chance(start, seat), -cost, Unit.CHANCE
        result, note = _share_won(end, seat)
        if forfeit := next((step for step in steps if _walks_out(step, seat)), None):
            skill -= winning_chance(_position(forfeit.before), seat)
            note = msg("The forfeit gave up what chance was left.")
    return Review(
        par, result - par - skill, skill, result, unit, solo, shown, Joined(" ", [_CAVEAT, note])
    )


def _lapses(index: int, step: Step, seat: int) -> Iterator[Mistake]:
    position, event = _position(step.before), step.event
    if isinstance(event, Moved):
        if event.seat == seat and len(position.moves(seat)) > 1:
            choices = Outlook.of(position, seat).choices
            best, cost = choices[0].move, dict(choices)[event.move]
            reason = why_better(position, seat, best, event.move) if cost else ""
            yield Mistake(index, event.move, best, cost, reason)
    elif seat in event.timed_out and not _walks_out(step, seat):
        yield _judge_timeout(index, position, seat)


def _judge_timeout(index: int, position: CantStop, seat: int) -> Mistake:
    """The clock takes the first listed climb, if there is a roll, and then stops or busts."""
    turn = turn_of(position, seat)
    best, gain = next(iter(turn.gains(position, seat).items()))
    if position.roll:
        position = climbed(position, seat, position.moves(seat)[0])
    kept, _ = turn.stop_and_roll(position)
    return Mistake(index, None, best, percent_or_turns(position, gain - kept))


def _walks_out(step: Step, seat: int) -> bool:
    return seat in step.after.forfeited - step.before.forfeited


def _turns_taken(end: CantStop, seat: int) -> tuple[float, str]:
    turns = end.tally(seat).turns
    if not end.due:
        return turns, ""
    note = msg("The game ended early, so the result includes the turns still expected.")
    return turns + Outlook.of(end, seat).prospect, note


def _share_won(end: Match, seat: int) -> tuple[float, str]:
    position = _position(end)
    if position.due and not end.abandoned:
        note = msg("The game ended early, so the result is the chance of winning at that point.")
        return winning_chance(position, seat), note if seat in position.playing else ""
    return (100 / end.places.count(1) if end.places[seat] == 1 else 0), ""


def _position(match: Match) -> CantStop:
    return as_kind(CantStop, match.position)
