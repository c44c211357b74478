"""Finding a pool again, among many."""

from tests.cogs.pseudo.walk_pools import ASKED


async def among_many(walker):
    ann, bob = walker.ann, walker.bob
    for _ in range(20):
        await walker.slash(ann, "pool open", closes="5m", **ASKED)
    await walker.slash(bob, "bet")
    await walker.slash(bob, "pool show", pool=1)
    await walker.press(bob, await walker.slash(bob, "pool list"), "pool-page")
    for user, outcome in (ann, "1"), (bob, "2"):
        await walker.slash(user, "pool enter", pool=20, outcome=outcome, amount=5)
    for seconds in (240, 60):
        await walker.pub.wait(seconds)
    await walker.slash(walker.mod, "pool settle", outcome="2")
    for seconds in (0, 600):
        await walker.pub.wait(seconds)
    page = await walker.press(bob, await walker.slash(bob, "history"), "pool-past")
    await walker.press(bob, page, "pool-past-pick")
    await walker.press(bob, page, "pool-past")
