"""What a table plays, and for what."""

from dataclasses import dataclass, field, replace

from rules._usual import ChosenAtTable
from rules.game import Game, Setting
from rules.games import GAMES
from rules.messages import Duration, msg
from rules.options import AnyOption, Chosen, Option, Value, check_each, over_defaults
from rules.pots import WINNER_TAKES_ALL
from rules.refusal import Refusal
from rules.table._tuning import Tuning, first_usual
from rules.tokens import MOST_AT_ONCE

PUB_GAME = next(name for name, game in GAMES.items() if game.pub_game)
"""The game of pub nights, and of the server's box."""

ANTE = Option(
    "ante",
    msg("What every player pays into the pot. The winner takes it."),
    0,
    {0: msg("No ante")} | {n: msg("Ante {amount}", amount=n) for n in (5, 10, 25, 50, 100, 250)},
    span=range(MOST_AT_ONCE + 1),
    in_lobby=True,
)
TIMER = Option(
    "timer",
    msg("The time allowed for each decision, or for a whole round on a pub night."),
    120,
    {n: Duration(n) for n in (30, 60, 120, 300, 900, 3_600, 28_800, 86_400, 172_800)},
    in_lobby=True,
)
PACE = Option(
    "pace",
    msg("Quick rolls for you, which takes about half the presses."),
    "normal",
    {"normal": msg("Normal pace: press for every roll"), "quick": msg("Quick pace: rolls for you")},
    in_lobby=True,
)
HINTS = Option(
    "hints",
    msg("Whether players may ask for the best move. A hinted game counts on no leaderboard."),
    "auto",
    {
        "auto": msg("Hints when there is no stake or rating"),
        "on": msg("Hints on"),
        "off": msg("Hints off"),
    },
    in_lobby=True,
)
FOR_THE_BOX = Option(
    "for-the-box",
    msg("The winner holds this server's box."),
    False,
    {False: msg("Not for the box"), True: msg("For the box")},
)
PRIZES = Option(
    "prizes",
    msg("How the pot is divided."),
    "winner",
    {"winner": msg("Winner takes all"), "50/30/20": msg("The top three take 50, 30 and 20%")},
    in_lobby=True,
)


def options_of(game: Game, *, night: bool = False) -> tuple[AnyOption, ...]:
    extra: tuple[AnyOption, ...] = (FOR_THE_BOX,) if game.pub_game else ()
    return (ANTE, *game.options, TIMER, PACE, HINTS, *((PRIZES,) if night else extra))


_TODAY = Tuning()
"""Stands for today's tuning, which depends on the game."""


@dataclass(frozen=True)
class Terms:
    """Build it with `agree`, which checks it."""

    game_name: str
    chosen: dict[str, Value] = field(default_factory=dict)
    night: bool = False
    starts_at: float | None = None
    """Set for a scheduled night, which has no host and starts by itself."""
    tuning: Tuning = field(default=_TODAY, repr=False)
    """Today's, unless it is given. It never changes once the table is open."""

    def __post_init__(self) -> None:
        if self.tuning is _TODAY and self.game_name in GAMES:
            # The constants are in modules that import this one.
            from rules.table import _today

            object.__setattr__(self, "tuning", _today.tuning(self.game))
        object.__setattr__(self, "chosen", self._at_table(self.chosen))

    @property
    def game(self) -> Game:
        return GAMES[self.game_name]

    @property
    def options(self) -> tuple[AnyOption, ...]:
        return options_of(self.game, night=self.night)

    @property
    def ante(self) -> int:
        return ANTE.of(self.chosen)

    @property
    def timer(self) -> int:
        return TIMER.of(self.chosen)

    @property
    def quick(self) -> bool:
        return PACE.of(self.chosen) == "quick"

    @property
    def for_the_box(self) -> bool:
        return FOR_THE_BOX.of(self.chosen)

    @property
    def percents(self) -> tuple[int, ...]:
        return WINNER_TAKES_ALL if PRIZES.of(self.chosen) == "winner" else self.tuning.podium

    def agree(self, typed: Chosen) -> "Terms":
        """With these options set. Any present option that conflicts with them is dropped."""
        return replace(self, chosen=dict(over_defaults(typed, self.chosen, self._check)))

    def again(self) -> "Terms":
        """For a rematch: what was chosen, under today's tuning and with no set time."""
        return replace(self, starts_at=None, tuning=_TODAY).agree({})

    def _at_table(self, chosen: Chosen) -> ChosenAtTable:
        first, changed = first_usual(self.game_name), self.tuning.usual
        at_table = ChosenAtTable(chosen)
        at_table.usual = {**first, **changed} if changed else first
        return at_table

    def _check(self, chosen: Chosen) -> None:
        chosen = self._at_table(chosen)
        check_each(self.options, chosen)
        self.game.rules(chosen, Setting(self.night))
        if FOR_THE_BOX.of(chosen) and self.game.shared_win.items() & chosen.items():
            raise Refusal(
                msg("The box cannot be shared, so `for-the-box` plays ties off."),
                code="box-not-shared",
            )
