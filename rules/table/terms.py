"""What a table plays, and for what."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.games import GAMES
from rules.games.game import Game, Rules, Setting
from rules.games.options import AnyOption, Chosen, Option, Value, check_each, over_defaults
from rules.games.usual import ChosenAtTable
from rules.pots import WINNER_TAKES_ALL
from rules.refusal import Refusal
from rules.table import current_tuning
from rules.table.tuning import Tuning, first_usual
from rules.text.messages import Duration, msg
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
    msg("Whether players may ask for the best move. A hint can keep a game off the leaderboards."),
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


def usual_today(game: Game) -> Chosen:
    """The options' defaults and the game's own numbers. A replay must not read them."""
    options = (*options_of(game), *options_of(game, night=True))
    defaults = {option.name: option.default for option in options}
    if game.quick_by_default:
        defaults[PACE.name] = "quick"
    return {**defaults, **game.tuning(), "quick_choices": game.quick_choices}


@dataclass(frozen=True)
class Reservation:
    """Every seat is kept for somebody, and the game starts when all of them have sat down."""

    players: tuple[int, ...]
    challenger: int | None = None
    """They host the table, and the others may decline. With none, there is no host."""
    wait: float | None = None
    """Seconds in which to sit down, if it is not as long as any lobby lasts."""
    one_winner: bool = False
    rematch: bool = True
    in_match: bool = False
    """The game is one of a match, which scores in the League in its place."""


_TODAY = Tuning()
"""Stands for today's tuning, which depends on the game."""


@dataclass(frozen=True)
class Terms:
    """Build it with `agree`, which checks it. What every move asks of it is worked out once."""

    game_name: str
    chosen: dict[str, Value] = field(default_factory=dict)
    night: bool = False
    starts_at: float | None = None
    """Set for a scheduled night, which has no host and starts by itself."""
    tuning: Tuning = field(default=_TODAY, repr=False)
    """Today's, unless it is given. It never changes once the table is open."""
    reservation: Reservation | None = None
    untimed: bool = False
    """The bot cannot speak there unasked, so nobody is hurried. See `silence.py`."""

    def __post_init__(self) -> None:
        if self.tuning is _TODAY and self.game_name in GAMES:
            tuning = current_tuning.tuning(usual_today(self.game), first_usual(self.game_name))
            object.__setattr__(self, "tuning", tuning)
        object.__setattr__(self, "chosen", self._at_table(self.chosen))

    @property
    def game(self) -> Game:
        return GAMES[self.game_name]

    @property
    def options(self) -> tuple[AnyOption, ...]:
        return options_of(self.game, night=self.night)

    @cached_property
    def ante(self) -> int:
        return ANTE.of(self.chosen)

    @cached_property
    def timer(self) -> int:
        return TIMER.of(self.chosen)

    @property
    def allowance(self) -> float:
        """How long a person can take over a decision before it may cost them."""
        return max(self.timer, self.tuning.claim_after) if self.untimed else self.timer

    @cached_property
    def quick(self) -> bool:
        return PACE.of(self.chosen) == "quick"

    @property
    def pace_is_notable(self) -> bool:
        """The normal pace goes without saying, unless the game is usually quick."""
        return self.quick or self.game.quick_by_default

    @cached_property
    def for_the_box(self) -> bool:
        return FOR_THE_BOX.of(self.chosen)

    @property
    def in_match(self) -> bool:
        return self.reservation is not None and self.reservation.in_match

    @property
    def percents(self) -> tuple[int, ...]:
        return WINNER_TAKES_ALL if PRIZES.of(self.chosen) == "winner" else self.tuning.podium

    def agree(self, typed: Chosen) -> "Terms":
        """With these options set. Any present option that conflicts with them is dropped."""
        return replace(self, chosen=dict(over_defaults(typed, self.chosen, self._check)))

    def again(self) -> "Terms":
        """For a rematch: what was chosen, under today's tuning and open to anybody at any time."""
        return replace(self, starts_at=None, tuning=_TODAY, reservation=None).agree({})

    def as_challenge(self, challenger: int, rival: int) -> "Terms":
        return self.reserved(Reservation((challenger, rival), challenger))

    def as_fixture(self, players: Sequence[int], wait: float, *, in_match: bool = False) -> "Terms":
        """For a game that something else has arranged: no host, ante, hints or shared win."""
        kept = Reservation(
            tuple(players), wait=wait, one_winner=True, rematch=False, in_match=in_match
        )
        return self.agree({ANTE.name: 0, HINTS.name: "off"}).reserved(kept)

    def reserved(self, reservation: Reservation) -> "Terms":
        players = reservation.players
        if len(set(players)) < max(2, len(players)) or min(players) < 1 or self.starts_at:
            raise ValueError("seats are reserved for two or more people, and at no set time")
        if reservation.challenger not in (None, *players):
            raise ValueError("the challenger must have a seat")
        rules = self.game.rules(self.chosen, Setting(self.night, reservation.one_winner))
        if len(players) > rules.most_seats:
            raise ValueError(f"these rules seat only {rules.most_seats}")
        rules.check_seats(len(players), starting=True)
        return replace(self, reservation=reservation)

    def rules_for(self, setting: Setting) -> Rules:
        if setting not in self._rules_made:
            self._rules_made[setting] = self.game.rules(self.chosen, setting)
        return self._rules_made[setting]

    @cached_property
    def _rules_made(self) -> dict[Setting, Rules]:
        return {}

    def _at_table(self, chosen: Chosen) -> ChosenAtTable:
        first, changed = first_usual(self.game_name), self.tuning.usual
        at_table = ChosenAtTable(chosen)
        at_table.usual = {**first, **changed} if changed else first
        return at_table

    def _check(self, chosen: Chosen) -> None:
        chosen = self._at_table(chosen)
        check_each(self.options, chosen)
        self.game.rules(chosen, Setting(self.night))
        if FOR_THE_BOX.of(chosen) and self.untimed:
            raise Refusal(
                msg("Only a server has a box, so leave `for-the-box` out here."), code="no-box-here"
            )
        if FOR_THE_BOX.of(chosen) and self.game.shared_win.items() & chosen.items():
            raise Refusal(
                msg("The box cannot be shared, so `for-the-box` plays ties off."),
                code="box-not-shared",
            )
