"""The options of Can't Stop, and the rules that they make."""

from dataclasses import dataclass

from rules.games.cant_stop.mountain import COLUMNS, Mountain
from rules.games.cant_stop.position import CantStop
from rules.games.game import Setting
from rules.games.options import AnyOption, Chosen, Option
from rules.games.usual import usual
from rules.refusal import Refusal
from rules.text.messages import Joined, msg, msg_in, msg_n

BOARD = Option(
    "board",
    msg("How high the columns are."),
    "ten",
    {
        "ten": msg("Every column is 10 steps high"),
        "classic": msg("Classic board: 3 to 13 steps high"),
    },
    in_lobby=True,
)
CLAIMS = Option(
    "claims",
    msg("Whom a conquered column closes for. Usually `own` on `ten`, and `all` on `classic`."),
    "own",
    {
        "own": msg("A conquered column stays open to the others"),
        "all": msg("A conquered column closes for everyone"),
    },
    in_lobby=True,
)
TO_WIN = Option(
    "columns",
    msg("How many columns it takes to win."),
    3,
    {n: msg("Climb to the top of {columns} columns to win", columns=n) for n in (3, 4, 5)},
    in_lobby=True,
)
SQUARES = Option(
    "squares",
    msg("What happens when a runner meets a rival's marker."),
    "share",
    {
        "share": msg("Runners and markers can share a step"),
        "jump": msg("Runners jump over rivals' markers"),
        "forced": msg("No stopping on a rival's marker"),
    },
    in_lobby=True,
)
OPTIONS: tuple[AnyOption, ...] = (BOARD, CLAIMS, TO_WIN, SQUARES)
_MOST_SEATS = 4
_PARTS_OF_SCALES = {
    "ten": msg_in("the board whose columns are ten steps high", "10-step board"),
    "classic": msg_in("a board of Can't Stop", "classic board"),
    "claims own": msg_in("a conquered column stays open to the others", "columns stay open"),
    "claims all": msg_in("a conquered column closes for everyone", "columns close"),
    "jump": msg_in("runners jump over rivals' markers", "runners jump"),
    "forced": msg_in("no stopping on a rival's marker", "no stopping on rivals"),
    **{f"{n} columns": msg_n("{count} column", "{count} columns", n) for n in TO_WIN.choices},
}


def scale_in_words(scale: str) -> str:
    return Joined(", ", (_PARTS_OF_SCALES.get(part, part) for part in scale.split(", ")))


def tuning() -> Chosen:
    return {"most_seats": _MOST_SEATS}


@dataclass(frozen=True)
class Rules:
    mountain: Mountain
    together = False
    most_seats: int = _MOST_SEATS

    @classmethod
    def from_options(cls, chosen: Chosen, setting: Setting) -> "Rules":
        board = BOARD.of(chosen)
        claims = "all" if board == "classic" and CLAIMS.name not in chosen else CLAIMS.of(chosen)
        seats = usual(chosen, "most_seats", _MOST_SEATS)
        return cls(Mountain(board, claims, TO_WIN.of(chosen), SQUARES.of(chosen)), seats)

    @property
    def scale(self) -> str:
        mountain = self.mountain
        scale = f"{mountain.board}, claims {mountain.claims}, {mountain.to_win} columns"
        return scale if mountain.squares == "share" else f"{scale}, {mountain.squares}"

    def check_seats(self, players: int, *, starting: bool) -> None:
        to_win = self.mountain.to_win
        if self.mountain.claims == "all" and players * (to_win - 1) >= len(COLUMNS):
            raise Refusal(
                msg(
                    "With `claims: all` and {columns} columns to win, {players} players could "
                    "close every column with nobody winning.",
                    columns=to_win,
                    players=players,
                ),
                code="too-many-for-columns",
            )

    def in_words(self) -> list[str]:
        squares = self.mountain.squares
        return [
            TO_WIN.choices[self.mountain.to_win],
            BOARD.choices[self.mountain.board],
            CLAIMS.choices[self.mountain.claims],
            *([SQUARES.choices[squares]] if squares != "share" else []),
        ]

    def begin(self, players: int, first: int) -> CantStop:
        return CantStop.begin(self.mountain, players, first)
