import signal
import socket
import sys

import pytest

from bot.cli import main
from tests.browser.demo_process import DemoProcess


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_it_stops_cleanly_and_touches_nothing_of_the_real_bots(tmp_path, number):
    settings = {"DATABASE_URL": str(tmp_path / "real.db"), "DISCORD_TOKEN": "not a token"}
    async with DemoProcess(tmp_path, **settings) as demo:
        await demo.until_open()
        assert [path.name for path in tmp_path.rglob("*.db")] == ["demo.db"]
        assert await demo.stop(number) == (0, "")
    assert not list(tmp_path.iterdir())


async def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        async with DemoProcess(tmp_path, "--port", str(port)) as demo:
            code, errors = await demo.ended()
    (line,) = errors.splitlines()
    assert code == 2
    assert f"Port {port} is in use" in line


def test_a_port_that_cannot_be_gets_one_line(capsys):
    assert main(["demo", "--port", "65536"]) == 2
    assert capsys.readouterr().err == "--port must be from 0 to 65535.\n"


def test_an_unknown_language_gets_one_line(capsys):
    assert main(["demo", "--language", "xx"]) == 2
    assert capsys.readouterr().err.startswith("--language must be one of en")


def test_a_missing_extra_gets_one_line(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert main(["demo"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "pubdice[demo]" in line
