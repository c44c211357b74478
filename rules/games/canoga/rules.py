"""The rules of Canoga, which has no options."""

from dataclasses import dataclass
from typing import Self

from rules.games.canoga.position import Canoga, Limits
from rules.games.game import Setting
from rules.games.options import Chosen
from rules.games.usual import usual
from rules.refusal import Refusal
from rules.text.messages import msg, msg_n

# For new tables. Each table keeps its own, and hands them to its position.
_GAMES_TO_WIN = 2
_MOST_TURNS = 100

GOAL = msg("Shut your last tile, or reopen their last, to win the game")


def tuning() -> Chosen:
    return {"games_to_win": _GAMES_TO_WIN, "most_turns": _MOST_TURNS}


@dataclass(frozen=True)
class Rules:
    limits: Limits

    together = False
    most_seats = 2

    @classmethod
    def from_options(cls, chosen: Chosen, setting: Setting) -> Self:
        games_to_win = usual(chosen, "games_to_win", _GAMES_TO_WIN)
        return cls(Limits(games_to_win, usual(chosen, "most_turns", _MOST_TURNS)))

    @property
    def scale(self) -> str:
        return f"first to {self.limits.games_to_win}"

    def check_seats(self, players: int, *, starting: bool) -> None:
        if starting and players < 2:
            raise Refusal(
                msg("Canoga is a duel. Wait for a friend, or add a computer."),
                code="duel-needs-two",
            )

    def in_words(self) -> list[str]:
        return [
            msg("Each player has a box of 9 tiles"),
            msg("Use each roll to shut your own tiles, or to reopen your rival's"),
            GOAL,
            msg_n(
                "First to {count} game wins",
                "First to {count} games wins",
                self.limits.games_to_win,
            ),
        ]

    def begin(self, players: int, first: int) -> Canoga:
        return Canoga(self.limits, opener=first, seat=first)
