"""A cup keeps within Discord's limit on threads."""

import pytest

from tests.wire import Rate


def threads(pub):
    return [channel for channel in pub.here.guild.channels if channel.parent]


async def test_a_cup_of_64_needs_only_the_threads_of_its_first_round(pub, knockout):
    await knockout.start(64, ante=1)
    for matches in (32, 16, 8, 4, 2, 1):
        tables = await knockout.tables()
        assert len({thread for thread, _, _ in tables if thread.parent}) == len(tables) == matches
        for thread, keen, _ in tables:
            await knockout.sit(thread, keen)
        await pub.wait(601)
    assert "wins the cup" in knockout.message.text
    assert {thread.name for thread in threads(pub)} == {f"Cup 1 · Table {n + 1}" for n in range(32)}
    assert len(threads(pub)) == 32


async def test_at_the_limit_matches_share_the_threads_that_there_are(pub, knockout):
    pub.world.rate_limits.threads = Rate(2, 300)
    await knockout.start(8)
    first, second = threads(pub)
    assert [place for place, _, _ in await knockout.tables()] == [first, second, pub.here]
    await knockout.resign(*(await knockout.tables())[0])
    assert [place for place, _, _ in await knockout.tables()] == [second, pub.here, first]


@pytest.mark.parametrize("mishap", ["taken", "deleted", "locked"])
async def test_a_thread_that_cannot_be_used_again_is_passed_over(pub, knockout, mishap):
    await knockout.start(4)
    (spoilt, *pair), other = await knockout.tables()
    await knockout.resign(spoilt, *pair)
    if mishap == "taken":
        await pub.slash(pair[0], "play cant-stop", spoilt)
    elif mishap == "deleted":
        pub.world.delete_channel(spoilt)
    else:
        locked = spoilt.json()
        locked["thread_metadata"]["locked"] = True
        pub.world.gateway.dispatch(spoilt.guild, "THREAD_UPDATE", locked)
    await knockout.resign(*other)
    ((final, _, _),) = await knockout.tables()
    assert final is other[0] and (await knockout.cup()).matches[-1].replays == 0
