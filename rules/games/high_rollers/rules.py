"""The rules of High Rollers, which has no options."""

from dataclasses import dataclass

from rules.games.high_rollers.position import GAMES_TO_WIN, HighRollers
from rules.refusal import Refusal
from rules.text.messages import msg

GOAL = msg("Shut the last tile to win; get stuck and you lose")


@dataclass(frozen=True)
class Rules:
    together = False
    most_seats = 2
    scale = f"first to {GAMES_TO_WIN}"

    def check_seats(self, players: int, *, starting: bool) -> None:
        if starting and players < 2:
            raise Refusal(
                msg("High Rollers is a duel. Wait for a friend, or add a computer."),
                code="duel-needs-two",
            )

    def in_words(self) -> list[str]:
        return [
            msg("Two players share one box of 9 tiles"),
            msg("On your turn, roll or make the other roll"),
            GOAL,
            msg("A double earns a marker that insures one bad roll"),
            msg("First to {games} games wins", games=GAMES_TO_WIN),
        ]

    def begin(self, players: int, first: int) -> HighRollers:
        return HighRollers(opener=first, control=first, seat=first)
