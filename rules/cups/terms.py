"""What a cup plays, for what, and within which limits. These fields are a stored format."""

from dataclasses import dataclass

from rules import table
from rules.games import GAMES
from rules.games.game import Game, Setting
from rules.games.options import AnyOption, Chosen, Option, check_each
from rules.refusal import Refusal
from rules.table.terms import ANTE, HINTS, PACE, TIMER
from rules.text.messages import Duration, msg

_DAY = 24 * 60 * 60
_PERCENTS = {"winner": (100,), "70/30": (70, 30), "50/30/10/10": (50, 30, 10, 10)}
_TIES = "ties"

PRIZES = Option(
    "prizes",
    msg("How the pot is divided."),
    "winner",
    {
        "winner": msg("Winner takes all"),
        "70/30": msg("The finalists take 70 and 30%"),
        "50/30/10/10": msg("The last four take 50, 30, 10 and 10%"),
    },
)
BEST_OF = Option(
    "best-of",
    msg("The most games that a match can take."),
    1,
    {1: msg("One game a match"), 3: msg("Best of 3 games"), 5: msg("Best of 5 games")},
)
WAIT = Option(
    "wait",
    msg("The time that players have to sit down to a match."),
    600,
    {n: Duration(n) for n in (120, 300, 600, 1_800, 3_600, 28_800, _DAY, 2 * _DAY)},
    span=range(60, 2 * _DAY + 1),
)
_OWN_OPTIONS: tuple[AnyOption, ...] = (ANTE, PRIZES, BEST_OF, WAIT)


@dataclass(frozen=True)
class Limits:
    """Every number that a replay needs. A cup keeps those with which it opened."""

    fewest_entrants: int
    most_entrants: int
    starts_within: float
    last_call: float
    """How much of the time before `starts` an outage must leave for joining."""
    most_replays: int
    """How many of a match's tables in a row can be called off before the cup is."""


LIMITS = Limits(
    fewest_entrants=3,
    most_entrants=64,
    starts_within=14 * _DAY,
    last_call=15 * 60,
    most_replays=10,
)
"""For new cups."""


@dataclass(frozen=True)
class Terms:
    """Build it with `draw_up`, which checks it."""

    each_game: table.Terms
    """The terms of every table."""
    limits: Limits
    ante: int
    percents: tuple[int, ...]
    best_of: int
    wait: int
    starts_at: float | None = None
    """Set for a cup that starts by itself."""

    def of_table(self, players: tuple[int, ...]) -> table.Terms:
        return self.each_game.as_fixture(players, self.wait, in_match=True)


def options_of(game: Game) -> tuple[AnyOption, ...]:
    playing = (option for option in game.options if option.name != _TIES)
    return (*_OWN_OPTIONS, *playing, TIMER, PACE)


def draw_up(
    game_name: str,
    typed: Chosen,
    *,
    now: float,
    starts_at: float | None = None,
    house_rules: Chosen | None = None,
) -> Terms:
    """The terms of a new cup, under today's limits. House rules apply where a cup allows them."""
    game = GAMES[game_name]
    options = options_of(game)
    if WAIT.span and typed.get(WAIT.name, WAIT.default) not in WAIT.span:
        least, most = Duration(WAIT.span[0]), Duration(WAIT.span[-1])
        raise Refusal(
            msg("`wait` must be from {least} to {most}.", least=least, most=most),
            code="wait-out-of-range",
        )
    check_each(options, typed)
    if starts_at is not None and not now < starts_at <= now + LIMITS.starts_within:
        raise Refusal(
            msg(
                "A cup must start between now and {latest} from now.",
                latest=Duration(int(LIMITS.starts_within)),
            ),
            code="starts-out-of-range",
        )

    for_tables = {option.name for option in options if option not in _OWN_OPTIONS}
    usual = {name: value for name, value in (house_rules or {}).items() if name in for_tables}
    chosen = {name: value for name, value in typed.items() if name in for_tables}
    chosen |= {ANTE.name: 0, HINTS.name: "off"}
    chosen |= {option.name: "playoff" for option in game.options if option.name == _TIES}
    each_game = table.Terms(game_name, usual).agree(chosen)
    percents = _PERCENTS[PRIZES.of(typed)]
    each_game.game.rules(each_game.chosen, Setting(False, True)).check_seats(2, starting=True)
    return Terms(
        each_game, LIMITS, ANTE.of(typed), percents, BEST_OF.of(typed), WAIT.of(typed), starts_at
    )
