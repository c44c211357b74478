"""The real process, with a clock that the test can wind on while there is nothing to do."""

import asyncio
import sqlite3
import sys
from contextlib import closing

_BOT = """
import pathlib, sys, time
from bot import cli
from bot.due import probe
from bot.context import Context
make, gained = Context.__init__, pathlib.Path(sys.argv[1])
now = lambda: time.time() + gained.stat().st_size
Context.__init__ = lambda self, database, _, secret: make(self, database, now, secret)
probe._LEAST_GAP = 0.1
sys.exit(cli.main(["run"]))
"""
_A_SECOND = 0.1
"""Any quicker, and the bot would take the gaps between its heartbeats for outages."""


class WindingClock:
    """A file's length is the seconds that it has gained, which therefore outlast a kill."""

    def __init__(self, folder):
        self._gained, self._database = folder / "gained", folder / "pubdice.db"
        self._gained.touch()
        self.command = [sys.executable, "-c", _BOT, str(self._gained)]

    async def wind_until_timeouts(self, count):
        """The log is watched, as a message may lag, and the next timer would run down meanwhile."""
        async with asyncio.timeout(120):
            while self._count("moves WHERE action LIKE 'TimeUp%'") < count:
                # Time for which a message lags would only be given back.
                if not self._count("tables WHERE unseen_since IS NOT NULL"):
                    with self._gained.open("ab") as file:
                        file.write(b".")
                await asyncio.sleep(_A_SECOND)

    def _count(self, rows):
        with closing(sqlite3.connect(f"{self._database.as_uri()}?mode=ro", uri=True)) as reader:
            return reader.execute(f"SELECT COUNT(*) FROM {rows}").fetchone()[0]
