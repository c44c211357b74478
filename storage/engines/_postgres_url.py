"""Reads a PostgreSQL URL as hosting providers write it, for a driver that knows only some of it.

No error here quotes a value, which might be part of a password.
"""

import os
import re
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from storage.database import Unusable

SCHEME = re.compile(r"postgres(?:ql)?(?:\+\w+)?://")

_YES = ("true", "1", "yes", "on")
# These tune another client's pool, timeouts or sockets, and protect nothing.
_HINTS = re.compile(
    r"connect(ion)?_(limit|timeout)|socket_timeout|pool_\w+|max_\w*connection_lifetime"
    r"|(prepared_)?statement_cache_size|prepare_?threshold|keepalives\w*|tcp_user_timeout"
    r"|fallback_application_name|load_balance_hosts|uselibpqcompat|supa|workaround",
    re.IGNORECASE,
)
_ABOUT_SECURITY = re.compile(r"ssl|tls|gss|krb|require|channel_?binding|oauth|scram", re.IGNORECASE)
_CLIENT_CERTIFICATE = ("sslcert", "sslkey", "sslpassword")
_TLS_DETAILS = ("sslcrl", "ssl_min_protocol_version", "ssl_max_protocol_version")
_THE_DRIVERS = {
    *("sslmode", "sslrootcert", "sslnegotiation", "krbsrvname", "gsslib"),
    *_CLIENT_CERTIFICATE,
    *_TLS_DETAILS,
}
# Values that ask for no more than the driver does anyway.
_MET_ALREADY = {
    "channel_binding": ("disable", "prefer"),
    "gssencmode": ("disable", "prefer"),
    "requiressl": ("0",),
    "sslaccept": ("accept_invalid_certs",),
    "sslcertmode": ("allow",),
    "sslcompression": ("0",),
    "sslsni": ("1",),
}
_FROM_THE_ENVIRONMENT = {
    "channel_binding": "PGCHANNELBINDING",
    "gssencmode": "PGGSSENCMODE",
    "require_auth": "PGREQUIREAUTH",
    "sslmode": "PGSSLMODE",
    "sslrootcert": "PGSSLROOTCERT",
}
_MAY_BE_PLAIN = ("disable", "allow", "prefer")


@dataclass(frozen=True)
class Address:
    dsn: str = field(repr=False)
    tls: ssl.SSLContext | None
    """Set where the system's root certificates are to vouch for the server."""
    pooled: bool
    """The URL says that it leads to a pooler. One that does not say so still may."""
    search_path: str | None
    binds_channel: bool
    settings: tuple[str, ...]
    """The names of the settings that are left for the driver and the server."""


def read_address(url: str) -> Address:
    base, _, query = SCHEME.sub("postgresql://", url, count=1).partition("?")
    if "@" in query and "@" not in base and not re.fullmatch(r"(\w+=[^&]*&?)+", query):
        raise ValueError("a question mark in the password")
    given = {name: os.environ.get(variable) for name, variable in _FROM_THE_ENVIRONMENT.items()}
    settings = {name: value for name, value in given.items() if value}
    settings |= parse_qsl(query.strip("&"), strict_parsing=True)
    pooled = settings.pop("pgbouncer", "").lower() in _YES
    paths = [settings.pop(name, None) for name in ("search_path", "schema", "currentSchema")]
    settings = {
        name: value
        for name, value in settings.items()
        if not _HINTS.fullmatch(name) and value not in _MET_ALREADY.get(name, ())
    }
    binds_channel = settings.get("channel_binding") == "require"
    _settle_sslmode(settings)
    for name in settings:
        if _ABOUT_SECURITY.match(name) and name not in _THE_DRIVERS:
            raise Unusable(
                f"pubdice cannot honour the security setting {name}, so it has not connected. "
                "If you can do without it, take it out of DATABASE_URL or the environment."
            )
    tls = _system_roots(settings)
    dsn = f"{base}?{urlencode(settings)}" if settings else base
    return Address(dsn, tls, pooled, next(filter(None, paths), None), binds_channel, (*settings,))


def _settle_sslmode(settings: dict[str, str]) -> None:
    """Turn other clients' ways of asking for TLS into the `sslmode` that gives at least as much."""
    if settings.get("sslmode") == "no-verify":
        settings["sslmode"] = "require"
    if settings.get("ssl", "").lower() in ("false", "0", "disable"):
        del settings["ssl"]
        settings.setdefault("sslmode", "disable")
    for name, values, mode in (
        # The driver cannot bind a login to its channel. A full check of the certificate shuts out
        # the same impostor.
        ("channel_binding", ("require",), "verify-full"),
        ("sslaccept", ("strict",), "verify-full"),
        ("ssl", ("verify-full",), "verify-full"),
        ("ssl", (*_YES, "require"), "require"),
        ("requiressl", ("1",), "require"),
    ):
        if settings.get(name, "").lower() in values:
            del settings[name]
            _raise_sslmode(settings, mode, name)
    if settings.get("sslrootcert") == "system":
        _raise_sslmode(settings, "verify-full", "sslrootcert")
    # The driver reads these two only when TLS is required.
    for name in ("sslrootcert", "sslcrl"):
        if name in settings and settings.get("sslmode") != "disable":
            _raise_sslmode(settings, "require", name)


def _raise_sslmode(settings: dict[str, str], least: str, asker: str) -> None:
    mode = settings.get("sslmode", "prefer")
    if mode == "disable":
        raise Unusable(
            f"DATABASE_URL has both {asker}, which needs TLS, and sslmode=disable. Take one out."
        )
    if mode in _MAY_BE_PLAIN or least == "verify-full":
        settings["sslmode"] = least


def _system_roots(settings: dict[str, str]) -> ssl.SSLContext | None:
    own_roots = Path(os.path.expanduser("~/.postgresql/root.crt"))
    roots = settings.get("sslrootcert") or (None if os.path.exists(own_roots) else "system")
    if settings.get("sslmode") != "verify-full" or roots != "system":
        _check_files(settings)
        return None
    settings.pop("sslrootcert", None)
    _check_files(settings)
    for name in _TLS_DETAILS:
        if name in settings:
            raise Unusable(f"pubdice honours {name} only beside sslrootcert=FILE. Add that.")
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    certificate, key, password = map(settings.get, _CLIENT_CERTIFICATE)
    if certificate:
        context.load_cert_chain(certificate, key, password or "")
    return context


def _check_files(settings: dict[str, str]) -> None:
    for name in ("sslrootcert", "sslcrl", "sslcert", "sslkey"):
        needed = name in settings and settings.get("sslmode") != "disable"
        if needed and not os.access(settings[name], os.R_OK):
            raise Unusable(f"The file that {name} names in DATABASE_URL cannot be read.")
