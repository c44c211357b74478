"""The champion is pinged once, whatever has to be tried again."""

import pytest

from tests.wire import Fault

pytestmark = pytest.mark.rough


async def win_despite(pub, knockout, fault):
    """Returns each request that announced the winner."""
    await knockout.start(3)
    await knockout.resign(*(await knockout.tables())[0])
    ((thread, *pair),) = await knockout.tables()
    await knockout.sit(thread, *pair)
    await pub.wait(5)
    await pub.slash(pair[0], "table leave", thread)
    pub.world.inject(fault)
    for seconds in (0, 5, 10, 20):
        await pub.wait(seconds)
    assert any(call.injected for call in pub.world.calls)
    assert "wins the cup" in knockout.message.text
    bodies = [call.body for call in pub.world.calls if call.method == "POST" and call.body]
    return [body for body in bodies if " wins Cup 1" in (body.get("content") or "")]


@pytest.mark.parametrize("applied", [False, True])
async def test_a_bracket_that_fails_to_be_drawn_is_drawn_later(pub, knockout, applied):
    fault = Fault(f"PATCH /channels/{pub.here.id}/*", 503, times=2, applied=applied)
    assert len(await win_despite(pub, knockout, fault)) == 1
    assert pub.here.history()[-1] is knockout.message


async def test_a_ping_that_is_sent_again_can_be_told_for_a_copy(pub, knockout):
    fault = Fault(f"POST /channels/{pub.here.id}/messages", 503)
    first, second = await win_despite(pub, knockout, fault)
    assert first["nonce"] == second["nonce"] and second["enforce_nonce"]
