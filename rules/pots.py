"""Dividing a pot and a side pool. Every token goes to exactly one place."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

WINNER_TAKES_ALL = (100,)
PODIUM = (50, 30, 20)


@dataclass(frozen=True)
class Bet:
    punter: int
    on: int
    amount: int


def share_pot(
    pot: int,
    places: Sequence[int],
    forfeited: Collection[int] = (),
    percents: Sequence[int] = WINNER_TAKES_ALL,
) -> tuple[int, ...]:
    """By seat. Tied seats share the prizes that they cover, with odd tokens in seat order."""
    finishers = [seat for seat in range(len(places)) if seat not in forfeited]
    lesser = [pot * percent // 100 for percent in percents[1 : len(finishers)]]
    prizes = [pot - sum(lesser), *lesser]
    paid = [0] * len(places)
    for place in {places[seat] for seat in finishers}:
        tied = [seat for seat in finishers if places[seat] == place]
        each, odd = divmod(sum(prizes[place - 1 : place - 1 + len(tied)]), len(tied))
        for index, seat in enumerate(tied):
            paid[seat] = each + (index < odd)
    return tuple(paid)


def backing(bets: Sequence[Bet], player: int) -> int:
    return sum(bet.amount for bet in bets if bet.on == player)


def backing_of_each(bets: Iterable[Bet]) -> Counter[int]:
    """The `backing` of everything that is backed, in one pass."""
    totals = Counter[int]()
    for bet in bets:
        totals[bet.on] += bet.amount
    return totals


def share_pool(bets: Sequence[Bet], winners: Collection[int]) -> tuple[int, ...]:
    """What each bet gets back, its own stake included. `bets` are in the order they were made."""
    totals = backing_of_each(bets)
    backed = {winner: totals[winner] for winner in winners if totals[winner]}
    if not backed:
        return tuple(bet.amount for bet in bets)
    # Each winner's backers get an equal part, so the weights on each add up to the same.
    part = math.lcm(*backed.values())
    weights = [bet.amount * part // backed[bet.on] if bet.on in backed else 0 for bet in bets]
    shares = apportion(totals.total() - sum(backed.values()), weights)
    return tuple(
        bet.amount + share if bet.on in backed else 0
        for bet, share in zip(bets, shares, strict=True)
    )


def apportion(tokens: int, weights: Sequence[int]) -> tuple[int, ...]:
    """In proportion. Odd tokens go to the largest remainders, and then to the earliest."""
    whole = sum(weights)
    exact = [divmod(tokens * weight, whole) for weight in weights]
    paid = [share for share, _ in exact]
    for index in sorted(range(len(paid)), key=lambda n: -exact[n][1])[: tokens - sum(paid)]:
        paid[index] += 1
    return tuple(paid)
