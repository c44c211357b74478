"""The numbers and defaults that a table was opened under, which its replay needs.

Every value in this file is a stored format. A table keeps only what differs from them, so one
that keeps nothing, as in 1.0, plays by them for ever. Add to them, and never change one.
"""

from dataclasses import dataclass, field

from rules.games.options import Chosen, Value


@dataclass(frozen=True)
class Tuning:
    """To change what an action does, add a flag whose default here is the old behaviour.

    Set it in `current_tuning.py`, and have the action ask `table.terms.tuning`.
    """

    nudge_after: float = 20
    computer_pause: float = 1.5
    misses_to_forfeit: int = 2
    lobby_life: float = 900
    lobby_lingers: float = 0
    """How long a lobby that can give way stays open. With 0, no lobby gives way."""
    last_bets: float = 60
    fair_warning: float = 30
    idle_life: float = 86_400
    gives_way_after: float = 900
    hosts_head_start: float = 120
    most_bets: int = 100
    most_at_once: int = 1_000_000
    colours: int = 6
    podium: tuple[int, ...] = (50, 30, 20)
    ready_wait: float = 300
    night_grace: float = 120
    slow_timer: float = 3_600
    ping_after: float = 2
    claim_after: float = 86_400
    untimed_life: float = 1_209_600
    marks_idlers: bool = False
    scores_as_it_stands: bool = False
    """Whether a lone person who has rolled is scored on leaving, lapsing or taking a hint."""
    usual: dict[str, Value] = field(default_factory=dict, hash=False)
    """The options' defaults and the game's own numbers, where they are not `first_usual`."""


_TABLE: Chosen = {
    "ante": 0,
    "timer": 120,
    "pace": "normal",
    "hints": "auto",
    "for-the-box": False,
    "prizes": "winner",
    "quick_choices": 1,
}
_GAMES: dict[str, Chosen] = {
    "shut-the-box": {
        **_TABLE,
        "rounds": 1,
        "variant": "plain",
        "tiles": 9,
        "closing": "any",
        "scoring": "sum",
        "one-die": "high-shut",
        "limit": 0,
        "ties": "share",
        "opening": "any",
        "sevens": "plain",
        "shut-wins": False,
        "most_seats": 8,
        "night_seats": 50,
        "night_rounds": 5,
        "elimination_rounds": 50,
    },
    "cant-stop": {
        **_TABLE,
        "board": "ten",
        "claims": "own",
        "columns": 3,
        "squares": "share",
        "most_seats": 4,
        "quick_choices": 2,
    },
}
_FIRST = vars(Tuning())


def first_usual(game: str) -> Chosen:
    """A new option goes here, with the value that plays as the game did without it."""
    return _GAMES.get(game, _TABLE)


def changes(tuning: Tuning) -> dict[str, object]:
    """What must be stored: `Tuning(**changes)` gives it back."""
    return {name: value for name, value in vars(tuning).items() if value != _FIRST[name]}
