"""Stakes and their transfers in words, for each kind that `storage.stakes` lists."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rules.messages import Listed, Number, msg, msg_n
from rules.tokens import Reason


class Words(NamedTuple):
    staked: Callable[[int, Sequence[int]], str]
    """Takes how much is staked, and the numbers of those where it is."""
    transfers: Callable[[int | str], Mapping[Reason, str]]
    """Takes a number, and names each transfer that can go in or out of it."""


WORDS: dict[str, Words] = {
    "tables": Words(
        lambda amount, numbers: msg_n(
            "**{amount}** more staked in game {games}",
            "**{amount}** more staked in games {games}",
            len(numbers),
            amount=Number(amount),
            games=Listed(numbers),
        ),
        lambda game: {
            Reason.ANTE: msg("Ante in game {game}", game=game),
            Reason.BET: msg("Bet on game {game}", game=game),
            Reason.REFUND: msg("Refund from game {game}", game=game),
            Reason.PRIZE: msg("Prize in game {game}", game=game),
            Reason.BET_PAID: msg("Bet paid out in game {game}", game=game),
        },
    ),
    "pools": Words(
        lambda amount, numbers: msg_n(
            "**{amount}** more staked in pool {pools}",
            "**{amount}** more staked in pools {pools}",
            len(numbers),
            amount=Number(amount),
            pools=Listed(numbers),
        ),
        lambda pool: {
            Reason.BET: msg("Entry in pool {pool}", pool=pool),
            Reason.REFUND: msg("Refund from pool {pool}", pool=pool),
            Reason.BET_PAID: msg("Winnings from pool {pool}", pool=pool),
        },
    ),
    "cups": Words(
        lambda amount, numbers: msg_n(
            "**{amount}** more staked in cup {cups}",
            "**{amount}** more staked in cups {cups}",
            len(numbers),
            amount=Number(amount),
            cups=Listed(numbers),
        ),
        lambda cup: {
            Reason.ANTE: msg("Ante in cup {cup}", cup=cup),
            Reason.REFUND: msg("Refund from cup {cup}", cup=cup),
            Reason.PRIZE: msg("Prize in cup {cup}", cup=cup),
        },
    ),
}
