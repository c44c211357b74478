"""Run an unmodified discord.py bot as a child process aimed at the stand-in."""

from __future__ import annotations

import asyncio
import os
import re
import signal
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from .fake_discord import FakeDiscord
from .server import TOKEN

SHIM = Path(__file__).with_name("shim")
# A developer's own settings must not point a test at a real bot or database.
SETTINGS = {"DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS", "METRICS_PORT"}


def redirected(url: str, env: Mapping[str, str] | None = None) -> dict[str, str]:
    """The environment of a process whose discord.py talks to the stand-in at `url`."""
    inherited = {name: value for name, value in os.environ.items() if name not in SETTINGS}
    # A backup at each start would take two more processes.
    merged = {**inherited, "PYTHONUNBUFFERED": "1", "BACKUP_DIR": "off", **(env or {})}
    paths = filter(None, [str(SHIM), merged.get("PYTHONPATH")])
    return merged | {"PYTHONPATH": os.pathsep.join(paths), "FAKE_DISCORD_URL": url}


class BotProcess:
    def __init__(
        self,
        server: FakeDiscord,
        host: str,
        cmd: Sequence[str],
        env: Mapping[str, str],
        cwd: Path | None,
    ) -> None:
        if {"-I", "-E", "-S"} & set(cmd):
            raise ValueError(
                "python -I, -E and -S skip the shim, so the bot would not be redirected"
            )
        self.host = host
        self._server, self._cmd, self._cwd = server, cmd, cwd
        self._env = redirected(f"http://{host}", {"DISCORD_TOKEN": TOKEN, **env})
        self._output = bytearray()

    @property
    def output(self) -> str:
        """Everything the bot has printed, over all of its runs."""
        return self._output.decode(errors="replace")

    @property
    def connected(self) -> bool:
        """Whether the shards in its SHARD_IDS, or else all shards, are connected."""
        live = self._server.gateway.connected(self.host)
        spans = re.findall(r"(\d+)(?:-(\d+))?", self._env.get("SHARD_IDS", ""))
        wanted = {n for first, last in spans for n in range(int(first), int(last or first) + 1)}
        return bool(live) and {s.shard for s in live} >= (wanted or set(range(live[0].shard_count)))

    async def start(self, timeout: float = 30) -> None:
        """Start, and wait until each of this process's shards has identified."""
        self.process = await asyncio.create_subprocess_exec(
            *self._cmd,
            env=self._env,
            cwd=self._cwd,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reader = asyncio.create_task(self._collect())
        deadline = asyncio.get_running_loop().time() + timeout
        while not self.connected:
            if self.process.returncode is not None or asyncio.get_running_loop().time() > deadline:
                await self.kill()
                raise RuntimeError(f"the bot did not connect:\n{self.output}")
            await asyncio.sleep(0.01)

    async def _collect(self) -> None:
        assert self.process.stdout
        while chunk := await self.process.stdout.read(65536):
            self._output += chunk

    async def stop(self, how: int = signal.SIGTERM, patience: float = 10) -> int:
        """Signal the bot and return its exit code; kill it if it outlasts `patience`."""
        with suppress(ProcessLookupError):
            self.process.send_signal(how)
        try:
            await asyncio.wait_for(self.process.wait(), patience)
        except TimeoutError:
            self.process.kill()
        await self._reader
        await self._server.gateway.drop(resumable=False, host=self.host)
        return await self.process.wait()

    async def kill(self) -> None:
        """kill -9."""
        await self.stop(signal.SIGKILL)

    async def restart(self) -> None:
        """kill -9, then start again in the same world."""
        await self.kill()
        await self.start()

    def cpu_seconds(self) -> float:
        """User plus system time of all threads (Linux)."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def rss_mib(self) -> float:
        return _rss_mib(self.process.pid)

    def childrens_rss_mib(self) -> list[float]:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [_rss_mib(int(pid)) for thread in threads for pid in thread.read_text().split()]


def _rss_mib(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20
