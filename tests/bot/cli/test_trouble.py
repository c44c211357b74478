"""What `pubdice run` and `pubdice setup` say when Discord cannot be used."""

import asyncio
import shutil
import ssl
import subprocess
import sys
from asyncio.subprocess import PIPE, STDOUT

import pytest

from bot.cli.run import _serve
from bot.kinds import new_context
from bot.ops.backup_folders import BackupFolders
from bot.pubbot import PubBot
from bot.table.workers import Workers
from cogs.setup import add_cogs
from storage.database.engines import open_database
from tests.wire import TOKEN, Fault, World, redirected


@pytest.mark.parametrize(
    ("status", "code", "cause", "advice"),
    [
        (400, 50035, "refused the slash commands", "Update pubdice"),
        (400, 30034, "code 30034", "Wait a day"),
        (403, 50001, "refused the slash commands", "developer portal"),
        (503, 0, "Discord is having trouble", "wait"),
        (429, 0, "Discord is limiting", "Wait 90 seconds"),
    ],
)
async def test_a_failed_sync_is_named(tmp_path, monkeypatch, capsys, status, code, cause, advice):
    database = await open_database(str(tmp_path / "pub.db"))
    try:
        async with World() as w, PubBot(new_context(database), Workers(), add_cogs) as bot:
            monkeypatch.setattr("discord.http.Route.BASE", f"{w.url}/api/v10")
            w.inject(Fault("PUT /applications/*", status, code, retry_after=90))
            folders = BackupFolders(str(tmp_path / "pub.db"), None)
            assert await _serve(bot, TOKEN, folders, backups_kept=1) == 1
    finally:
        await database.close()
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and advice in line and "network" not in line


@pytest.fixture
async def unvouched(tmp_path):
    """The address of a server whose certificate nobody has signed."""
    if not shutil.which("openssl"):
        pytest.skip("there is no openssl on PATH")
    request = "openssl req -x509 -newkey rsa:2048 -nodes"
    for name in "server", "stranger":
        files = f"-subj /CN={name} -keyout {name}.key -out {name}.pem"
        subprocess.run(f"{request} {files}".split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "server.pem", tmp_path / "server.key")
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=context) as server:
        yield f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"


@pytest.mark.parametrize(
    ("command", "roots", "code", "cause"),
    [
        ("run", "none.pem", 1, "no root certificates"),
        ("setup", "none.pem", 2, "no root certificates"),
        ("setup", "stranger.pem", 2, "proxy"),
    ],
)
async def test_a_certificate_that_cannot_be_checked_is_named(
    tmp_path, unvouched, pytestconfig, command, roots, code, cause
):
    settings = {
        "DISCORD_TOKEN": TOKEN,
        "SSL_CERT_FILE": roots,
        "SSL_CERT_DIR": "none",
        "PYTHONPATH": str(pytestconfig.rootpath),
    }
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot.cli", command),
        cwd=tmp_path,
        env=redirected(unvouched, settings),
        stdin=PIPE,
        stdout=PIPE,
        stderr=STDOUT,
    )
    output = (await process.communicate(TOKEN.encode()))[0].decode()
    assert process.returncode == code and cause in output and "SSL_CERT_FILE" in output
    assert not any(word in output for word in ("network", "Traceback", TOKEN))
