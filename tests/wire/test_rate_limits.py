"""Buckets, the global limit and network delay."""

import asyncio
import time

import aiohttp
import pytest

from . import TOKEN, Message, Rate, World
from .messages import Ack, Interaction, Kind


@pytest.fixture
async def w():
    async with World(rate_limits=True) as world:
        yield world


@pytest.fixture
async def ask(w):
    """Ask without discord.py, which would hide a 429 by trying again."""
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:

        async def ask(method, path, **body):
            url = f"{w.url}/api/v10{path}"
            async with session.request(method, url, json=body or {"content": "x"}) as answer:
                return answer.status, answer.headers, await answer.json()

        yield ask


async def test_discord_py_keeps_within_a_bucket_by_its_headers(w, client):
    w.rate_limits.routes["POST /channels/*/messages"] = Rate(2, 0.1)
    place, start = client.get_partial_messageable(w.channel().id), time.monotonic()
    for _ in range(5):
        await place.send("x")
    assert time.monotonic() - start >= 0.2 and w.rate_limited == 0


async def test_each_channel_has_its_own_bucket(w, ask):
    busy, quiet = (f"/channels/{w.channel().id}/messages" for _ in range(2))
    answers = [await ask("POST", busy) for _ in range(6)]
    assert [headers["X-RateLimit-Remaining"] for _, headers, _ in answers] == list("432100")
    status, _, body = answers[-1]
    assert status == 429 and 0 < body["retry_after"] <= 5 and not body["global"]
    assert (await ask("POST", quiet))[0] == 200


async def test_only_interactions_are_outside_the_global_limit(w, ask):
    w.rate_limits.overall = w.rate_limits.overall._replace(seconds=60)
    answers = [await ask("GET", f"/channels/{w.channel().id}") for _ in range(51)]
    assert [status for status, _, _ in answers] == [200] * 50 + [429]
    assert answers[-1][1]["X-RateLimit-Scope"] == "global" and answers[-1][2]["global"]
    w.interactions["t"] = Interaction(Kind.COMMAND, w.user("ann"), w.channel(), ack=Ack.MESSAGE)
    assert (await ask("POST", "/webhooks/1/t"))[0] == 200
    assert w.rate_limited == 1


async def test_invalid_requests_are_counted(w, ask):
    assert (await ask("GET", f"/channels/{w.channel(private=True).id}"))[0] == 403
    assert (await ask("GET", "/channels/1"))[0] == 404
    assert (w.invalid_requests, w.rate_limited) == (1, 0)


async def test_an_old_message_takes_few_edits(w, ask):
    w.rate_limits.enabled = False
    path = f"/channels/{w.channel().id}/messages"
    path += "/" + (await ask("POST", path))[2]["id"]
    assert [(await ask("PATCH", path))[0] for _ in range(6)] == [200] * 6
    w.age_messages(3600)
    assert [(await ask("PATCH", path))[0] for _ in range(4)] == [200, 200, 200, 429]
    assert w.calls[-1].code == 30046 and w.invalid_requests == 1


async def test_the_whole_bot_may_make_50_threads_in_five_minutes(w, ask):
    w.rate_limits.enabled = False
    paths = [f"/channels/{w.channel().id}/threads" for _ in range(3)]
    answers = [await ask("POST", path, name="a", type=11) for path in paths * 17]
    assert [status for status, _, _ in answers] == [200] * 50 + [429]
    headers = answers[0][1]
    assert (headers["X-RateLimit-Limit"], headers["X-RateLimit-Remaining"]) == ("50", "49")
    assert 30 < answers[-1][2]["retry_after"] <= float(headers["X-RateLimit-Reset-After"]) <= 301


async def test_delay_holds_up_both_ways(w, client):
    w.delay, start = 0.05, time.monotonic()
    await client.application_info()
    assert time.monotonic() - start >= 0.1
    action = await w.press(w.user("ann"), Message(w.channel()), "x")
    assert action.latency >= 0.1
    await asyncio.gather(*(t for t in asyncio.all_tasks() if t.get_name().startswith("discord.py")))
