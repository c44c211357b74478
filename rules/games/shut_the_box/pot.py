"""Playing for the pot: exactly where that is quick, and otherwise by a forecast."""

from functools import lru_cache

from rules.games.shut_the_box import forecast, last_round
from rules.games.shut_the_box.graph import Floats
from rules.games.shut_the_box.race import Race
from rules.games.shut_the_box.solver import Plan, solved
from rules.text.messages import msg

NEGLIGIBLE = 2 * last_round.TIE_BREAK
"""Moves whose shares differ by less are equally good for the pot."""


def plan_for(race: Race) -> Plan:
    """Its loss is minus the seat's share of the pot."""
    return Plan(solved(race.box).graph, _values(race))


def caveat(race: Race, *, playoff: bool) -> str:
    if race.blind:
        return msg("An estimate from the completed rounds only, playing for first place.")
    if race.rounds:
        return msg(
            "An estimate: it takes every turn still to come to be a good one with no target."
        )
    if not last_round.within_reach(race):
        return msg(
            "An estimate: it takes the players still to come to play well, but with no target."
        )
    return msg("A tie counts as an equal chance in the play-off.") if playoff else ""


@lru_cache(maxsize=16)
def _values(race: Race) -> Floats:
    shares = last_round.shares(race) if last_round.within_reach(race) else forecast.shares(race)
    return last_round.play_for(solved(race.box).graph, shares)
