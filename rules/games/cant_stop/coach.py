"""The computer players and the coach of Can't Stop. See `rules.games.coach.Coach`."""

from random import Random

from rules.games.cant_stop.amateurs import novice, regular
from rules.games.cant_stop.hindsight import review, review_in_parts
from rules.games.cant_stop.outlook import Outlook, is_solo
from rules.games.cant_stop.position import CantStop
from rules.games.cant_stop.turn import best_move
from rules.games.coach import Advice, Level, Unit
from rules.games.game import Move
from rules.text.messages import Number, Percent, msg

__all__ = ["advise", "choose", "par", "review", "review_in_parts"]

_CAVEAT = msg("This turn is worked out roll by roll, but the turns after it are estimated.")


def choose(position: CantStop, seat: int, level: Level, chance: Random) -> Move:
    if level == Level.NOVICE:
        return novice(position, seat, chance)
    return regular(position, seat) if level == Level.REGULAR else best_move(position, seat)


def par(start: CantStop) -> float:
    return Outlook.of(start, 0).prospect


def advise(position: CantStop, seat: int) -> Advice:
    choices, prospect = Outlook.of(position, seat)
    if is_solo(position):
        outlook = msg(
            "Expect to finish in about {turns} turns, counting this one.", turns=Number(prospect, 1)
        )
        return Advice(choices, Unit.TURNS, outlook, _CAVEAT)
    outlook = msg("Your chance of winning is about {chance}.", chance=Percent(prospect / 100))
    return Advice(choices, Unit.POT, outlook, _CAVEAT)
