"""Share posts a result once."""

import asyncio

import pytest

from tests.cogs.daily.playing import play
from tests.wire import Fault


async def test_share_posts_once(pub):
    result = await play(pub, pub.ann)
    share = result.buttons[0].custom_id
    await asyncio.gather(*(pub.world.press(pub.ann, result, share) for _ in "12"))
    await pub.restart()
    again = (await pub.world.press(pub.ann, result, share)).message
    assert again.ephemeral and "already shared" in again.text
    assert len(pub.here.history()) == 1
    assert not (await pub.slash(pub.ann, "play daily")).buttons


@pytest.mark.rough
async def test_a_share_that_discord_refused_can_be_tried_again(pub):
    result = await play(pub, pub.ann)
    pub.world.inject(Fault("POST /interactions/*", status=400))
    await pub.press(pub.ann, result, "Share")
    assert not pub.here.history()
    assert not (await pub.press(pub.ann, result, "Share")).ephemeral
