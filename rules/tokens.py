"""The vocabulary of play money. Tokens move only by transfers between two accounts."""

from enum import StrEnum
from typing import NamedTuple

MOST_AT_ONCE = 1_000_000
"""The largest ante, bet, gift or grant."""


class Account(NamedTuple):
    kind: str
    """`house`, `wallet`, a table's `pot` or side `pool`, a pool's `wager`, or a `cup`."""
    owner: int = 0
    """A wallet's player, or the number of the table, pool or cup."""


HOUSE = Account("house")


def wallet(player: int) -> Account:
    """Computers, whose numbers are negative, play with the house's tokens."""
    return HOUSE if player < 0 else Account("wallet", player)


class Reason(StrEnum):
    WELCOME = "welcome"
    ANTE = "ante"
    BET = "bet"
    REFUND = "refund"
    PRIZE = "prize"
    BET_PAID = "bet-paid"
    SEASON_PRIZE = "season-prize"
    DAILY = "daily"
    DAILY_BOX = "daily-box"
    GIFT = "gift"
    GRANT = "grant"
    TAKE = "take"
    ERASED = "erased"
    IMPORT = "import"
    RESET = "reset"
    PURCHASE = "purchase"
    PURCHASE_REFUND = "purchase-refund"


class Transfer(NamedTuple):
    source: Account
    target: Account
    amount: int
    reason: Reason
