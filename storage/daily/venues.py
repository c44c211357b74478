"""Where each attempt was finished, which decides where the day's recap goes."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from storage import players
from storage.database import Transaction
from storage.leaderboards import new_accounts

_SET = "UPDATE daily_attempts SET channel_id = ?, parent_id = ? WHERE server_id = ?"


class Venue(NamedTuple):
    channel: int
    parent: int | None = None
    """The channel of a thread."""

    @property
    def room(self) -> int:
        return self.parent or self.channel


async def note(tx: Transaction, server: int, attempt: int, venue: Venue) -> None:
    await tx.run(f"{_SET} AND number = ?", *venue, server, attempt)


async def of_attempt(tx: Transaction, server: int, attempt: int) -> Venue | None:
    row = await tx.row(
        "SELECT channel_id, parent_id FROM daily_attempts "
        "WHERE server_id = ? AND number = ? AND channel_id IS NOT NULL",
        *(server, attempt),
    )
    return Venue(*row) if row else None


async def ranked(tx: Transaction, server: int, box: int, now: float) -> tuple[Venue, ...]:
    """The busiest first. New accounts cost nothing to make, so theirs come after all others."""
    rows = await tx.rows(
        "SELECT player, channel_id, parent_id FROM daily_attempts "
        "WHERE server_id = ? AND box = ? AND channel_id IS NOT NULL ORDER BY number",
        *(server, box),
    )
    people = await players.numbered(tx, server, [row[0] for row in rows])
    of_regulars: list[Venue] = []
    of_new_accounts: list[Venue] = []
    for player, channel, parent in rows:
        if not (person := people[player]).hidden:
            votes = of_new_accounts if new_accounts.is_new(person, now) else of_regulars
            votes.append(Venue(channel, parent))
    return tuple(dict.fromkeys([*_by_votes(of_regulars), *_by_votes(of_new_accounts)]))


async def forget_day(tx: Transaction, server: int, box: int) -> None:
    await tx.run(f"{_SET} AND box = ?", None, None, server, box)


async def forget_player(tx: Transaction, server: int, player: int) -> None:
    await tx.run(f"{_SET} AND player = ? AND channel_id IS NOT NULL", None, None, server, player)


def _by_votes(votes: Sequence[Venue]) -> list[Venue]:
    """A channel counts together with its threads, and stands in for them. The first wins a tie."""
    rooms, own = Counter(venue.room for venue in votes), Counter(votes)
    within: dict[int, list[Venue]] = {room: [] for room, _ in rooms.most_common()}
    for venue, _ in own.most_common():
        within[venue.room].append(venue)
    return [venue for room, used in within.items() for venue in (*used, Venue(room))]
