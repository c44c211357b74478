"""Players whose wins or tokens come mostly from accounts that play nobody else."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from storage import players
from storage.database import Transaction
from storage.players import Person

DAYS = 30
MOST_RESULTS = 5_000
MOST_TRANSFERS = 20_000
"""How far back a busy server is read, so that the answer stays quick."""
MOST_LISTED = 10
FEWEST_WINS = 5
FEWEST_TOKENS = 500
OUTINGS = 10
"""One game in so many may be without the player, so that a token outing hides no account."""


class Suspect(NamedTuple):
    person: Person
    accounts: list[Person]
    """Those that play nobody else, and lost to them or gave to them."""
    wins: int
    wins_over_them: int
    losses_to_them: int
    tokens: int
    """Won in games against people, or given by `/give`."""
    tokens_from_them: int


class Findings(NamedTuple):
    suspects: list[Suspect]
    since: float


class _Seat(NamedTuple):
    serial: int
    player: int
    place: int
    net: int
    at: float


@dataclass
class _Gains:
    wins: int = 0
    wins_over_them: int = 0
    losses_to_them: int = 0
    tokens: int = 0
    tokens_from_them: int = 0
    accounts: set[int] = field(default_factory=set)

    @property
    def stand_out(self) -> bool:
        by_wins = self.wins_over_them >= FEWEST_WINS and self.wins < 2 * self.wins_over_them
        fed = self.tokens_from_them
        return by_wins or (fed >= FEWEST_TOKENS and self.tokens < 2 * fed)


async def find(tx: Transaction, server: int, now: float) -> Findings:
    """Those with the most such accounts come first, and then the most one-sided."""
    since = now - DAYS * 24 * 60 * 60
    rows = await tx.rows(
        "SELECT serial, player, place, net, at FROM (SELECT serial, player, place, net, at, people "
        "FROM results WHERE server_id = ? ORDER BY serial DESC LIMIT ?) AS latest "
        "WHERE place IS NOT NULL AND people > 1 AND at > ? ORDER BY serial",
        *(server, MOST_RESULTS, since),
    )
    edge = "SELECT at FROM results WHERE server_id = ? ORDER BY serial DESC LIMIT 1 OFFSET ?"
    since = max(since, await tx.value(edge, server, MOST_RESULTS) or 0)
    gifts = await tx.rows(
        "SELECT source_owner, target_owner, amount FROM transfers WHERE server_id = ? "
        "AND number > (SELECT MAX(number) FROM transfers WHERE server_id = ?) - ? "
        "AND reason = 'gift' AND at > ?",
        *(server, server, MOST_TRANSFERS, since),
    )
    games = [list(game) for _, game in groupby(map(_Seat._make, rows), lambda seat: seat.serial)]
    gains = {n: each for n, each in _gains(games, gifts).items() if each.stand_out}

    def order(player: int) -> tuple[int, ...]:
        own = gains[player]
        lead = own.wins_over_them - own.losses_to_them
        return -len(own.accounts), -lead, -own.tokens_from_them, player

    people = await players.numbered(tx, server, gains)
    listed = sorted((n for n in gains if not people[n].hidden), key=order)[:MOST_LISTED]
    people |= await players.numbered(tx, server, {a for n in listed for a in gains[n].accounts})

    def suspect(player: int) -> Suspect:
        own = gains[player]
        return Suspect(
            *(people[player], [people[account] for account in sorted(own.accounts)]),
            *(own.wins, own.wins_over_them, own.losses_to_them, own.tokens, own.tokens_from_them),
        )

    return Findings([suspect(player) for player in listed], since)


def _gains(games: Sequence[Sequence[_Seat]], gifts: Iterable[Sequence[int]]) -> dict[int, _Gains]:
    played: defaultdict[int, set[int]] = defaultdict(set)
    for game in games:
        for seat in game:
            played[seat.player].add(seat.serial)

    def plays_only(account: int, player: int) -> bool:
        theirs = played[account]
        if (account, player) not in known:
            without = len(theirs) - len(theirs & played[player])
            known[account, player] = without * OUTINGS <= len(theirs)
        return known[account, player]

    known: dict[tuple[int, int], bool] = {}
    gains: defaultdict[int, _Gains] = defaultdict(_Gains)
    for game in games:
        losers = [seat for seat in game if seat.place > 1]
        for winner in (seat for seat in game if seat.place == 1):
            own, won = gains[winner.player], max(0, winner.net)
            theirs = {seat.player for seat in losers if plays_only(seat.player, winner.player)}
            own.wins += 1
            own.tokens += won
            if 2 * len(theirs) > len(losers):
                own.wins_over_them += 1
                own.tokens_from_them += won * len(theirs) // len(losers)
                own.accounts |= theirs
            for seat in losers:
                gains[seat.player].losses_to_them += plays_only(winner.player, seat.player)
    for giver, taker, amount in gifts:
        gains[taker].tokens += amount
        if plays_only(giver, taker):
            gains[taker].tokens_from_them += amount
            gains[taker].accounts.add(giver)
    return gains
