"""Why one move beats another, where the position shows it at a glance."""

from rules.games.cant_stop.position import ROLL, STOP, CantStop
from rules.games.cant_stop.turn import best_move, climbed
from rules.games.coach import WINS_AT_ONCE
from rules.games.game import Move, no_dice
from rules.text.messages import Percent, msg, msg_n

_SMALL_RISK = 0.25


def why_better(position: CantStop, seat: int, best: Move, played: Move) -> str:
    """A message, or nothing where there is no one plain reason."""
    risk = float(position.bust_chance(seat))
    if best == ROLL:
        if risk > _SMALL_RISK:
            return ""
        return msg("The chance of a bust was only {risk}.", risk=Percent(risk))
    if best != STOP:
        return _better_climb(climbed(position, seat, best), climbed(position, seat, played), seat)
    if _can_win(position, seat):
        return WINS_AT_ONCE
    if not risk:
        return ""
    return msg_n(
        "Rolling risked {count} step on a {risk} chance of a bust.",
        "Rolling risked {count} steps on a {risk} chance of a bust.",
        position.at_risk(seat),
        risk=Percent(risk),
    )


def _better_climb(best: CantStop, played: CantStop, seat: int) -> str:
    if _can_win(best, seat) and not _can_win(played, seat):
        return msg("Stopping after it wins the game.")
    if len(_summits(best)) > len(_summits(played)):
        column = min(_summits(best) - _summits(played))
        return msg("It reaches the top of column {column}.", column=column)
    # Runners and risks are no reason for somebody who should now stop.
    if best_move(best, seat) != ROLL:
        return ""
    if len(best.runners) < len(played.runners):
        return msg("It keeps a runner free.")
    lower, higher = (Percent(float(after.bust_chance(seat))) for after in (best, played))
    if best.bust_chance(seat) >= played.bust_chance(seat) or lower == higher:
        return ""
    return msg(
        "With it, the next roll busts {lower} of the time, not {higher}.",
        lower=lower,
        higher=higher,
    )


def _can_win(position: CantStop, seat: int) -> bool:
    return STOP in position.moves(seat) and not position.play(seat, STOP, no_dice).due


def _summits(position: CantStop) -> set[int]:
    return {column for column, at in position.runners if at == position.mountain.tops[column]}
