"""Upgrades 1.0's first keepsake, lives the history in it, and writes all of it down."""

import logging
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pytest import MonkeyPatch
from storage.outbox import Act

from bot.due.clock import NotYet
from storage import audit
from tests import keepsake
from tests.keepsake import read, v1_1, write
from tests.keepsake import test_keepsake as first
from tests.keepsake.keeping import Presses, dump, records_of, scene_of
from tests.keepsake.looking import move_in
from tests.keepsake.opening import open_keepsake
from tests.keepsake.v1_1 import finished, looking, unfinished
from tests.keepsake.v1_1.regulars import Regulars
from tests.pub import open_pub

_PROVABLE = """
    SELECT 'pool ' || number FROM pools WHERE state LIKE '%"holders"%'
    UNION ALL SELECT DISTINCT 'cup ' || cup FROM cup_moves WHERE action LIKE '%TableOpened%'
    UNION ALL SELECT 'attempt ' || a.number FROM daily_attempts AS a
    JOIN daily_boxes AS b ON b.number = box WHERE due_at IS NULL
"""


async def _not_yet(*_):
    raise NotYet


async def make():
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as folder, MonkeyPatch.context() as monkeypatch:
        presses = Presses()
        with MonkeyPatch.context() as held_up:
            # On a large server the clock takes a while over the badges of 1.0's results.
            held_up.setattr("storage.badges.backlog.work_through_some", _not_yet)
            await _live(Path(folder), presses, held_up)
        await _look(Path(folder), presses, monkeypatch)


async def _live(folder, presses, monkeypatch):
    async with (
        open_keepsake(str(folder / "pubdice.db"), keepsake.DUMP) as database,
        open_pub(str(folder / "first.db"), monkeypatch) as pub,
    ):
        users, _ = await first.move_in(pub, database, read(keepsake.SCENE))
        pub.ann, pub.bob, pub.cid = users.values()
        pub.world.users.update({user.id: user for user in users.values()})
        (us := Regulars(pub, monkeypatch)).go("pub")
        await finished.live(us)
        await unfinished.leave_open(us, presses)
        await pub.restart(down_for=40)  # so that everything is owed some time
        assert {call.status for call in pub.world.rejected} == {404}  # what has left or gone
        await _check_nothing_is_missing(database)
        write(v1_1.SCENE, await _scene_of(us))
    dump(folder / "pubdice.db", v1_1.DUMP)


async def _check_nothing_is_missing(database):
    async with database.read() as tx:
        for (name,) in await tx.rows("SELECT name FROM sqlite_master WHERE type = 'table'"):
            assert await tx.value(f"SELECT COUNT(*) FROM {name}"), f"{name} is empty"
        waiting = {kind for (kind,) in await tx.rows("SELECT kind FROM outbox")}
    assert not (missing := {kind.__name__ for kind in Act.__subclasses__()} - waiting), missing


async def _scene_of(us):
    guild, *others = us.pub.world.guilds
    scene = await scene_of(us)
    for other in others:
        channel = other.system_channel
        messages = [(number, None) for number in channel.messages]
        scene["channels"][other.name] = {"id": channel.id, "server": other.id, "messages": messages}
    return scene | {
        "pools": us.pools,
        "cups": us.cups,
        "roles": {role.name: role.id for role in guild.roles},
        "holders": {n: [r.name for r in user.roles] for n, user in us.users.items() if user.roles},
    }


async def _look(folder, presses, monkeypatch):
    scene = read(v1_1.SCENE)

    @asynccontextmanager
    async def reopened(name):
        async with (
            open_keepsake(str(folder / f"{name}.db"), v1_1.DUMP) as database,
            open_pub(str(folder / f"{name}-blank.db"), monkeypatch) as pub,
        ):
            assert await audit.problems(database) == []
            write(v1_1.FIGURES, await looking.figures(database, scene))
            yield pub, *await move_in(pub, database, scene, v1_1.UPGRADE_TAKES)

    async with reopened("acts") as (pub, users, channels):
        write(v1_1.POSTED, await looking.posted(pub))
        pub.ann, pub.here = users["Mod"], channels["pub"]
        write(v1_1.RECORDS, await records_of(pub))
        async with pub.database.read() as tx:
            provable = [what for (what,) in await tx.rows(_PROVABLE)]
        write(v1_1.PROOFS, {what: await looking.proof_of(pub, pub.ann, what) for what in provable})
    async with reopened("presses") as (pub, users, channels):
        for old in presses.values():
            old["did"] = await looking.press(pub, users, channels, old)
        write(v1_1.PRESSES, presses)
