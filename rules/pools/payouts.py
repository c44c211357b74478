"""Who is paid what: at a result, and as things stand."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from rules import pots
from rules.pools import card
from rules.pools.state import Pool
from rules.pools.terms import Kind


class Backing(NamedTuple):
    staked: int
    backers: int


def winnings(pool: Pool, answers: Sequence[int]) -> dict[int, int]:
    """What each winner would get, their own stake included. It is empty if nobody would win."""
    if pool.terms.kind is Kind.PICK:
        bets = _bets(pool)
        paid = zip(bets, pots.share_pool(bets, answers), strict=True)
        return {bet.punter: amount for bet, amount in paid if bet.on in answers}
    if pool.terms.prizes[1:]:
        return _prizes_won(pool, answers)
    if not (claims := _claims(pool, answers)):
        return {}
    entry = pool.terms.entry
    shares = pots.apportion(pool.total - entry * len(claims), list(claims.values()))
    return {player: entry + share for player, share in zip(claims, shares, strict=True)}


def payouts(pool: Pool, answers: Sequence[int]) -> dict[int, int]:
    """What a result would give back to whom. With no answers or no winner, that is every stake."""
    won = winnings(pool, answers) if answers else {}
    return won or {player: stake.amount for player, stake in pool.stakes.items()}


def prizes(pool: Pool) -> tuple[int, ...]:
    """A sweepstake's, as things stand."""
    percents = pool.terms.prizes
    return pots.share_pot(pool.total, range(1, len(percents) + 1), percents=percents)


def could_win_more(pool: Pool, paid: dict[int, int]) -> Iterable[int]:
    """Those of these winners whom another result would pay more."""
    if pool.terms.kind is Kind.CARD:
        return card.could_win_more(pool, paid)
    if pool.terms.kind is Kind.CLOSEST:
        # Two guesses can be equally near, and each would rather have been right.
        rather = {guess: winnings(pool, (guess,)) for guess in {_guess(pool, p) for p in paid}}
        return [p for p in paid if rather[_guess(pool, p)][p] > paid[p]]
    if pool.draw and pool.terms.prizes[1:]:
        best, held_by = prizes(pool), pool.draw.held_by
        return [p for p in paid if sum(best[: len(held_by(p))]) > paid[p]]
    return ()


def backing(pool: Pool) -> dict[int, Backing]:
    """For each outcome of a `pick`."""
    bets = _bets(pool)
    staked, backers = pots.backing_of_each(bets), Counter(bet.on for bet in bets)
    return {outcome: Backing(staked[outcome], backers[outcome]) for outcome in pool.outcomes}


def would_return(pool: Pool, amount: int) -> dict[int, int]:
    """For each outcome of a `pick`: what a newcomer's stake on it would return, if it won now."""
    amounts: dict[int, list[int]] = {outcome: [] for outcome in pool.outcomes}
    for bet in _bets(pool):
        amounts[bet.on].append(bet.amount)
    total = pool.total
    return {
        outcome: amount + pots.apportion(total - sum(others), [*others, amount])[-1]
        for outcome, others in amounts.items()
    }


def would_win(pool: Pool, player: int) -> int:
    """What this player's entry would return, if it turned out right and nobody else entered."""
    stake = pool.stakes.get(player)
    if stake is None:
        return 0
    if pool.terms.kind is Kind.CLOSEST and pool.closed_at is None:
        # A smaller figure would give away that somebody else has made the same guess.
        return pool.total
    if stake.on is not None:
        return winnings(pool, (stake.on,))[player]
    # Entries beyond a sweepstake's places come back, so they are no part of its pot.
    placed = list(pool.stakes)[: None if pool.draw else len(pool.outcomes)]
    return pool.terms.entry * len(placed) if player in placed else stake.amount


def _bets(pool: Pool) -> list[pots.Bet]:
    stakes = pool.stakes.items() if pool.terms.kind is Kind.PICK else ()
    return [pots.Bet(player, s.on, s.amount) for player, s in stakes if s.on is not None]


def _guess(pool: Pool, player: int) -> int:
    return pool.stakes[player].on or 0


def _prizes_won(pool: Pool, answers: Sequence[int]) -> dict[int, int]:
    assert pool.draw
    holders, won = dict(zip(pool.draw.outcomes, pool.draw.holders, strict=True)), Counter[int]()
    for outcome, prize in zip(answers, prizes(pool), strict=True):
        won[holders[outcome]] += prize
    return {player: amount for player, amount in won.items() if amount}


def _claims(pool: Pool, answers: Sequence[int]) -> dict[int, int]:
    """How many shares of the pot each winner has."""
    if pool.terms.kind is Kind.CARD:
        return dict.fromkeys(card.leaders(pool, card.as_results(answers)), 1)
    return _nearest(pool, answers) if pool.terms.kind is Kind.CLOSEST else _held(pool, answers)


def _nearest(pool: Pool, answers: Collection[int]) -> dict[int, int]:
    (number,) = answers
    off = {player: abs(s.on - number) for player, s in pool.stakes.items() if s.on is not None}
    least = min(off.values(), default=0)
    return {player: 1 for player, distance in off.items() if distance == least}


def _held(pool: Pool, answers: Collection[int]) -> dict[int, int]:
    """How many of the winners each holder has."""
    dealt = zip(pool.draw.outcomes, pool.draw.holders, strict=True) if pool.draw else ()
    held = Counter(holder for outcome, holder in dealt if outcome in answers)
    return {player: held[player] for player in pool.stakes if held[player]}
