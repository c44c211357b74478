"""The numbers that a new table is opened under. One that is open reads its own `terms.tuning`."""

from rules import pots, tokens
from rules.games.options import Chosen
from rules.table.tuning import Tuning

NUDGE_AFTER = 20
COMPUTER_PAUSE = 1.5
MISSES_TO_FORFEIT = 2
LOBBY_LIFE = 15 * 60
"""For a lobby that never gives way: a scheduled night's, or one for the box."""
LOBBY_LINGERS = 12 * 60 * 60
LAST_BETS = 60
FAIR_WARNING = 30
IDLE_LIFE = 24 * 60 * 60
GIVES_WAY_AFTER = 15 * 60
HOSTS_HEAD_START = 120
"""Seconds after the last newcomer in which only the host may start."""
MOST_BETS = 100
READY_WAIT = 5 * 60
NIGHT_GRACE = 2 * 60
SLOW_TIMER = 60 * 60
PING_AFTER = 2
"""An untimed table's nudge waits only for the press to be answered, which lets the ping in."""
CLAIM_AFTER = 24 * 60 * 60
UNTIMED_LIFE = 14 * 24 * 60 * 60
COLOURS = ("red", "blue", "yellow", "green", "purple", "orange")


def tuning(usual: Chosen, first: Chosen) -> Tuning:
    """`usual` has a game's defaults today, and `first` those that need not be stored."""
    return Tuning(
        nudge_after=NUDGE_AFTER,
        computer_pause=COMPUTER_PAUSE,
        misses_to_forfeit=MISSES_TO_FORFEIT,
        lobby_life=LOBBY_LIFE,
        lobby_lingers=LOBBY_LINGERS,
        last_bets=LAST_BETS,
        fair_warning=FAIR_WARNING,
        idle_life=IDLE_LIFE,
        gives_way_after=GIVES_WAY_AFTER,
        hosts_head_start=HOSTS_HEAD_START,
        most_bets=MOST_BETS,
        most_at_once=tokens.MOST_AT_ONCE,
        colours=len(COLOURS),
        podium=pots.PODIUM,
        ready_wait=READY_WAIT,
        night_grace=NIGHT_GRACE,
        slow_timer=SLOW_TIMER,
        ping_after=PING_AFTER,
        claim_after=CLAIM_AFTER,
        untimed_life=UNTIMED_LIFE,
        marks_idlers=True,
        scores_as_it_stands=True,
        usual={name: value for name, value in usual.items() if value != first.get(name)},
    )
