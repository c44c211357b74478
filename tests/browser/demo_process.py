"""The real `pubdice demo` process, with a folder of the test's for all its files."""

import asyncio
import os
import re
import signal
import sys
from pathlib import Path

PATIENCE = 60
CHECKOUT = Path(__file__).parents[2]


class DemoProcess:
    def __init__(self, folder, *arguments, **environment):
        self._folder, self._arguments = folder, arguments
        self._environment = {"TMPDIR": str(folder), "PYTHONPATH": str(CHECKOUT), **environment}

    async def __aenter__(self):
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot.cli", "demo", *self._arguments),
            cwd=self._folder,
            env=os.environ | self._environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        return self

    async def __aexit__(self, *_):
        if self._process.returncode is None:
            self._process.kill()
            await self._process.communicate()

    async def until_open(self):
        line = await asyncio.wait_for(self._process.stdout.readline(), PATIENCE)
        address = re.search(r"http://127\.0\.0\.1:\d+/\S+", line.decode())
        assert address, await self.ended()
        self.url = address[0]

    async def stop(self, number=signal.SIGTERM):
        self._process.send_signal(number)
        return await self.ended()

    async def ended(self):
        """Its exit code, and all that it wrote to stderr."""
        _, errors = await asyncio.wait_for(self._process.communicate(), PATIENCE)
        return self._process.returncode, errors.decode()
