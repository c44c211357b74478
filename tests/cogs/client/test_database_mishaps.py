"""What a player is told when PostgreSQL fails them, and that play then goes on."""

from contextlib import AsyncExitStack

import pytest

from tests.proxy import proxied
from tests.pub import open_pub


@pytest.fixture
async def proxy(postgres_url):
    async with proxied(postgres_url) as proxy:
        yield proxy


@pytest.fixture
async def pub(proxy, monkeypatch):
    async with open_pub(proxy.url, monkeypatch) as pub:
        for user in (pub.ann, pub.bob):
            await pub.slash(user, "daily")
        yield pub


async def give(pub):
    """The answer, and what Bob gained."""
    before = await pub.wallet(pub.bob)
    answer = await pub.slash(pub.ann, "give", player=pub.bob, amount=10)
    return answer.text, await pub.wallet(pub.bob) - before


async def test_a_gift_whose_commit_is_cut_off_is_found_to_have_gone_through(pub, proxy):
    proxy.cuts = [[b"gift", b"COMMIT"]]
    answer, gained = await give(pub)
    assert gained == 10 and "That went through" in answer


async def test_a_gift_that_cannot_be_looked_up_is_not_said_to_have_failed(pub, proxy):
    proxy.cuts = [[b"gift", b"COMMIT"], [b"FROM receipts"]]
    answer, gained = await give(pub)
    assert gained == 10 and "cannot tell whether it went through" in answer


async def test_a_gift_that_is_cut_off_sooner_can_be_tried_again(pub, proxy):
    proxy.cuts = [[b"pg_advisory_xact_lock("]]
    answer, gained = await give(pub)
    assert gained == 0 and "could not be saved" in answer
    assert (await give(pub))[1] == 10


async def test_a_database_that_a_failover_made_read_only_is_left_for_the_new_one(pub):
    async with AsyncExitStack() as at_once:  # so that several connections are demoted
        for server in range(1, 5):
            tx = await at_once.enter_async_context(pub.database.write(server))
            await tx.run("SET default_transaction_read_only = on")
    answer, gained = await give(pub)
    assert gained == 0 and "out of reach" in answer
    assert (await give(pub))[1] == 10
