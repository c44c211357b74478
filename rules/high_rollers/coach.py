"""Computer players, hints and reviews for High Rollers."""

from collections.abc import Sequence
from random import Random
from typing import cast

from rules.coach import Advice, Choice, Level, Mistake, Review, Unit
from rules.game import Move, Position
from rules.high_rollers.position import PASS, ROLL, HighRollers
from rules.high_rollers.solver import chance_after, match_chance, usable_chance
from rules.match import Moved, Step
from rules.messages import Percent, msg

UNIT = Unit.POT
NOVICE_PASSES = 0.2
"""How often a novice passes, whatever the box holds."""
REGULAR_ROLLS_FROM = 0.75
"""A regular passes when the chance of a usable roll is lower, and overlooks the markers."""
_ROUNDING = 1e-9


def choose(position: HighRollers, seat: int, level: Level, chance: Random) -> Move:
    moves = position.moves(seat)
    if level is Level.EXPERT:
        return _choices(position)[0].move
    if position.roll:
        return chance.choice(moves) if level is Level.NOVICE else moves[0]
    if level is Level.NOVICE:
        passes = chance.random() < NOVICE_PASSES
    else:
        passes = usable_chance(position.open) < REGULAR_ROLLS_FROM
    return PASS if passes and position.may_pass else ROLL


def advise(position: HighRollers, seat: int) -> Advice:
    outlook = msg(
        "With best play by both, you win the match {share} of the time.",
        share=Percent(match_chance(position, seat), 1),
    )
    return Advice(_choices(position), UNIT, outlook)


def review(steps: Sequence[Step], seat: int) -> Review:
    luck = skill = 0.0
    mistakes = []
    for index, step in enumerate(steps):
        before, event = cast("HighRollers", step.before.position), step.event
        change = _share(step.after.position, seat) - _share(before, seat)
        cost, played = 0.0, None
        if isinstance(event, Moved):
            if event.seat == seat:
                cost, played = dict(_choices(before))[event.move], event.move
        elif seat in event.timed_out | event.forfeited:
            cost = -change
        if cost and (isinstance(event, Moved) or seat in event.timed_out):
            mistakes.append(Mistake(index, played, _choices(before)[0].move, cost))
        luck, skill = luck + change + cost, skill - cost
    return Review(
        par=_share(steps[0].before.position, seat),
        luck=luck,
        skill=skill,
        result=_share(steps[-1].after.position, seat),
        unit=UNIT,
        low_is_good=False,
        mistakes=tuple(sorted(mistakes, key=lambda mistake: -mistake.cost)),
        caveat=msg("Your rival's mistakes count as your luck."),
    )


def _share(position: Position, seat: int) -> float:
    return 100 * match_chance(cast("HighRollers", position), seat)


def _choices(position: HighRollers) -> tuple[Choice, ...]:
    shares = {move: 100 * chance_after(position, move) for move in position.moves(position.seat)}
    costs = ((move, max(shares.values()) - share) for move, share in shares.items())
    choices = (Choice(move, cost if cost > _ROUNDING else 0) for move, cost in costs)
    return tuple(sorted(choices, key=lambda choice: choice.cost))
