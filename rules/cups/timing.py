"""What falls due in a cup, and when."""

from dataclasses import replace

from rules.cups import bracket
from rules.cups.actions import GiveTime, TimeUp
from rules.cups.stakes import call_off
from rules.cups.state import Cup, Phase, Why
from rules.dice import Dice
from rules.refusal import Stale


def due_at(cup: Cup) -> float | None:
    """After the draw nothing falls due, since each match has its table's clock."""
    return cup.closes_at if cup.phase is Phase.ENTRIES else None


def time_up(cup: Cup, action: TimeUp, dice: Dice, now: float) -> Cup:
    due = due_at(cup)
    if due is None or due > now:
        raise Stale
    if cup.terms.starts_at is None:
        return call_off(cup, Why.EXPIRED)
    if len(cup.entrants) < cup.terms.limits.fewest_entrants:
        return call_off(cup, Why.TOO_FEW)
    return bracket.draw(cup, action.ratings, 0, dice)


def give_time(cup: Cup, action: GiveTime, now: float) -> Cup:
    """A cup keeps its time, unless the outage ate into the last of its entries."""
    closes_at = min(cup.closes_at + action.seconds, now + cup.terms.limits.last_call)
    if cup.phase is not Phase.ENTRIES or closes_at <= cup.closes_at:
        raise Stale
    return replace(cup, closes_at=closes_at)
