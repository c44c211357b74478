"""A busy channel's offer of a thread, where Discord makes that hard."""

import pytest

from tests.acting import labels
from tests.wire import Fault


async def take_offer(pub, channel):
    await pub.lobby("cant-stop", pub.ann, channel=channel)
    offer = await pub.lobby("shut-the-box", pub.bob, channel=channel, ante=25)
    return offer, await pub.press(pub.bob, offer, "Open in a thread")


def threads(pub):
    return [channel for channel in pub.here.guild.channels if channel.parent]


async def test_an_announcement_channel_gets_its_own_kind_of_thread(pub):
    await take_offer(pub, pub.world.channel("news", announcement=True))
    (thread,) = threads(pub)
    assert thread.name == "Shut the Box with Bob" and "Bob (host)" in pub.table(thread).text


@pytest.mark.rough
async def test_a_name_that_automod_blocks_is_left_out(pub):
    pub.world.inject(Fault("POST /channels/*/threads", 400, 200001))
    await take_offer(pub, pub.here)
    (thread,) = threads(pub)
    assert thread.name == "Shut the Box" and "Bob (host)" in pub.table(thread).text


@pytest.mark.rough
@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [
        (400, 160006, "as many active threads"),
        (400, 160007, "as many active threads"),
        (400, 200001, "AutoMod"),
        (403, 50013, "not allowed"),
        (400, 50024, "error 50024"),
        (503, 0, "Try again"),
    ],
)
async def test_the_cause_is_named_and_nothing_is_paid(pub, status, code, cause):
    pub.world.inject(Fault("POST /channels/*/threads", status, code, times=2))
    offer, answer = await take_offer(pub, pub.here)
    assert answer.ephemeral and cause in answer.text
    assert not threads(pub) and await pub.wallet(pub.bob) in (None, 500)
    assert labels(offer) == ["Open in a thread"]
