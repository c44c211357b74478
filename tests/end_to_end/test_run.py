"""Starting and stopping `pubdice run`."""

import asyncio
import signal
import sys
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from bot.client.invite import NEEDED
from tests.wire import TOKEN, World, redirected

RUN = [sys.executable, "-m", "bot.cli", "run"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
async def test_it_invites_syncs_once_and_stops_cleanly(tmp_path, how):
    async with World() as w:
        channel = w.channel()
        settings = {"LOG_LEVEL": "debug", "PRIVACY_URL": "https://example.com/privacy"}
        bot = await w.start_bot(RUN, settings, cwd=tmp_path)
        await w.until(channel.history, timeout=20)  # the welcome
        steps = (await w.slash(w.user("Bob"), channel, "help")).message
        assert settings["PRIVACY_URL"] in str(steps.components)
        await w.slash(w.user("Ann"), channel, "play cant-stop")
        assert await bot.stop(how) == 0
        await bot.start()
        assert await bot.stop(how) == 0
        assert sum(call.method == "PUT" for call in w.calls) == 1
        assert not any(token in bot.output for token in (TOKEN, *w.interactions))
        assert not any(word in bot.output for word in ("Traceback", "WARNING", "Unclosed"))
    link = next(word for word in bot.output.split() if "oauth2" in word)
    asked = discord.Permissions(int(parse_qs(urlsplit(link).query)["permissions"][0]))
    assert asked == discord.Permissions(**dict.fromkeys(NEEDED, True))


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "pubdice setup"),
        ({"DISCORD_TOKEN": "not-the-token"}, "pubdice setup"),
        ({"SHARD_COUNT": "many"}, "SHARD_COUNT"),
        ({"DATABASE_URL": "no/such/folder/pubdice.db"}, "DATABASE_URL"),
    ],
)
async def test_a_bad_start_gets_one_line_and_exit_2(tmp_path, settings, advice):
    async with World() as w:
        process = await asyncio.create_subprocess_exec(
            *RUN,
            cwd=tmp_path,
            env=redirected(w.url, {"DISCORD_TOKEN": TOKEN} | settings),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        output, _ = await process.communicate()
    (line,) = output.decode().splitlines()
    assert process.returncode == 2 and advice in line and "not-the-token" not in line
