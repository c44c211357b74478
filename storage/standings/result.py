"""One row of the results."""

from typing import NamedTuple


class Result(NamedTuple):
    """The fields are the columns, and flags are 0 or 1."""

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

    @property
    def contested(self) -> bool:
        """Whether it counts for wins and ratings."""
        return self.place is not None and self.people > 1 and not self.hinted

    @property
    def won(self) -> bool:
        return self.contested and self.place == 1


COLUMNS = ", ".join(Result._fields)
SELECT_RESULTS = f"SELECT {COLUMNS} FROM results WHERE server_id = ?"
