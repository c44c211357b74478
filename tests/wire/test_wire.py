"""The stand-in, against real discord.py in a real process."""

import asyncio
import sys
from pathlib import Path

import pytest

from . import Channel, Fault, Guild, Impossible, Message, Perm, World, limits
from .messages import COMPONENTS_V2
from .model import ApiError

TINY = [sys.executable, str(Path(__file__).with_name("tiny_bot.py"))]


async def attempt(w, channel, what, where=None):
    options = {"where": str(where.id)} if where else {}
    action = await w.slash(w.user("ann"), channel, "attempt", what=what, **options)
    await w.until(lambda: any(message.text for message in action.followups))
    return action.followups[-1].text


async def test_what_users_do_reaches_the_bot(tmp_path):
    async with World(keep=3) as w:
        channel, ann = w.channel(), w.user("ann", days_old=2)
        bot = await w.start_bot(TINY, cwd=tmp_path)
        await w.until(lambda: f"ready in {tmp_path}" in bot.output)
        board = (await w.slash(ann, channel, "about", role=w.role("regulars"))).message
        assert board.text == "guild 2 regulars"
        bob = w.user("bob")
        assert (await w.slash(bob, w.dm(bob), "about")).message.text == "None 1500 None"
        shown = await w.slash(ann, channel, "bet")
        assert (await w.submit(shown, {"amount": "5"})).message.text == "bet 5"
        with pytest.raises(Impossible):
            await w.slash(ann, channel, "about", role="regulars")
        with pytest.raises(Impossible):
            await w.click(ann, board, custom_id="stale")
        w.inject(Fault("POST /interactions/*", 429, retry_after=0.05))
        assert (await w.press(ann, board, "stale")).latency > 0.05
        assert board.text == "stale"
        await w.gateway.drop()
        await w.press(ann, board, "sent while away")
        assert (w.gateway.identifies, w.gateway.resumes) == (1, 1)
        assert len(w.interactions) == 3 and len(w.calls) <= 6 < w.call_count
        assert len(w.latencies) == 6 and not w.rejected


async def test_requests_meet_permissions_and_deletions():
    async with World() as w:
        home, doomed = w.channel(), w.channel("doomed")
        bot = await w.start_bot(TINY)
        await w.until(lambda: "ready" in bot.output)
        for what in ("thread", "follow up", "edit"):
            home.bot_permissions = Perm.USUAL
            assert await attempt(w, home, what) == "ok"
            home.bot_permissions &= ~(Perm.ATTACH_FILES | Perm.CREATE_PUBLIC_THREADS)
            assert await attempt(w, home, what) == "50013"
        assert await attempt(w, home, "answer again") == "40060"

        thread, away = home.guild.channels[-1], w.guild("away", system_channel=True)
        assert thread.parent is home
        await w.until(lambda: f"joined general with {Perm.USUAL.value}" in bot.output)
        for place, remove, told, code in (
            (thread, lambda: w.delete_channel(thread), f"lost {thread.id}", "10003"),
            (doomed, lambda: w.delete_channel(doomed), "lost doomed", "10003"),
            (away.system_channel, lambda: w.remove_guild(away), "left away", "50001"),
        ):
            assert await attempt(w, home, "post", place) == "ok"
            remove()
            assert await attempt(w, home, "post", place) == code
            assert told in bot.output
        assert len(w.rejected) == 7


async def test_several_processes():
    async with World() as w:
        w.recommended_shards = 2
        channels, ann = [w.channel(guild=w.guild(shard=n)) for n in (0, 1)], w.user("ann")
        first, twin, _ = await asyncio.gather(
            *(w.start_bot(TINY, {"SHARD_COUNT": "2", "SHARD_IDS": n}) for n in "001")
        )
        await w.slash(ann, channels[0], "about")
        await w.until(lambda: w.rejected)
        assert [call.code for call in w.rejected] == [40060]  # both heard it
        await first.kill()
        assert twin.connected and not first.connected
        for channel in channels:
            await w.slash(ann, channel, "about")


def row(*ids, label="x"):
    buttons = [{"type": 2, "style": 1, "label": label, "custom_id": i} for i in ids]
    return {"type": 1, "components": buttons}


def texts(count, size):
    return {"flags": COMPONENTS_V2, "components": [{"type": 10, "content": "x" * size}] * count}


@pytest.mark.parametrize(
    ("build", "limit"),
    [
        (lambda n: {"content": "x" * n}, 2000),
        (lambda n: {"embeds": [{"title": "x" * n}]}, 256),
        (lambda n: {"embeds": [{"description": "x" * 4096}, {"description": "x" * n}]}, 1904),
        (lambda n: {"embeds": [{"fields": [{"name": "x", "value": "x" * n}]}]}, 1024),
        (lambda n: {"components": [row(str(i)) for i in range(n)]}, 5),
        (lambda n: {"components": [row(*map(str, range(n)))]}, 5),
        (lambda n: {"components": [row("x" * n)]}, 100),
        (lambda n: {"components": [row("x", label="x" * n)]}, 80),
        (lambda n: {"components": [row("same")] * n}, 1),
        (lambda n: texts(n, 1), 40),
        (lambda n: texts(2, n), 2000),
        (lambda n: texts(1, 1) | {"content": "x" * n}, 0),
    ],
)
def test_limits(build, limit):
    channel = Channel(Guild("g"), "c")
    limits.check_message(Message(channel, **build(limit)))
    with pytest.raises(ApiError):
        limits.check_message(Message(channel, **build(limit + 1)))
