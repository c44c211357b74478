"""A pool with the people whom its screens name, and the words for its parts."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from bot.pools.kind import NoSuchPool
from cogs.kit import text
from cogs.kit.escaping import MOST_CHARACTERS, escape, one_line
from cogs.kit.voice import tr, translate
from rules.pools import Event, Kind, Pool, card
from rules.text.messages import Link, Number
from storage import players
from storage.database import Transaction
from storage.players import Person
from storage.pools import rows, tipsters
from storage.pools.rows import StoredPool
from storage.trophies.badges import rows as badges

MOST_ROWS = 25
"""Of outcomes, guesses or winners."""
MOST_DISPUTERS = 5
MOST_BARS = 12

_BACKERS_NAMED, _LEAST_ON_A_BAR = 24, 3


class Ranked(NamedTuple):
    player: int
    place: int
    right: int


@dataclass(frozen=True)
class PoolView:
    stored: StoredPool
    people: Mapping[int, Person]
    can_attach: bool = False
    """It has no pictures."""
    new_badges: tuple[badges.Earned, ...] = ()
    counts_for_tipsters: bool = False

    @property
    def pool(self) -> Pool:
        return self.stored.pool

    @property
    def server(self) -> int:
        return self.stored.server

    @property
    def number(self) -> int:
        return self.stored.number

    @property
    def channel(self) -> int:
        return self.stored.channel

    @property
    def message(self) -> int | None:
        return self.stored.message

    @property
    def version(self) -> int:
        return self.pool.version

    @property
    def failed_redraws(self) -> int:
        return self.stored.failed_redraws

    @property
    def link(self) -> str:
        return Link(self.server, self.channel, self.message)

    @cached_property
    def ranking(self) -> list[Ranked]:
        """A card's entrants, best first."""
        return _ranking(self.pool)

    def name(self, player: int, width: int = text.LONGEST_NAME) -> str:
        return text.name(self.people[player], width)

    def plain_outcome(self, outcome: int) -> str:
        """Not escaped. In `closest` it is a number."""
        terms = self.pool.terms
        if terms.kind is Kind.CLOSEST:
            return guess(outcome)
        if terms.event:
            return text.plain_name(self.people[outcome])
        return one_line(terms.outcomes[outcome - 1]) or str(outcome)

    def outcome(self, outcome: int, width: int = MOST_CHARACTERS) -> str:
        if self.pool.terms.event and self.pool.terms.kind is not Kind.CLOSEST:
            return self.name(outcome, min(width, text.LONGEST_NAME))
        return escape(self.plain_outcome(outcome), width)


async def load(tx: Transaction, server: int, number: int, also: Collection[int] = ()) -> PoolView:
    if (stored := await rows.load(tx, server, number)) is None:
        raise NoSuchPool
    return await of(tx, stored, also)


async def of(tx: Transaction, stored: StoredPool, also: Collection[int] = ()) -> PoolView:
    """Of a crowd, it reads only those who can be shown."""
    pool = stored.pool
    named = {pool.host, *pool.players, *best_paid(pool), *listed_entrants(pool), *also}
    named |= {each.player for each in _ranking(pool)[:MOST_ROWS]}
    named |= {player for backers in bars(pool).values() for player in backers}
    if pool.draw:
        named |= {*pool.draw.holders, *(pool.draw.outcomes if pool.terms.event else ())}
    posters = (each.by for each in (pool.verdict, pool.hearing.posted) if each)
    named |= {*filter(None, posters), *pool.hearing.disputers[:MOST_DISPUTERS]}
    earned = await badges.new_at(tx, stored.server, f"pool:{stored.number}") if pool.paid else ()
    named |= {player for player, _ in earned[:MOST_ROWS]}
    counts = bool(pool.paid) and await tipsters.counts(tx, stored.server, stored.number)
    people = await players.numbered(tx, stored.server, named)
    return PoolView(stored, people, new_badges=earned, counts_for_tipsters=counts)


def bars(pool: Pool) -> dict[int, list[int]]:
    """The outcomes of a `pick` that have a bar, each with the backers who are named on it."""
    if pool.terms.kind is not Kind.PICK:
        return {}
    backers: dict[int, list[int]] = {outcome: [] for outcome in pool.outcomes}
    for player, stake in sorted(pool.stakes.items(), key=lambda entry: -entry[1].amount):
        backers[stake.on or 0].append(player)
    shown, won = list(backers), pool.verdict.answers if pool.verdict else ()
    if pool.terms.event or shown[MOST_BARS:]:
        shown.sort(key=lambda n: (n not in won, -sum(map(pool.stake_of, backers[n]))))
    if shown[MOST_BARS:]:
        shown = [n for n in shown[:MOST_BARS] if backers[n] or n in won]
    each = max(_LEAST_ON_A_BAR, _BACKERS_NAMED // max(len(shown), 1))
    return {outcome: backers[outcome][:each] for outcome in shown}


def _ranking(pool: Pool) -> list[Ranked]:
    if pool.terms.kind is not Kind.CARD or pool.closed_at is None:
        return []
    rights, found = card.rights_at(pool, card.results_of(pool)), list[Ranked]()
    for right, players_level in groupby(
        sorted(rights, key=lambda p: -rights[p]), rights.__getitem__
    ):
        place = len(found) + 1
        found += [Ranked(player, place, right) for player in players_level]
    return found


def guess(number: int) -> str:
    """Not grouped, since it may be a year."""
    return translate(Number(number, grouped=False))


def best_paid(pool: Pool) -> list[int]:
    return sorted(pool.paid, key=lambda player: -pool.paid[player])[:MOST_ROWS]


def listed_entrants(pool: Pool) -> list[int]:
    return [] if pool.terms.kind is Kind.PICK else list(pool.stakes)[:MOST_ROWS]


def plain_question(pool: Pool) -> str:
    """Not escaped."""
    event = pool.terms.event
    titles = dict.fromkeys(map(one_line, (pool.terms.question, pool.terms.heading)))
    if question := " · ".join(filter(None, titles)):
        return question
    if pool.terms.kind is Kind.CARD:
        return tr("Football card {number}", number=pool.number)
    if event is None:
        return tr("Pool {number}", number=pool.number)
    if event.kind == "cup":
        return tr("Who will win cup {number}?", number=event.number)
    if pool.terms.kind is Kind.CLOSEST:
        return tr("What will the pub night's winner score in all?")
    return tr("Who will win the pub night?")


def question(pool: Pool, width: int = MOST_CHARACTERS) -> str:
    return escape(plain_question(pool), width)


def event_name(event: Event) -> str:
    if event.kind == "cup":
        return tr("Cup {number}", number=event.number)
    return tr("Pub night, game {number}", number=event.number)
