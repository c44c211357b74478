"""Turns a PostgreSQL URL, as providers write it for any client, into what libpq takes.

No error here quotes a value, which might be part of a password.
"""

import os
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import parse_qsl, quote

from psycopg import pq
from psycopg.conninfo import conninfo_to_dict

from storage.database import Unusable

_YES = ("true", "1", "yes", "on")
_LIBPQS = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
# These tune another client's pool, timeouts or sockets, and protect nothing.
_HINTS = re.compile(
    r"connect(ion)?_(limit|timeout)|socket_timeout|pool_\w+|max_\w*connection_lifetime"
    r"|(prepared_)?statement_cache_size|prepare_?threshold|keepalives\w*|tcp_user_timeout"
    r"|load_balance_hosts|uselibpqcompat|supa|workaround",
    re.IGNORECASE,
)
_ABOUT_SECURITY = re.compile(r"ssl|tls|gss|krb|require|channel_?binding|oauth|scram", re.IGNORECASE)
_LEFT_UNENCODED = re.compile(r" |%(?![0-9a-fA-F]{2})")


@dataclass(frozen=True, repr=False)
class Address:
    for_libpq: dict[str, Any]
    for_server: dict[str, str]
    pooled: bool
    """The URL says that it leads to a pooler. One that does not say so still may."""
    system_roots: str
    """The certificates that this machine trusts, if they are to vouch for the server."""

    @contextmanager
    def parameters(self) -> Iterator[dict[str, Any]]:
        """A libpq that comes in a wheel finds the system's roots only if given them in a file."""
        if not self.system_roots:
            yield self.for_libpq
            return
        with TemporaryDirectory(prefix="pubdice-") as folder:
            roots = Path(folder, "roots.pem")
            roots.write_text(self.system_roots)
            yield self.for_libpq | {"sslrootcert": str(roots)}


def read_address(url: str) -> Address:
    base, _, query = url.partition("://")[2].partition("?")
    if "@" in query and "@" not in base and not re.fullmatch(r"(\w+=[^&]*&?)+", query):
        raise ValueError("a question mark in the password")
    base = _LEFT_UNENCODED.sub(lambda found: quote(found[0]), base)
    given = {name: os.environ.get(f"PG{name.upper()}") for name in ("sslmode", "sslrootcert")}
    settings = {name: value for name, value in given.items() if value}
    settings |= parse_qsl(query.strip("&"), strict_parsing=True)
    pooled = settings.pop("pgbouncer", "").lower() in _YES
    paths = [settings.pop(name, None) for name in ("search_path", "schema", "currentSchema")]
    if "database" in settings:
        settings["dbname"] = settings.pop("database")
    _settle_sslmode(settings)
    roots = _system_roots() if _trusts_the_system(settings) else ""
    _check_files(settings)

    for_libpq, for_server = {}, {}
    for name, value in settings.items():
        if _HINTS.fullmatch(name):
            continue
        if name in _LIBPQS:
            for_libpq[name] = value
        elif _ABOUT_SECURITY.match(name):
            raise Unusable(
                f"pubdice cannot honour the security setting {name}, so it has not connected. "
                "If you can do without it, take it out of DATABASE_URL."
            )
        else:
            for_server[name] = value
    if path := next(filter(None, paths), None):
        schemas = (schema.strip(' "').replace('"', '""') for schema in path.split(","))
        for_server["search_path"] = ", ".join(f'"{schema}"' for schema in schemas)
    return Address(for_libpq | conninfo_to_dict(f"postgresql://{base}"), for_server, pooled, roots)


def _settle_sslmode(settings: dict[str, str]) -> None:
    """Turn other clients' ways of asking for TLS into the `sslmode` that gives at least as much."""
    if settings.get("sslmode") == "no-verify":
        settings["sslmode"] = "require"
    if settings.get("ssl", "").lower() in ("false", "0", "disable"):
        del settings["ssl"]
        settings.setdefault("sslmode", "disable")
    for name, values, mode in (
        ("sslaccept", ("strict",), "verify-full"),
        ("sslaccept", ("accept_invalid_certs",), None),
        ("ssl", ("verify-full",), "verify-full"),
        ("ssl", (*_YES, "require"), "require"),
        ("requiressl", ("1",), "require"),
        ("requiressl", ("0",), None),
    ):
        if settings.get(name, "").lower() in values:
            del settings[name]
            if mode:
                _raise_sslmode(settings, mode, name)
    if settings.get("sslrootcert") == "system":
        _raise_sslmode(settings, "verify-full", "sslrootcert")
    # Otherwise libpq would go on without TLS when a certificate fails its check.
    for name in ("sslrootcert", "sslcrl"):
        if name in settings and settings.get("sslmode") != "disable":
            _raise_sslmode(settings, "require", name)


def _raise_sslmode(settings: dict[str, str], least: str, asker: str) -> None:
    mode = settings.get("sslmode", "prefer")
    if mode == "disable":
        raise Unusable(
            f"DATABASE_URL has both {asker}, which needs TLS, and sslmode=disable. Take one out."
        )
    if mode in ("allow", "prefer") or least == "verify-full":
        settings["sslmode"] = least


def _trusts_the_system(settings: dict[str, str]) -> bool:
    has_own_roots = os.path.exists(os.path.expanduser("~/.postgresql/root.crt"))
    roots = settings.get("sslrootcert") or (None if has_own_roots else "system")
    return settings.get("sslmode") == "verify-full" and roots == "system"


def _system_roots() -> str:
    trusted = ssl.create_default_context()
    if folder := ssl.get_default_verify_paths().capath:  # which is otherwise read only on demand
        for file in filter(Path.exists, Path(folder).glob("*.[0-9]")):
            trusted.load_verify_locations(file)
    return "".join(map(ssl.DER_cert_to_PEM_cert, trusted.get_ca_certs(binary_form=True)))


def _check_files(settings: dict[str, str]) -> None:
    """libpq passes over a missing file in silence, and so checks less than it was asked to."""
    for name in ("sslrootcert", "sslcrl", "sslcert", "sslkey"):
        needed = settings.get(name, "system") != "system" and settings.get("sslmode") != "disable"
        if needed and not os.access(settings[name], os.R_OK):
            raise Unusable(f"The file that {name} names in DATABASE_URL cannot be read.")
