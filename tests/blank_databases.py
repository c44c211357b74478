"""New databases for tests, copied from one that has been migrated once."""

import asyncio
import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from storage.database import migrate
from storage.database.engines import open_database, sqlite_path
from tests.postgres import run_sql

_REAL_MIGRATIONS = migrate.FOLDER


def schema_is_real():
    """The adapter's tests bring migrations of their own."""
    return migrate.FOLDER is _REAL_MIGRATIONS


async def open_quickly(url):
    """`open_database`, with a copy in place of a SQLite file that it would have made."""
    if (path := sqlite_path(url)) and not path.exists() and schema_is_real():
        template = Path(_folder().name, "template.db")
        if not template.exists():
            await _migrate(str(template))
        shutil.copy(template, path)
    return await open_database(url)


def run_apart(coroutine):
    """In a thread, so that the test's own event loop is left alone."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, coroutine).result()


async def _migrate(url):
    await (await open_database(url)).close()


@cache
def _folder():
    return TemporaryDirectory(prefix="pubdice-template-")


class PostgresServer:
    def __init__(self, url):
        self._url, self._template = url, None

    @asynccontextmanager
    async def database(self, *, migrated):
        if migrated and not self._template:
            self._template = await self._create("")
            await _migrate(self._url_of(self._template))
        name = await self._create(f"TEMPLATE {self._template}" if migrated else "")
        try:
            yield self._url_of(name)
        finally:
            await self._drop(name)

    async def tidy_up(self):
        if self._template:
            await self._drop(self._template)

    async def _create(self, how):
        name = f"pubdice_test_{uuid.uuid4().hex}"
        await self._run(f"CREATE DATABASE {name} {how}")
        return name

    async def _drop(self, name):
        await self._run(f"DROP DATABASE {name} WITH (FORCE)")

    async def _run(self, sql):
        await asyncio.to_thread(run_sql, self._url, sql)

    def _url_of(self, name):
        return urlsplit(self._url)._replace(path=f"/{name}").geturl()
