"""A football card, and a sweepstake with prizes and a date for its result."""

from tests.cogs.pseudo.walker import WORDS

CARD = {"kind": "card", "outcomes": "Άρης - Παναθηναϊκός, Λαμία - Βόλος"}


async def a_card(walker):
    ann, bob, cid = walker.ann, walker.bob, walker.cid
    for entry in (5, 0):
        pool = await walker.slash(ann, "pool open", entry=entry, closes="5m", **CARD)
        slip = await walker.press(bob, pool, "pool-enter")
        for verb in ("card-pick-at", "card-pick", "card-pick"):
            await walker.press(bob, slip, verb)
        await walker.slash(cid, "pool enter", outcome="2")
        await walker.pub.wait(300)
        await walker.pub.wait()
        slip = await walker.press(ann, pool, "pool-settle")
        for verb in ("card-result-at", "card-result", "card-result"):
            await walker.press(ann, slip, verb)
        await walker.press(ann, pool, "pool-settle")
        await walker.pub.wait()
        await walker.press(cid, pool, "card-picks")
        await walker.press(cid, pool, "pool-agree")
        await walker.pub.wait()
    await walker.press(bob, pool, "pool-again")


async def prizes_weeks_later(walker):
    ann, asked = walker.ann, {"question": WORDS, "outcomes": "Ναι, Όχι, Ίσως", "entry": 5}
    pool = await walker.slash(ann, "pool open", prizes="70/30", decided="3d", **asked)
    await walker.press(ann, pool, "pool-expect")
    for user in (walker.bob, walker.cid):
        await walker.press(user, pool, "pool-enter")
    for days in (1, 0, 40, 0):
        await walker.pub.wait(days * 86_400)
    await walker.press(ann, pool, "pool-settle")
    await walker.slash(walker.mod, "pool cancel")
    await walker.press(ann, pool, "pool-again")
    await walker.slash(ann, "pool open", decided="3d")
