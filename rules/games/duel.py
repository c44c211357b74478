"""What the coaches of solved duels share, where a match is several games with alternate openers."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar, cast

from rules.games.coach import Choice, Mistake, Review, Unit
from rules.games.game import Move, Position
from rules.games.match import Moved, Step
from rules.text.messages import Percent, msg

P = TypeVar("P", bound=Position)


def match_chance(needs: tuple[int, int], opens: bool, this_game: float, opening: float) -> float:
    """For a player who has `this_game` as their chance in a game that they open, or do not.

    `needs` is the wins that they and their rival lack, and `opening` is any opener's chance.
    """
    own, other = needs
    if not own or not other:
        return float(not own)
    following = 1 - opening if opens else opening
    after_a_win = match_chance((own - 1, other), not opens, following, opening)
    after_a_loss = match_chance((own, other - 1), not opens, following, opening)
    return this_game * after_a_win + (1 - this_game) * after_a_loss


def ranked(chances: Mapping[Move, float], rounding: float) -> tuple[Choice, ...]:
    """Best first, in percent. A move whose chance is within `rounding` of the best costs 0."""
    best = max(chances.values())
    costs = ((move, best - chance) for move, chance in chances.items())
    choices = (Choice(move, 100 * cost if cost > rounding else 0) for move, cost in costs)
    return tuple(sorted(choices, key=lambda choice: choice.cost))


def outlook(chance: float) -> str:
    return msg(
        "With best play by both, you win the match {share} of the time.", share=Percent(chance, 1)
    )


def review(
    steps: Sequence[Step],
    seat: int,
    chance_of: Callable[[P, int], float],
    choices_in: Callable[[P], Sequence[Choice]],
    why_better: Callable[[P, Move, Move], str],
) -> Review:
    def share(position: Position) -> float:
        return 100 * chance_of(cast("P", position), seat)

    luck = skill = 0.0
    mistakes = []
    for index, step in enumerate(steps):
        before, event = cast("P", step.before.position), step.event
        change = share(step.after.position) - share(before)
        cost, played = 0.0, None
        if isinstance(event, Moved):
            if event.seat == seat:
                cost, played = dict(choices_in(before))[event.move], event.move
        elif seat in event.timed_out | event.forfeited:
            cost = -change
        if cost and (isinstance(event, Moved) or seat in event.timed_out):
            best = choices_in(before)[0].move
            reason = why_better(before, best, played) if played else ""
            mistakes.append(Mistake(index, played, best, cost, reason))
        luck, skill = luck + change + cost, skill - cost
    return Review(
        par=share(steps[0].before.position),
        luck=luck,
        skill=skill,
        result=share(steps[-1].after.position),
        unit=Unit.POT,
        low_is_good=False,
        mistakes=tuple(sorted(mistakes, key=lambda mistake: -mistake.cost)),
    )
