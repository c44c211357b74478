"""One row of the results."""

from typing import NamedTuple


class Result(NamedTuple):
    """The fields are the columns, but for `seen_in`, and flags are 0 or 1."""

    serial: int
    player: int
    table_number: int
    game: str
    scale: str
    at: float
    day: int
    season: int
    people: int
    """How many sat at the table, without the computers."""
    hinted: int
    staked: int
    net: int
    place: int | None = None
    """None for somebody who only had a bet."""
    walked_out: int = 0
    prize: int = 0
    score: int = 0
    turns: int = 0
    boxes_shut: int = 0
    busts: int = 0
    rating: int | None = None
    provisional: int = 0
    formula: str = "{}"
    """The mark of the formula that rated and counted it."""
    walkover: int = 0
    new_account: int = 0
    league: int | None = None
    """Points, or None if the game was not played for any."""
    before_hint: int = 0
    """The tally is as it stood at a lone player's first hint."""
    computers: str = ""
    """The levels that sat at the table, with spaces between them."""
    threw: int = 0
    """Whether they threw the dice. Results from before the League scored places do not say."""

    @property
    def contested(self) -> bool:
        """Whether it is a win or a loss. A walkover is a loss for those who left, and no more."""
        return self._against_people and not (self.walkover and not self.walked_out)

    @property
    def ratable(self) -> bool:
        return self._against_people and not self.new_account

    @property
    def real_rival(self) -> bool:
        """Whether beating this player is worth anything in the League."""
        return self.ratable and not self.walkover

    @property
    def tallied(self) -> bool:
        """Whether its score, turns and boxes count."""
        return bool(self.before_hint or not self.hinted)

    @property
    def won(self) -> bool:
        return self.contested and self.place == 1 and not self.walkover

    @property
    def _against_people(self) -> bool:
        return self.place is not None and self.people > 1 and not self.hinted


COLUMNS = ", ".join(Result._fields)
SELECT_RESULTS = f"SELECT {COLUMNS} FROM results WHERE server_id = ?"
