"""Taking barred and departed players off the boards, and putting them back as they were."""

from dataclasses import replace

from storage import followers, players
from storage.database import Transaction
from storage.leaderboards.changes import Hidden, Shown
from storage.players import Person


async def set_barred(
    tx: Transaction, server: int, person: Person, now: float, *, barred: bool
) -> Person:
    return await _change(tx, server, person, replace(person, barred=barred), now)


async def note_departed(tx: Transaction, server: int, user_id: int, now: float) -> None:
    """Discord says that this user is not in the server. Safe to repeat."""
    person = await players.find(tx, server, user_id)
    if person and not person.departed:
        await _change(tx, server, person, replace(person, departed=True), now)


async def note_present(tx: Transaction, server: int, person: Person, now: float) -> Person:
    """They have just used the bot in the server."""
    if not person.departed:
        return person
    return await _change(tx, server, person, replace(person, departed=False), now)


async def _change(tx: Transaction, server: int, old: Person, new: Person, now: float) -> Person:
    await players.save(tx, server, new)
    if new.hidden != old.hidden:
        await followers.tell(tx, (Hidden if new.hidden else Shown)(server, now, new.number))
    return new
