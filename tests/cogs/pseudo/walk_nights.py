"""Pub nights, played and scheduled."""

from tests.cogs.pseudo.walker import WORDS
from tests.wire import Perm


async def a_night(walker):
    ann, bob, cid, dee = walker.ann, walker.bob, walker.cid, walker.dee
    table = await walker.game("night start", ann, bob, cid, dee, ante=5, rounds=1, pace="quick")
    await walker.play(table)
    await walker.explore(ann, table)
    await walker.explore(ann, await walker.slash(ann, "history", game=1))
    await walker.explore(ann, await walker.slash(ann, "history", player=ann))


async def a_crowd(walker):
    crowd = [walker.world.user(f"Ω{number}") for number in range(12)]
    await walker.play(await walker.game("night start", walker.ann, *crowd, rounds=1), 1)
    for _ in range(3):
        await walker.pub.wait(130)
    # Its button shows only under a hundred bets or so.
    await walker.use(walker.ann, walker.newest("rematch"), {"custom_id": "pd:results:1"})


async def a_schedule(walker):
    mod, role = walker.mod, walker.world.role(WORDS)
    mod.permissions |= Perm.MENTION_EVERYONE
    busy, closed = walker.channel(), walker.channel()
    soon = {"day": "today", "time": "13:00"}
    await walker.slash(mod, "night schedule", weekly=True, role=role, **soon)
    await walker.slash(mod, "night schedule", busy, **soon)
    await walker.slash(mod, "night schedule", closed, ante=50, **soon)
    await walker.slash(mod, "night schedule", day="monday", time="8pm", rounds=3)
    await walker.explore(mod, await walker.slash(mod, "night schedule", day="sunday", time="8:00"))
    await walker.slash(mod, "night list")
    await walker.slash(mod, "night cancel", night=4)
    await walker.slash(mod, "admin settings", largest_ante=10)
    await walker.game("play shut-the-box", walker.ann, channel=busy, timer=86_400)
    for seconds in (1_800, 1_740, 60, 3_540):
        await walker.pub.wait(seconds)
    await walker.slash(mod, "admin log")
