"""What falls due in a cup, and when."""

from dataclasses import replace

from rules.cups import bracket
from rules.cups.actions import GiveTime, TimeUp
from rules.cups.stakes import call_off
from rules.cups.state import Cup, Ending, Phase, Why
from rules.dice import Dice
from rules.refusal import Stale


def due_at(cup: Cup) -> float | None:
    """The next time that the clock must look at it. Games in play have their tables' clocks."""
    if cup.phase is Phase.ENTRIES:
        return cup.closes_at
    return min((m.deadline for m in cup.matches if m.deadline is not None), default=None)


def time_up(cup: Cup, action: TimeUp, dice: Dice, now: float) -> Cup:
    due = due_at(cup)
    if due is None or due > now:
        raise Stale
    if cup.phase is Phase.PLAYING:
        for match in cup.matches:
            if match.deadline is not None and match.deadline <= now:
                cup = bracket.put(cup, bracket.decided(match, Ending.NO_SHOW, tuple(match.seated)))
        return cup
    if cup.terms.starts_at is None:
        return call_off(cup, Why.EXPIRED)
    if len(cup.entrants) < cup.terms.limits.fewest_entrants:
        return call_off(cup, Why.TOO_FEW)
    return bracket.draw(cup, action.ratings, 0, dice)


def give_time(cup: Cup, action: GiveTime, now: float) -> Cup:
    limits, seconds = cup.terms.limits, action.seconds
    if cup.phase is Phase.ENTRIES and action.table is None:
        # A cup keeps its time, unless the outage ate into the last of its entries.
        closes_at = min(cup.closes_at + seconds, now + limits.last_call)
        if closes_at <= cup.closes_at:
            raise Stale
        return replace(cup, closes_at=closes_at)

    # Nobody ends up with more than a whole wait, or with too little to notice that the bot is back.
    longest = now + cup.terms.wait
    soonest = now + limits.fair_warning if seconds > limits.fair_warning else 0
    matches = tuple(
        replace(match, deadline=min(max(match.deadline + seconds, soonest), longest))
        if match.deadline is not None and action.table in (None, match.table)
        else match
        for match in cup.matches
    )
    if matches == cup.matches:
        raise Stale
    return replace(cup, matches=matches)
