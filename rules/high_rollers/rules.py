"""The rules of High Rollers, which has no options."""

from dataclasses import dataclass

from rules.high_rollers.position import GAMES_TO_WIN, HighRollers
from rules.refusal import Refusal


@dataclass(frozen=True)
class Rules:
    together = False
    most_seats = 2
    scale = f"first to {GAMES_TO_WIN}"

    def check_seats(self, players: int, *, starting: bool) -> None:
        if starting and players < 2:
            raise Refusal("High Rollers is a duel. Wait for a friend, or add a computer.")

    def in_words(self) -> list[str]:
        return [
            "Two players share one box of 9 tiles",
            "On your turn, roll or make the other roll",
            "Shut the last tile to win; get stuck and you lose",
            "A double earns a marker that insures one bad roll",
            f"First to {GAMES_TO_WIN} games wins",
        ]

    def begin(self, players: int, first: int) -> HighRollers:
        return HighRollers(opener=first, control=first, seat=first)
