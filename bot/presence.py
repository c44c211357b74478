"""Somebody whom Discord said had left is back on the boards as soon as they use the bot."""

from bot.tables.landlord import Landlord
from storage import hiding, players


async def note_visit(landlord: Landlord, server: int, user_id: int) -> None:
    """For nearly everybody this is one read."""
    async with landlord.database.read() as tx:
        person = await players.find(tx, server, user_id)
    if person is None or not person.departed:
        return
    async with landlord.database.write(server) as tx:
        if person := await players.find(tx, server, user_id):
            await hiding.note_present(tx, server, person, landlord.now())
