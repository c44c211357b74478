"""One row of the credits: what counts on a board and is no table's result."""

from typing import NamedTuple


class Credit(NamedTuple):
    """The fields are the columns."""

    number: int
    serial: int
    """How many games had settled."""
    key: str
    at: float
    day: int
    season: int
    player: int
    board: str
    """The board's `key`. On the Tokens board, a credit only shows that its player took part."""
    amount: int
    replaces: int = 0
    rival: int | None = None


COLUMNS = ", ".join(Credit._fields)
SELECT_CREDITS = f"SELECT {COLUMNS} FROM credits WHERE server_id = ?"
