"""Finding out who has left."""

import pytest

from storage.leaderboards import Board, Measure
from storage.leaderboards.roll_calls import AFTER_A_RESULT, WHEN_QUIET
from storage.trophies import reigns
from tests.wire import Fault

pytestmark = pytest.mark.rough  # Discord answers 404 for somebody who has left

WINS = Board(Measure.WINS)


def asked(pub):
    return sum(call.method == "GET" and "/members/" in call.path for call in pub.world.calls)


async def test_whoever_has_left_loses_their_place_and_the_box(pub, regulars):
    await regulars.beat(1, 2, **{"for-the-box": True})
    await regulars.beat(2, 3)
    pub.world.leave(pub.ann, pub.here.guild)
    await pub.wait(AFTER_A_RESULT - 60)
    assert asked(pub) == 0
    await pub.wait(120)
    assert asked(pub) == 3 and set(await regulars.figures(WINS)) == {2, 3}
    assert await regulars.read(reigns.holder, pub.now) is None
    pub.world.leave(pub.bob, pub.here.guild)
    await pub.wait(WHEN_QUIET)
    assert asked(pub) == 5 and set(await regulars.figures(WINS)) == {3}


async def test_a_roll_call_is_bounded(pub, regulars, monkeypatch):
    monkeypatch.setattr("bot.leaderboards.roll_call.MOST_ASKED", 2)
    await regulars.beat(1, 2, 3, 4)
    for user in (pub.ann, pub.bob, pub.cid, pub.dee):
        pub.world.leave(user, pub.here.guild)
    await pub.wait(AFTER_A_RESULT + 60)
    assert asked(pub) == 2


async def test_a_fault_hides_nobody(pub, regulars):
    await regulars.beat(1, 2)
    pub.world.inject(Fault("GET /guilds/*", 404, 10004))
    await pub.wait(AFTER_A_RESULT + 60)
    assert asked(pub) == 1 and set(await regulars.figures(WINS)) == {1, 2}
