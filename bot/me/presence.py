"""Using the bot brings a player's name up to date, and shows that they have not left."""

from dataclasses import replace

from bot.context import Context
from storage import followers, players
from storage.leaderboards import hiding
from storage.leaderboards.changes import Renamed


async def note_visit(context: Context, server: int, user_id: int, name: str | None = None) -> None:
    """For nearly everybody this is one read."""
    async with context.database.read() as tx:
        person = await players.find(tx, server, user_id)
    if person is None or not (person.departed or name not in (None, person.name)):
        return
    async with context.database.write(server) as tx:
        if (person := await players.find(tx, server, user_id)) is None:
            return
        if name is not None and name != person.name:
            person = await players.save(tx, server, replace(person, name=name))
            await followers.tell(tx, Renamed(server, context.now(), person.number))
        await hiding.note_present(tx, server, person, context.now())
