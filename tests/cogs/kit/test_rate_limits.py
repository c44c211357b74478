"""A limit that has not been reached stops nothing, and one that has is named."""

import pytest

from tests import acting
from tests.wire import Fault, Rate

OFFER = "Open in a thread"


async def offer(pub, user, channel=None):
    return await pub.slash(user, "play shut-the-box", channel)


def threads(pub):
    return [channel for channel in pub.here.guild.channels if channel.parent]


async def test_several_threads_are_made_in_one_channel_within_five_minutes(pub):
    await pub.lobby("shut-the-box", pub.ann)
    for user in (pub.bob, pub.cid, pub.dee):
        assert "is open in" in (await pub.press(user, await offer(pub, user), OFFER)).text
    assert len(threads(pub)) == 3


@pytest.mark.rough
async def test_the_last_thread_opens_at_once_and_then_the_limit_is_named(pub):
    pub.world.rate_limits.threads = Rate(2, 300)
    other = pub.world.channel("other")
    await pub.lobby("shut-the-box", pub.ann)
    await pub.lobby("shut-the-box", pub.ann, channel=other)
    for user in (pub.bob, pub.cid):
        await pub.press(user, await offer(pub, user), OFFER)
    assert all("Join" in acting.labels(pub.table(thread)) for thread in threads(pub))
    for channel in (pub.here, other):
        answer = await pub.press(pub.dee, await offer(pub, pub.dee, channel), OFFER)
        assert "limits how many threads" in answer.text and "in 5 minutes" in answer.text
    assert (len(threads(pub)), pub.world.rate_limited) == (2, 1)


async def test_any_slow_bucket_with_requests_left_stops_nothing(pub):
    limits = pub.world.rate_limits
    limits.enabled, limits.routes = True, {"*": Rate(50, 3_600)}
    for host, rival in ((pub.ann, pub.bob), (pub.cid, pub.dee)):
        table = await pub.slash(host, "play shut-the-box", against=rival)
        assert any(rival.mention in message.pings for message in pub.here.history())
        await pub.press(rival, table, "Decline")


async def test_a_long_wait_for_anything_else_is_named(pub):
    games = (await pub.world.context_menu(pub.ann, pub.here, "Challenge", pub.bob)).message
    pub.world.inject(Fault("GET /guilds/*/members/*", 429, retry_after=100))
    answer = await pub.press(pub.ann, games, "Shut the Box")
    assert "Discord is limiting" in answer.text and "in 2 minutes" in answer.text
