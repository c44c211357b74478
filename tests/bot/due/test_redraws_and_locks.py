"""What was shown is saved for many servers at once, but only with each one's turn."""

import asyncio

from storage.due.live_messages import Key, Shown
from tests.pub import open_pub


async def shown_and_unsaved(pub):
    """A table here and one in another server. Returns the other server."""
    elsewhere = pub.world.channel("bar", pub.world.guild())
    await pub.idle()
    for channel in (pub.here, elsewhere):
        await pub.lobby("shut-the-box", pub.ann, channel=channel)
    await pub.wait()
    for server in (pub.server, elsewhere.guild.id):
        async with pub.database.write(server) as tx:
            sql = "UPDATE tables SET unseen_since = ?, message_id = 7 WHERE server_id = ?"
            await tx.run(sql, pub.now, server)
        pub.bot.redraws.note_shown("tables", Shown(server, 1, 7, 99, pub.now))
    return elsewhere.guild.id


async def behind(pub):
    async with pub.database.read() as tx:
        return [n for (n,) in await tx.rows("SELECT server_id FROM tables WHERE unseen_since > 0")]


async def test_a_busy_servers_notes_wait_and_hold_up_no_other(postgres_url, monkeypatch):
    async with open_pub(postgres_url, monkeypatch) as pub:
        await shown_and_unsaved(pub)
        async with pub.database.write(pub.server):
            await pub.bot.redraws.save()
            assert await behind(pub) == [pub.server]
        await pub.bot.redraws.save()
        assert await behind(pub) == []


async def test_a_note_that_had_to_wait_does_not_undo_a_later_redraw(postgres_url, monkeypatch):
    async with open_pub(postgres_url, monkeypatch) as pub:
        await shown_and_unsaved(pub)
        async with pub.database.write(pub.server):
            asking = asyncio.create_task(pub.bot.redraws.ask_for(Key("tables", pub.server, 1)))
            await pub.bot.redraws.save()
        await asking
        await pub.bot.redraws.save()
        assert await behind(pub) == [pub.server]


async def test_a_note_of_a_row_that_has_gone_holds_up_no_other(database_url, monkeypatch):
    async with open_pub(database_url, monkeypatch) as pub:
        await shown_and_unsaved(pub)
        pub.bot.redraws.note_shown("tables", Shown(pub.server, 0, 7, 99, pub.now))
        await pub.bot.redraws.save()
        assert await behind(pub) == []
