"""Gathers today's constants for a new table. Nothing else in a replay may read them."""

from rules import pots, tokens
from rules.game import Game
from rules.options import Chosen
from rules.table import lobby, play, ready, state, timing
from rules.table._tuning import Tuning, first_usual
from rules.table.terms import options_of


def tuning(game: Game) -> Tuning:
    first = first_usual(game.name)
    return Tuning(
        nudge_after=play.NUDGE_AFTER,
        computer_pause=play.COMPUTER_PAUSE,
        misses_to_forfeit=play.MISSES_TO_FORFEIT,
        lobby_life=timing.LOBBY_LIFE,
        last_bets=timing.LAST_BETS,
        fair_warning=timing.FAIR_WARNING,
        idle_life=timing.IDLE_LIFE,
        gives_way_after=timing.GIVES_WAY_AFTER,
        hosts_head_start=lobby.HOSTS_HEAD_START,
        most_bets=lobby.MOST_BETS,
        most_at_once=tokens.MOST_AT_ONCE,
        colours=len(state.COLOURS),
        podium=pots.PODIUM,
        ready_wait=ready.READY_WAIT,
        night_grace=ready.NIGHT_GRACE,
        slow_timer=ready.SLOW_TIMER,
        marks_idlers=True,
        scores_as_it_stands=True,
        usual={name: value for name, value in usual(game).items() if value != first.get(name)},
    )


def usual(game: Game) -> Chosen:
    options = (*options_of(game), *options_of(game, night=True))
    defaults = {option.name: option.default for option in options}
    return {**defaults, **game.tuning(), "quick_choices": game.quick_choices}
