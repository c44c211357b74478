"""What goes wrong at Discord's end."""

from bot.me import personal_data
from rules.table import Why
from storage.due import live_messages
from storage.table import tables
from tests.simulation.deeds.playing import some_table, visitor


def delete_channel(pub):
    """Half of the time the bot is not told, and must find out by itself."""
    if not (found := some_table(pub, chats=False)):
        return None
    (server, channel, table), told = found, pub.rng.random() < 0.5

    async def deed():
        pub.deleted.add(channel)
        if channel in (channels := pub.channels.get(server, ())):
            channels[channels.index(channel)] = next(pub.ids)
        if told:
            await pub.landlord.call_off(server, table.number, Why.UNREACHABLE, redraw=False)

    return deed


def change_permissions(pub):
    """The bot is shut out of one channel at most, which may be for good."""
    found = some_table(pub)
    shut = {found[1]} if found and pub.rng.random() < 0.4 else set()

    async def deed():
        pub.forbidden = shut

    return deed


def delete_message(pub):
    if not (found := some_table(pub)):
        return None
    server, _, table = found

    async def deed():
        async with pub.database.write(server) as tx:
            key = live_messages.Key(tables.KIND, server, table.number)
            await live_messages.note_behind(tx, key, pub.now)
            await live_messages.note_message(tx, key, None)
        await pub.landlord.catch_up(server, table.number, table.terms.timer)

    return deed


def kick_the_bot(pub):
    """Another server takes its place. Its tables are left for the clock to find."""
    server = visitor(pub).server

    async def deed():
        if server in pub.channels:
            pub.deleted.update(pub.channels.pop(server), pub.threads[server])
            pub.left[server] = pub.now
            pub.add_server(next(pub.ids))
        await personal_data.note_removed(pub.context, server)

    return deed


def invite_it_back(pub):
    """For a moment: the server's data must stay, or else be gone whole."""
    if not pub.left:
        return None
    server = pub.rng.choice(list(pub.left))

    async def deed():
        await personal_data.note_returned(pub.context, server)
        await personal_data.note_removed(pub.context, server)

    return deed


WEIGHTS = {
    delete_channel: 0.7,
    change_permissions: 2,
    delete_message: 2,
    kick_the_bot: 0.2,
    invite_it_back: 0.1,
}
