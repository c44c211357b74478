"""What is said of a day once it has ended."""

from dataclasses import dataclass
from datetime import date

from storage import players
from storage.daily import attempts, days, venues
from storage.daily.venues import Venue
from storage.database import Transaction
from storage.due import outbox
from storage.players import Person

_FEWEST_PLAYERS = 2


@dataclass(frozen=True)
class DailyBoxClosed(outbox.Act):
    can_wait = True
    box: int
    venues: tuple[Venue, ...]
    """Where to post, best first."""


@dataclass(frozen=True)
class Recap:
    day: date
    players: int
    total: int
    leaders: tuple[Person, ...]
    expert: int
    streak: int
    streak_holders: tuple[Person, ...]


async def call_for(tx: Transaction, server: int, box: int, now: float) -> None:
    """In the transaction that closes the day."""
    if len(await attempts.finished(tx, server, box)) >= _FEWEST_PLAYERS:
        act = DailyBoxClosed(box, await venues.ranked(tx, server, box, now))
        await outbox.add(tx, server, act, now)
    await venues.forget_day(tx, server, box)


async def of(tx: Transaction, server: int, box: int) -> Recap | None:
    """None if too few of those who finished may still be shown."""
    finished = await attempts.finished(tx, server, box)
    if len(finished) < _FEWEST_PLAYERS:
        return None
    best, streak = finished[0], max(each.streak for each in finished)
    assert best.verdict and best.total is not None
    leaders = [each.player for each in finished if each.total == best.total]
    holders = [each.player for each in finished if each.streak == streak]
    people = await players.numbered(tx, server, [*{*leaders, *holders}])
    return Recap(
        day=(await days.load(tx, server, box)).day,
        players=len(finished),
        total=best.total,
        leaders=tuple(people[player] for player in leaders),
        expert=best.verdict.expert,
        streak=streak,
        streak_holders=tuple(people[player] for player in holders),
    )
