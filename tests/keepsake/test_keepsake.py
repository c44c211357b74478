"""An old database is opened a month later, and its old buttons are pressed."""

import json
import logging
import sqlite3
from contextlib import AsyncExitStack, closing

from bot import audit
from rules.table import Phase
from storage.database.engines import open_database
from storage.table import tables
from tests.acting import is_over, labels, make_move, whose_turn
from tests.keepsake import DUMP, SCENE
from tests.pub import open_pub
from tests.wire import Channel, Guild, Message, User
from tests.wire.messages import COMPONENTS_V2, EPHEMERAL

A_MONTH = 30 * 24 * 60 * 60


async def move_in(pub, database, scene):
    """Start the bot again, in the server that the scene remembers."""
    await pub.stop_bot()
    guild = Guild("The old pub", scene["server"])
    pub.world.guilds[:] = [guild]
    pub.database, pub.server, pub.now = database, guild.id, scene["now"] + A_MONTH
    users = {name: User(name, id=number) for name, number in scene["users"].items()}
    channels = []
    for name, kept in scene["channels"].items():
        channels.append(channel := pub.world.add_channel(Channel(guild, name, id=kept["id"])))
        for old in kept["messages"]:
            message = channel.messages[old["id"]] = Message(channel, old["id"], flags=COMPONENTS_V2)
            if old["only_for"]:
                message.only_for, message.flags = users[old["only_for"]], COMPONENTS_V2 | EPHEMERAL
    await pub.start_bot()
    await pub.idle()
    return users, channels


async def press_the_old_buttons(pub, users, channel, messages):
    """A move, Start or Rematch, which must take effect. A computer's turn has none."""
    for old in messages:
        for custom_id in old["buttons"].values():
            if custom_id.split(":")[1] in ("move", "start", "rematch"):
                before = await pub.bot.landlord.look_in(pub.server, channel.id)
                user = users[old["only_for"] or old["due"] or "Ann"]
                await pub.world.press(user, channel.messages[old["id"]], custom_id)
                await pub.idle()
                async with pub.database.read() as tx:
                    if before is None:
                        assert await tables.open_in(tx, pub.server, channel.id), custom_id
                    else:
                        log = await tables.ROWS.log(tx, pub.server, before.number)
                        assert type(log[-1].action).__name__ in ("Play", "Start"), custom_id
                        assert len(log) > before.table.version + 1 + bool(before.owed), custom_id
                return True
    return False


async def finish(pub, channel, users):
    if "Join" in labels(table := pub.table(channel)):
        await pub.press(users["Bob"], table, "Join")
        if "Ready" in labels(table):  # its old Start was pressed, and found him away
            await pub.press(users["Bob"], table, "Ready")
        else:
            await pub.press(users["Ann"], table, "Start")
    for _ in range(5_000):
        if is_over(table := pub.table(channel)):
            return
        if "My board" in labels(table):
            sitting = await pub.bot.landlord.look_in(pub.server, channel.id)
            seat = sitting.table.seats[min(sitting.table.match.due)]
            user = users[sitting.people[seat.player].name]
            await move(pub, user, await pub.press(user, table, "My board"))
        elif user := whose_turn(table, users.values()):
            await move(pub, user, table)
        else:
            await pub.wait(2)
    raise AssertionError(f"the game in {channel.name} never ends")


async def move(pub, user, board):
    if board.selects:
        menu = board.selects[0]
        await pub.world.select(
            user, board, menu["options"][0]["value"], custom_id=menu["custom_id"]
        )
    else:
        await make_move(pub.world, user, board)
    await pub.idle()


async def test_every_old_game_is_finished(tmp_path, sqlite_url, monkeypatch, caplog):
    scene = json.loads(SCENE.read_text(encoding="utf-8"))
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(DUMP.read_text(encoding="utf-8"))
    async with AsyncExitStack() as held:
        database = await open_database(str(tmp_path / "old.db"))
        held.push_async_callback(database.close)
        assert await audit.problems(database) == []
        pub = await held.enter_async_context(open_pub(sqlite_url, monkeypatch))
        users, channels = await move_in(pub, database, scene)

        for channel in channels:
            kept = scene["channels"][channel.name]["messages"]
            pressed = await press_the_old_buttons(pub, users, channel, kept)
            assert pressed == (channel.name != "computer"), channel.name
        await pub.wait(10)
        for channel in channels:
            await finish(pub, channel, users)

        async with database.read() as tx:
            assert await tx.rows("SELECT DISTINCT phase FROM tables") == [(Phase.SETTLED,)]
        assert sum([await pub.wallet(user) for user in users.values()]) in (1_490, 1_510)
        assert await audit.problems(database) == []
        assert not pub.world.rejected
        assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
