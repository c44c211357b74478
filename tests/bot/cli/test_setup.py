"""`pubdice setup` as a real process, against the stand-in."""

import asyncio
import os
import signal
import sys
from asyncio.subprocess import PIPE, STDOUT
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.client.invite import invite_link
from bot.config import save_setting
from tests.wire import TOKEN, Fault, Perm, World, redirected

SETUP = "from bot.cli.setup import setup; raise SystemExit(setup())"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and file modes")


async def start(url, folder):
    env = redirected(url, {"PYTHONPATH": str(Path(__file__).parents[3])})
    return await asyncio.create_subprocess_exec(
        sys.executable, "-c", SETUP, cwd=folder, env=env, stdin=PIPE, stdout=PIPE, stderr=STDOUT
    )


async def answer(url, folder, typed):
    process = await start(url, folder)
    output = (await process.communicate(typed.encode()))[0].decode()
    assert TOKEN not in output and "Traceback" not in output and "Unclosed" not in output
    return process.returncode, output


@posix_only
async def test_a_good_token_is_saved_after_bad_ones(tmp_path):
    env = tmp_path / ".env"
    env.write_text("# café\r\nDISCORD_TOKEN=\r\nLOG_LEVEL=debug\r\n", encoding="utf-16")
    async with World() as w:
        code, output = await answer(w.url, tmp_path, f"two words\nwrong\nBot {TOKEN}\n")
    assert code == 0 and invite_link(w.bot_user.id) in output
    assert "not a token" in output and "rejected" in output
    assert env.read_text("utf-8") == f"# café\nDISCORD_TOKEN={TOKEN}\nLOG_LEVEL=debug\n"
    assert env.stat().st_mode & 0o777 == 0o600 and list(tmp_path.iterdir()) == [env]


async def test_add_app_is_set_to_add_the_bot_and_keeps_what_was_asked_before(tmp_path):
    async with World() as w:
        (context,) = w.application["integration_types_config"].values()
        context["oauth2_install_params"]["permissions"] = str(Perm.READ_MESSAGE_HISTORY.value)
        code, output = await answer(w.url, tmp_path, TOKEN)
        assert code == 0 and "now adds the bot" in output and not w.rejected
        assert "integration_type=1" in output
    (asked,) = parse_qs(urlsplit(invite_link(42)).query)["permissions"]
    wanted = {
        "scopes": ["bot", "applications.commands"],
        "permissions": str(int(asked) | Perm.READ_MESSAGE_HISTORY.value),
    }
    saved = w.application
    assert saved["integration_types_config"] == {
        "0": {"oauth2_install_params": wanted},
        "1": {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}},
    }
    assert saved["install_params"] == wanted


async def test_an_owners_own_link_stays_when_user_install_is_turned_on(tmp_path):
    async with World() as w:
        w.application["custom_install_url"] = "https://example.com/add"
        code, output = await answer(w.url, tmp_path, TOKEN)
    saved = w.application
    assert code == 0 and "your own link" in output and "integration_type=1" in output
    assert saved["custom_install_url"] == "https://example.com/add"
    assert "install_params" not in saved and set(saved["integration_types_config"]) == {"0", "1"}


async def test_setup_finishes_though_add_app_cannot_be_set(tmp_path):
    async with World() as w:
        w.inject(Fault("PATCH /applications/@me", 403))
        code, output = await answer(w.url, tmp_path, TOKEN)
    assert code == 0 and "could not be set up" in output and invite_link(w.bot_user.id) in output
    assert "tick User Install" in output and "integration_type=1" not in output
    assert TOKEN in (tmp_path / ".env").read_text()


async def test_failures_name_their_cause_and_write_nothing(tmp_path):
    async def refused(typed, cause):
        code, output = await answer(w.url, tmp_path, typed)
        assert code == 2 and cause in output
        assert [path.name for path in tmp_path.rglob("*")] == [".env"]

    (tmp_path / ".env").mkdir()
    async with World() as w:
        await refused("", "No working token")
        await refused(TOKEN, "Cannot write")
        w.inject(Fault("GET /users/@me", 503))
        await refused(TOKEN, "error 503")
    await refused(TOKEN, "Cannot reach Discord")


@posix_only
async def test_ctrl_c(tmp_path):
    async with World() as w:
        process = await start(w.url, tmp_path)
        await process.stdout.readuntil(b"password")
        process.send_signal(signal.SIGINT)
        assert await process.wait() == 130
        assert b"Traceback" not in await process.stdout.read()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"", b"A=new\n"),
        (b"AB=1", b"AB=1\nA=new\n"),
        (b"# caf\xe9\n# A=1\nexport a = 2\nB=3\nA=4\n", b"# caf\xe9\n# A=1\nB=3\nA=new\n"),
    ],
)
def test_saving_keeps_the_other_lines(tmp_path, before, after):
    env = tmp_path / ".env"
    env.write_bytes(before)
    save_setting(env, "A", "new")
    assert env.read_bytes().splitlines() == after.splitlines()


def test_the_invite_asks_only_for_what_is_needed():
    query = parse_qs(urlsplit(invite_link(42)).query)
    threads = Perm.CREATE_PUBLIC_THREADS | Perm.SEND_MESSAGES_IN_THREADS
    needed = Perm.VIEW_CHANNEL | Perm.SEND_MESSAGES | Perm.ATTACH_FILES | threads
    assert query == {
        "client_id": ["42"],
        "scope": ["bot applications.commands"],
        "permissions": [str(needed.value)],
    }
