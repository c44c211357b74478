"""A private PostgreSQL on loopback, for tests that must stop and start the server."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

HOW_TO_RUN = (
    "To run these, install PostgreSQL and set "
    "PUBDICE_TEST_POSTGRES=postgresql://postgres@127.0.0.1:5432/postgres"
)


def find_programs():
    """The folder that holds PostgreSQL's server programs, or None."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")), shutil.which("pg_ctl")]
    return next((Path(program).resolve().parent for program in found if program), None)


class PrivatePostgres:
    """Use it in a `with` block; `url` names its blank database. Skips if none is installed."""

    def __init__(self, port=None):
        self.programs = find_programs()
        if self.programs is None:
            pytest.skip(HOW_TO_RUN)
        pytest.importorskip("asyncpg")
        self.port = port or _free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.name == "posix" and os.geteuid() == 0 else None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="pubdice-postgres-"))
        try:
            if self.user:
                shutil.chown(self.folder, self.user)
            self._run("initdb", "-Upostgres", "-Atrust", "-EUTF8", "--no-locale", "--no-sync")
            with (self.folder / "data" / "postgresql.conf").open("a") as settings:
                settings.write(
                    f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n"
                    "unix_socket_directories = ''\n"
                )
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log")

    def stop(self):
        """Stop as a crash would, without a checkpoint."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def restart(self):
        self.stop()
        self.start()

    def _run(self, program, *args):
        subprocess.run(
            [self.programs / program, "-D", self.folder / "data", *args],
            user=self.user,
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            check=True,
        )


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
