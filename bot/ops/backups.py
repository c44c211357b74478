"""One backup a day, checked before it counts.

The work is done by `pubdice backup` and `pubdice check FILE`, in a process of their own, because
an audit would otherwise share the interpreter with every table.
"""

import asyncio
import logging
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot import metrics
from storage.database import NO_SERVER, Database, StorageError, backup_rota, dated_files
from storage.database.backup import make_folder
from storage.database.engines.sqlite_file import sync_folder

log = logging.getLogger(__name__)

_DAY = 24 * 60 * 60
_RETRY_AFTER = 60 * 60
_LEASE = 10 * 60
"""How long other processes leave a backup to the one that last said it was making it."""
_DATE = "%Y%m%d-%H%M%S"


class _Failed(Exception):
    pass


class DailyBackups:
    """`look` is housework for the clock. Whichever process first finds a backup due makes it."""

    def __init__(
        self,
        database: Database,
        now: Callable[[], float],
        url: str,
        folder: Path,
        keep: int,
        stem: str = "pubdice",
    ) -> None:
        self._database, self._now, self._url = database, now, url
        self._folder, self._keep, self._stem = folder, keep, stem
        self.working: asyncio.Task[None] | None = None

    async def look(self) -> None:
        now = self._now()
        async with self._database.write(NO_SERVER) as tx:
            rota = await backup_rota.load(tx)
            # One that is due in over a day was set by a system clock that has since gone back.
            begin = not self.working and not now < rota.due_at <= now + _DAY
            if begin or self.working:
                await backup_rota.save(tx, rota._replace(due_at=now + _LEASE))
        _show(rota)
        if begin:
            self.working = asyncio.create_task(self._attempt(now))

    async def close(self) -> None:
        if working := self.working:
            working.cancel()
            with suppress(asyncio.CancelledError):
                await working

    async def _attempt(self, now: float) -> None:
        made_at, failure = None, ""
        try:
            made_at = await self._back_up(now)
        except (_Failed, OSError, StorageError) as error:
            failure = str(error)
            log.error("The daily backup failed, and will be tried again in an hour. %s", failure)
        try:
            async with self._database.write(NO_SERVER) as tx:
                self.working = None  # within the turn to write, so that no renewal can follow
                due_at = self._now() + _RETRY_AFTER if made_at is None else made_at + _DAY
                last = made_at or (await backup_rota.load(tx)).made_at
                await backup_rota.save(tx, rota := backup_rota.Rota(due_at, last, failure))
            _show(rota)
        except StorageError as error:
            self.working = None
            log.warning("How the daily backup went could not be stored: %s", error)

    async def _back_up(self, now: float) -> float:
        """Returns the time of today's backup."""
        earlier = await asyncio.to_thread(self._kept)
        # A database that is wiped at each start must not push out a good backup each time.
        if today := [at for at in earlier.values() if 0 <= now - at < _DAY]:
            return max(today)
        scratch = self._folder / f".{self._stem}-daily"
        target = self._folder / f"{self._stem}-daily-{datetime.fromtimestamp(now, UTC):{_DATE}}.db"
        try:
            draft = await asyncio.to_thread(_cleared, scratch) / target.name
            await self._pubdice("backup", draft)
            try:
                await self._pubdice("check", draft)
            except _Failed as error:
                suspect = await asyncio.to_thread(self._set_aside, draft)
                raise _Failed(
                    f"{suspect} failed its check, so no older one was deleted: {error}"
                ) from None
            await asyncio.to_thread(self._put_away, draft, target, sorted(earlier))
        finally:
            await asyncio.to_thread(shutil.rmtree, scratch, ignore_errors=True)
        log.info("Backed the database up to %s, and checked the backup.", target)
        return now

    def _kept(self) -> dict[Path, float]:
        ours = re.compile(rf"{re.escape(self._stem)}-daily-(\d{{8}}-\d{{6}})\.db")
        return {
            file: datetime.strptime(found[1], _DATE).replace(tzinfo=UTC).timestamp()
            for file in make_folder(self._folder).iterdir()
            if (found := ours.fullmatch(file.name))
        }

    def _set_aside(self, draft: Path) -> Path:
        """Only the latest is kept, as there is another every hour."""
        stem = f"{self._stem}-failed-its-check"
        for earlier, expires in dated_files.copies_in(self._folder):
            if expires and earlier.name.startswith(stem):
                earlier.unlink()
        return draft.replace(dated_files.set_aside(self._folder, stem))

    def _put_away(self, draft: Path, target: Path, earlier: list[Path]) -> None:
        draft.replace(target)
        sync_folder(self._folder)
        for file in earlier[::-1][self._keep - 1 :]:
            file.unlink(missing_ok=True)

    async def _pubdice(self, command: str, file: Path) -> None:
        process = subprocess.Popen(  # on Windows, our event loop cannot start one
            (sys.executable, "-P", "-m", "bot.cli", command, file.absolute()),
            env=os.environ | {"DATABASE_URL": self._url, "PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        try:
            with suppress(AttributeError, OSError):  # Windows has no such call
                os.setpriority(os.PRIO_PROCESS, process.pid, 10)
            printed, complained = await asyncio.to_thread(process.communicate)
        finally:
            process.kill()
            await asyncio.to_thread(process.wait)
        if process.returncode:
            lines = printed.splitlines()[:1] or complained.splitlines()[-1:]
            ended = f"`pubdice {command}` ended with code {process.returncode}."
            raise _Failed(lines[0].decode(errors="replace") if lines else ended)


def _cleared(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)  # a crash may have left it
    return make_folder(folder)


def _show(rota: backup_rota.Rota) -> None:
    metrics.LAST_BACKUP.set(rota.made_at)
    metrics.BACKUP_FAILING.set(bool(rota.failure))
