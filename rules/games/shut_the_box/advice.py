"""Every legal move and what it costs: in points for a player alone, and otherwise in the pot."""

from math import isclose

from rules.games.coach import Advice, Choice, Unit
from rules.games.shut_the_box import pot
from rules.games.shut_the_box.position import ShutTheBox
from rules.games.shut_the_box.race import Race
from rules.games.shut_the_box.solver import solved
from rules.text.messages import Number, Percent, msg


def advise(position: ShutTheBox, seat: int) -> Advice:
    alone = len(position.playing) == 1
    return for_score(position, seat) if alone else _for_pot(position, seat)


def for_score(position: ShutTheBox, seat: int) -> Advice:
    plan = solved(position.box).for_score
    ranked = plan.ranked(position.current(seat).open, position.moves(seat))
    best = ranked[0][1]
    choices = tuple(
        Choice(move, 0.0 if isclose(score, best, rel_tol=1e-12) else score - best)
        for move, score in ranked
    )
    outlook = msg("With best play, this turn scores {score} on average.", score=Number(best, 2))
    return Advice(choices, Unit.POINTS, outlook)


def _for_pot(position: ShutTheBox, seat: int) -> Advice:
    race = Race.seen_by(position, seat)
    ranked = pot.plan_for(race).ranked(position.current(seat).open, position.moves(seat))
    best = ranked[0][1]
    choices = tuple(
        Choice(move, 0.0 if loss - best < pot.NEGLIGIBLE else 100 * (loss - best))
        for move, loss in ranked
    )
    share = msg("under {least}", least=Percent(0.001, 1)) if -best < 0.001 else Percent(-best, 1)
    outlook = msg("With best play, your chance of winning is about {share}.", share=share)
    return Advice(choices, Unit.POT, outlook, pot.caveat(race, playoff=position.contest.playoff))
