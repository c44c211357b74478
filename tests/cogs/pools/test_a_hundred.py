"""A server with as many pools as it may have. The wire refuses all that Discord would."""

import re

from bot.limits import POOLS_A_MINUTE, POOLS_A_SERVER
from tests import acting
from tests.cogs.pools.punting import enter, notices, opened

ALL = list(range(1, POOLS_A_SERVER + 1))


def numbers(pattern, words):
    return [int(number) for number in re.findall(pattern, words)]


async def test_every_list_of_them_is_whole(pub):
    for n in ALL:
        host = (pub.bob, pub.cid, pub.dee, pub.ann)[n // POOLS_A_MINUTE]
        await opened(pub, host, question=f"Match {n} ".ljust(200, "*"), closes="10m")
        await enter(pub, pub.ann, "Yes", 1, pool=n)
    assert "100 pools running" in (await opened(pub, pub.ann)).text

    page, listed = await pub.slash(pub.ann, "pool list"), []
    while True:
        listed += numbers(r"`(\d+)` ", page.text)
        if "Next ▶" not in acting.labels(page):
            break
        page = await pub.press(pub.ann, page, "Next ▶")
    assert listed == ALL and "91 to 100 of 100" in page.text
    assert "76 to 90" in (await pub.press(pub.ann, page, "◀ Previous")).text

    games = await pub.world.slash(pub.ann, pub.here, "games")
    await pub.idle()
    said = "\n".join(message.text for message in (games.message, *games.followups))
    assert numbers(r"Pool (\d+)", said) == ALL
    balance = (await pub.slash(pub.ann, "balance")).text
    assert numbers(r"\d+", re.search(r"\*\*100\*\* more staked in pools (.*)", balance)[1]) == ALL
    assert numbers(r"\d+", (await pub.slash(pub.ann, "pool withdraw")).text) == ALL
    assert "has 100 pools" in (await pub.slash(pub.ann, "bet")).text
    for typed, expected in ("", ALL[:25]), ("match 99", [99]), ("100", [100]):
        choices = await pub.world.autocomplete(pub.ann, pub.here, "pool show", "pool", pool=typed)
        assert [choice["value"] for choice in choices] == expected

    await pub.wait(540)
    (call,) = notices(pub)
    linked, rest = call.content.rsplit("\n", 1)
    assert numbers(r"Match (\d+)", linked) + numbers(r"\d+", rest) == ALL
