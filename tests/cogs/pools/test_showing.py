"""`/pool show`."""

from bot import limits
from tests.cogs.pools.punting import backed, enter, opened


def copies(channel):
    return [m for m in channel.history() if "hosted by" in m.text and not m.ephemeral]


async def test_it_comes_to_the_bottom_in_place_of_the_old_copy(pub):
    old = await backed(pub, pub.dee)
    await pub.wait()
    new = await pub.slash(pub.bob, "pool show")
    assert copies(pub.here) == [new] and new is not old
    await enter(pub, pub.dee, "No", 5)
    await pub.wait()
    assert "**70** tokens" in new.text


async def test_nobody_can_keep_on_bringing_it_down(pub):
    await opened(pub, pub.dee)
    for _ in range(limits.COSTLY_COMMANDS_A_MINUTE):
        await pub.slash(pub.bob, "pool show")
    assert "times a minute" in (await pub.slash(pub.bob, "pool show")).text
    assert len(copies(pub.here)) == 1
