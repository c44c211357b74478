"""Dividing a pot and a side pool. Every token goes to exactly one place."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction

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


def share_pool(bets: Sequence[Bet], winners: Collection[int]) -> tuple[int, ...]:
    """What each bet gets back, its own stake included. `bets` are in the order they were made."""
    backed = {winner: total for winner in winners if (total := backing(bets, winner))}
    if not backed:
        return tuple(bet.amount for bet in bets)
    lost = sum(bet.amount for bet in bets if bet.on not in backed)
    exact = [
        bet.amount + Fraction(lost * bet.amount, len(backed) * backed[bet.on])
        if bet.on in backed
        else Fraction(0)
        for bet in bets
    ]
    paid = [int(share) for share in exact]
    odd = sum(bet.amount for bet in bets) - sum(paid)
    # The sort is stable, so equal remainders favour the earliest bet.
    for index in sorted(range(len(bets)), key=lambda n: paid[n] - exact[n])[:odd]:
        paid[index] += 1
    return tuple(paid)
