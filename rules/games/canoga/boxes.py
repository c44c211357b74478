"""The two boxes as the player with the dice sees them, and what a roll can do to them."""

from typing import NamedTuple

from rules.games.game import Move, Roll
from rules.games.shut_the_box.box import Box, Tiles, without

BOX = Box(tiles=9, closing="any", one_die="high-shut")

ROLL_TWO = Move("roll", (2,))
ROLL_ONE = Move("roll", (1,))


class Boxes(NamedTuple):
    """The open tiles of each."""

    own: Tiles
    rival: Tiles

    @property
    def turned(self) -> "Boxes":
        """As the rival sees them."""
        return Boxes(self.rival, self.own)

    def throws(self) -> tuple[Move, ...]:
        return (ROLL_TWO, ROLL_ONE) if BOX.allows_one_die(self.own) else (ROLL_TWO,)

    def uses(self, roll: Roll) -> tuple[Move, ...]:
        shutting = BOX.closings(self.own, roll)
        reopening = BOX.closings(without(BOX.all_open, self.rival), roll)
        return (
            *(Move("shut", tiles) for tiles in shutting),
            *(Move("reopen", tiles) for tiles in reopening),
        )

    def after(self, use: Move) -> "Boxes":
        if use.verb == "shut":
            return Boxes(without(self.own, use.numbers), self.rival)
        return Boxes(self.own, tuple(sorted(self.rival + use.numbers)))

    def won_by(self, use: Move) -> bool:
        """A rival's box that is wide open wins nothing, unless this move has made it so."""
        if use.verb == "shut":
            return len(use.numbers) == len(self.own)
        return len(use.numbers) + len(self.rival) == BOX.tiles
