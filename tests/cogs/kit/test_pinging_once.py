"""A post whose answer is lost is made once where the bot can tell, and never pings twice."""

import asyncio
import socket
from unittest.mock import AsyncMock

import pytest

from storage.database import Unavailable
from storage.due import outbox
from tests.cogs.table.test_slow_games import said, slow_duel
from tests.pub import EVERY_SERVER
from tests.wire import Fault

pytestmark = pytest.mark.rough

POST, FOLLOW_UP = "POST /channels/*/messages", "POST /webhooks/*"


async def challenge(pub, channel=None):
    await pub.slash(pub.ann, "play shut-the-box", channel, against=pub.bob)


async def later(pub, seconds=600):
    pub.world.age_nonces(seconds)
    await pub.wait(seconds)


async def crash(pub, seconds):
    pub.world.age_nonces(seconds)
    await pub.restart(down_for=seconds)
    await pub.wait(5)


def told(pub, channel=None):
    """For each post that calls Bob, whether it pinged him."""
    posts = [m for m in (channel or pub.here).history() if pub.bob.mention in m.notification]
    return [pub.bob.mention in post.pings for post in posts]


def withhold_echoes(pub):
    (session,) = pub.world.gateway.sessions.values()
    session.intents &= ~(1 << 9)


@pytest.mark.parametrize("then", [later, crash])
async def test_a_post_that_the_bot_heard_is_not_made_again(pub, then):
    pub.world.inject(Fault(POST, 503, applied=True))
    await challenge(pub)
    await then(pub, 600)
    assert told(pub) == [True]


async def test_one_that_a_lost_session_would_have_heard_is_made_again_with_no_ping(
    pub, monkeypatch
):
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _: 0.02)
    monkeypatch.setattr(pub.bot, "before_identify_hook", AsyncMock())
    withhold_echoes(pub)
    pub.world.inject(Fault(POST, 503, applied=True))
    await challenge(pub)
    await pub.world.gateway.drop(resumable=False)
    await pub.bot.wait_for("shard_ready")
    await later(pub)
    assert told(pub) == [True, False]


@pytest.mark.parametrize(("down_for", "posts"), [(20, [True]), (600, [True, False])])
async def test_a_crash_straight_after_the_post_pings_nobody_twice(
    pub, monkeypatch, down_for, posts
):
    async def die(*_):
        raise Unavailable("the process is gone")

    with monkeypatch.context() as dying:
        dying.setattr(outbox, "remove", die)
        await challenge(pub)
    await crash(pub, down_for)
    assert told(pub) == posts


@pytest.mark.parametrize(
    ("fault", "then", "seconds"),
    [
        (Fault(POST, 503), later, 600),  # the gateway would have told of it
        (Fault(POST, 503), crash, 20),  # its nonce still holds
        (Fault(POST, 429, retry_after=90), crash, 600),
        (Fault(POST, 400), crash, 600),
    ],
)
async def test_a_post_that_did_not_land_still_pings(pub, fault, then, seconds):
    pub.world.inject(fault)
    await challenge(pub)
    assert told(pub) == []
    await then(pub, seconds)
    assert told(pub) == [True]


async def test_so_does_one_that_could_not_connect(pub, monkeypatch):
    with socket.socket() as shut, monkeypatch.context() as outage:
        shut.bind(("127.0.0.1", 0))
        pub.world.inject(Fault(POST, 400))
        await challenge(pub)
        outage.setattr("discord.http.Route.BASE", f"http://127.0.0.1:{shut.getsockname()[1]}")
        await later(pub, 5)
    assert told(pub) == []
    await crash(pub, 600)
    assert told(pub) == [True]


async def test_a_post_by_a_token_has_no_nonce_and_still_pings_once(pub):
    thread = pub.world.channel(private=True)
    pub.world.inject(Fault(FOLLOW_UP, 502, applied=True))
    await challenge(pub, thread)
    await later(pub, 5)
    assert told(pub, thread) == [True, False]


async def test_a_post_by_a_token_that_was_refused_pings_later(pub):
    thread = pub.world.channel(private=True)
    pub.world.inject(Fault(FOLLOW_UP, 400))
    await challenge(pub, thread)
    await later(pub, 5)
    assert told(pub, thread) == [True]


async def test_a_copy_for_the_log_is_posted_once(pub, mod):
    log = pub.world.channel("log")
    await pub.configure(log_channel=log.id)
    pub.world.inject(Fault(POST, 503, applied=True))
    await pub.slash(mod, "admin bar", player=pub.bob)
    await later(pub)
    assert len(log.history()) == 1


async def test_a_reminder_that_an_outage_moves_does_not_ping_again(pub):
    await slow_duel(pub)
    await pub.wait(60)
    pub.world.inject(Fault(POST, 503, applied=True))
    withhold_echoes(pub)
    await pub.wait(2_700)
    await crash(pub, 7_200)
    await later(pub, 300)
    assert [bool(reminder.pings) for reminder in said(pub, "runs out")] == [True, False]


@pytest.mark.parametrize("echo_is_late", [False, True])
async def test_a_table_that_is_posted_afresh_leaves_no_second_copy(pub, echo_is_late):
    pub.world.delete_message(await pub.lobby("cant-stop", pub.ann))
    await pub.idle()
    pub.world.inject(Fault(POST, 503, applied=True))
    if echo_is_late:
        pub.world.gateway.audible.clear()
    await asyncio.gather(*await pub.bot.clock.tick(EVERY_SERVER))
    pub.world.gateway.audible.set()
    await later(pub)
    assert len(pub.here.history()) == 1
