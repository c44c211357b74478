"""A private PostgreSQL on loopback, for tests that must stop and start the server."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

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

    def __init__(self, port=None, *, durable=False):
        """A test kills the server but never the machine, so only a benchmark needs `durable`."""
        self.durable = durable
        self.programs = find_programs()
        if self.programs is None:
            pytest.skip(HOW_TO_RUN)
        pytest.importorskip("psycopg")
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
                    f"fsync = {self.durable}\n"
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


class PrivatePgBouncer:
    """A PgBouncer in transaction mode, in front of the server that `url` names."""

    def __init__(self, url):
        self.program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
        if self.program is None:
            pytest.skip("To run these, install PgBouncer.")
        self.server, self.port = urlsplit(url), _free_port()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="pubdice-pgbouncer-"))
        self.folder.chmod(0o755)
        (self.folder / "users").write_text(
            f'"{self.server.username}" "{self.server.password or ""}"\n'
        )
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host={self.server.hostname} port={self.server.port or 5432}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            f"unix_socket_dir =\nauth_type = trust\nauth_file = {self.folder / 'users'}\n"
            "pool_mode = transaction\nserver_round_robin = 1\nlog_connections = 0\n"
        )
        self.process = subprocess.Popen(
            [self.program, "--quiet", self.folder / "pgbouncer.ini"],
            user="postgres" if os.geteuid() == 0 else None,  # it too refuses to run as root
        )
        while self.process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.01)
        raise RuntimeError("PgBouncer did not start.")

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        shutil.rmtree(self.folder)


def run_sql(url, sql):
    """Outside any transaction, as `CREATE DATABASE` and `VACUUM` must be."""
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(sql)


def through(port, url):
    """`url`, by way of the pooler on a port of loopback."""
    parts = urlsplit(url)
    return parts._replace(netloc=f"{parts.netloc.rpartition('@')[0]}@127.0.0.1:{port}").geturl()


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
