"""`python -m tests.keepsake` makes both files afresh. Never run it after the first release."""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from pytest import MonkeyPatch

from rules.games import GAMES
from rules.games.shut_the_box.options import VARIANT
from rules.table.terms import PUB_GAME
from tests.acting import is_over, labels, make_move, whose_turn
from tests.keepsake import DUMP, SCENE
from tests.pub import EVERY_SERVER, open_pub


async def open_every_kind_of_table(pub):
    ann, bob, cid = pub.ann, pub.bob, pub.cid

    def channel(name):
        pub.now += 2  # no faster than a player may open tables
        return pub.world.channel(name)

    for game in (PUB_GAME, "high-rollers"):
        await pub.game(game, ann, bob, channel=(here := channel(f"settled {game}")), ante=10)
        assert is_over(await pub.finish(ann, bob, channel=here))

    await pub.lobby(PUB_GAME, ann, bob, channel=(here := channel("lobby")), ante=10)
    await pub.slash(cid, "bet", here, player=bob, amount=15)

    here = channel("computer")
    table = await pub.lobby(PUB_GAME, ann, channel=here, ante=10, rounds=3)
    for label in ("Add computer", "Start"):
        await pub.press(ann, table, label)
    while whose_turn(table, [ann]):
        await pub.finish(ann, channel=here, moves=1)

    table = await pub.slash(ann, "night start", here := channel("night"), ante=5)
    for user, label in ((bob, "Join"), (cid, "Join"), (ann, "Start")):
        await pub.press(user, table, label)
    await begin_a_turn(pub, here)

    for name, game, options in [
        *((game, game, {}) for game in GAMES),
        *((name, PUB_GAME, {"variant": name}) for name in VARIANT.choices if name != "plain"),
        ("classic", "cant-stop", {"board": "classic", "pace": "quick"}),
        ("for the box", PUB_GAME, {"for_the_box": True}),
    ]:
        await pub.game(game, ann, bob, channel=(here := channel(name)), ante=5, **options)
        await begin_a_turn(pub, here)


async def begin_a_turn(pub, channel):
    table = pub.table(channel)
    if "My board" in labels(table):
        await make_move(pub.world, pub.ann, await pub.press(pub.ann, table, "My board"))
    else:
        await pub.finish(pub.ann, pub.bob, channel=channel, moves=1)


def scene_of(pub):
    def live(channel):
        return [
            {
                "id": message.id,
                "only_for": message.only_for and message.only_for.name,
                "due": getattr("👉" in message.text and whose_turn(message, users), "name", None),
                "buttons": {button.label: button.custom_id for button in message.buttons},
            }
            for message in channel.messages.values()
            if message.buttons or not message.ephemeral
        ]

    users = pub.ann, pub.bob, pub.cid
    channels = [channel for channel in pub.here.guild.channels if channel is not pub.here]
    return {
        "now": pub.now,
        "server": pub.server,
        "users": {user.name: user.id for user in users},
        "channels": {c.name: {"id": c.id, "messages": live(c)} for c in channels},
    }


async def main():
    with TemporaryDirectory() as folder, MonkeyPatch.context() as monkeypatch:
        path = Path(folder, "pubdice.db")
        async with open_pub(str(path), monkeypatch) as pub:
            await open_every_kind_of_table(pub)
            await pub.idle()
            await pub.bot.clock.beat(EVERY_SERVER)
            assert not pub.world.rejected
            scene = scene_of(pub)
        with closing(sqlite3.connect(path)) as connection:
            DUMP.write_text("\n".join([*connection.iterdump(), ""]), encoding="utf-8")
    SCENE.write_text(json.dumps(scene, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
