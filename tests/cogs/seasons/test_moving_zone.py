"""A season has one end when the server's time zone changes."""

import pytest

from tests.cogs.seasons.test_season_clock import HOUR, TO_SUNDAY, said

DAY = 24 * HOUR


@pytest.fixture
def regulars(regulars, pub):
    regulars.channel = pub.world.channel("snug").id
    return regulars


async def shown_end(pub, mod):
    return (await pub.slash(mod, "admin season")).text.partition("<t:")[2].partition(":")[0]


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "America/Los_Angeles"])
async def test_a_last_day_keeps_the_end_that_was_announced(pub, mod, regulars, zone):
    end = round(pub.now + TO_SUNDAY + DAY)
    await pub.slash(mod, "admin season", every="week")
    await regulars.beat(1, 2)
    await pub.wait(TO_SUNDAY + 20 * HOUR)
    await pub.slash(mod, "admin settings", **{"time-zone": zone})
    assert await shown_end(pub, mod) == str(end)
    await pub.wait(4 * HOUR - 1)
    assert not said(pub.here, "is over")
    await pub.wait(1)
    assert len(said(pub.here, "is over")) == 1
    assert int(await shown_end(pub, mod)) > end + 6 * DAY


async def test_before_the_last_day_the_end_follows_the_zone(pub, mod, regulars):
    await pub.slash(mod, "admin season", every="week")
    await regulars.beat(1, 2)
    await pub.slash(mod, "admin settings", **{"time-zone": "Asia/Tokyo"})
    await pub.wait(TO_SUNDAY - 9 * HOUR)
    (warning,) = said(pub.here, "The last day")
    assert f"<t:{round(pub.now + DAY)}:" in warning
