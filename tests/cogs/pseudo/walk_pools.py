"""Pools of each kind, on a question and on a night."""

from tests.cogs.pseudo.walker import WORDS

ASKED = {"question": WORDS, "outcomes": "Ναι, Όχι"}


async def on_a_question(walker):
    ann, bob, cid = walker.ann, walker.bob, walker.cid
    pool = await walker.slash(ann, "pool open", closes="5m", **ASKED)
    for command in ("pool enter", "pool settle"):
        await walker.suggest(bob, command)
    for user in (ann, bob):
        await walker.press(user, pool, "pool-enter")
    await walker.slash(cid, "pool enter", outcome="1", amount=5)
    await walker.press(cid, pool, "pool-withdraw")
    await walker.slash(bob, "pool enter", outcome="2")
    await walker.slash(cid, "pool enter", outcome="2", amount=5)
    for seconds in (240, 60):
        await walker.pub.wait(seconds)
    await walker.press(ann, pool, "pool-settle")
    await walker.pub.wait()
    await walker.press(bob, pool, "pool-agree")
    await walker.press(cid, pool, "pool-dispute")
    await walker.pub.wait()
    await walker.press(ann, pool, "pool-retract")
    for days in (11, 0):
        await walker.pub.wait(days * 86_400)
    await walker.press(walker.mod, pool, "pool-wait")
    for _ in range(2):
        await walker.slash(walker.mod, "pool settle", outcome="2")
        await walker.pub.wait()
        await walker.press(walker.mod, pool, "pool-retract")
    await walker.slash(walker.mod, "pool settle", outcome="2")
    await walker.explore(cid, await walker.slash(cid, "pool list"))
    await walker.pub.wait(600)
    for command in ("balance", "stats"):
        await walker.slash(cid, command)
    await walker.slash(walker.mod, "admin log")


async def fixed_entries(walker):
    ann, bob, cid = walker.ann, walker.bob, walker.cid
    pool = await walker.slash(ann, "pool open", entry=5, **ASKED)
    for user in (bob, cid):
        await walker.press(user, pool, "pool-enter")
    await walker.press(ann, await walker.press(ann, pool, "pool-close"), "pool-leave-it")
    await walker.press(ann, await walker.press(ann, pool, "pool-close"), "pool-close-yes")
    await walker.press(bob, pool, "verify-draw")
    for user in (ann, walker.mod):
        await walker.press(user, await walker.press(user, pool, "pool-cancel"), "pool-cancel-yes")
    pool = await walker.slash(ann, "pool open", entry=5, question=WORDS)
    for user in (bob, cid, walker.dee):
        await walker.press(user, pool, "pool-enter")
    await walker.slash(walker.dee, "pool withdraw")
    await walker.slash(ann, "pool close")
    await walker.press(ann, pool, "pool-settle")


async def on_a_night(walker):
    table = await walker.lobby("night start", walker.ann, walker.bob)
    await walker.suggest(walker.cid, "pool open")
    pool = await walker.slash(walker.cid, "pool open", on="night")
    for user in (walker.cid, walker.dee):
        await walker.press(user, pool, "pool-enter")
    await walker.press(walker.dee, table, "join")
    await walker.pub.wait()
    await walker.slash(walker.cid, "pool cancel")
    await walker.slash(walker.mod, "pool cancel")
