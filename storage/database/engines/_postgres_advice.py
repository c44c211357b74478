"""Says why PostgreSQL would not take a connection, and whether waiting could help.

libpq gives a failed connection no code, so only its words tell the causes apart. They can quote
any part of the address, password included, so none are shown.
"""

import re

from storage.database import Unreachable, Unusable
from storage.database.engines._postgres_url import Address

UNREADABLE = (
    "That PostgreSQL address cannot be read. Set DATABASE_URL to "
    "postgresql://user@host:5432/name, with any password percent-encoded."
)

_ADVICE = {
    r"invalid integer value|invalid port number|could not match \d+": UNREADABLE,
    r"channel binding": (
        "PostgreSQL, or its pooler, cannot bind this login to a TLS channel, as channel_binding "
        "asks. Turn on TLS and SCRAM at the server, or put sslmode=verify-full in its place."
    ),
    r"authentication method requirement": (
        "PostgreSQL asks for a kind of login that require_auth forbids. Change one or the other."
    ),
    r"gssapi encryption required|server doesn't support gssapi|gssencmode": (
        "GSSAPI encryption cannot be had. If you can do without it, take gssencmode out."
    ),
    r"server does not support ssl": (
        "PostgreSQL offers no TLS. Turn TLS on at the server, or change sslmode."
    ),
    r"certificate verify failed|does not match host name|root certificate file": (
        "PostgreSQL's certificate failed its check. Put your provider's root certificate in "
        "DATABASE_URL, as sslrootcert=FILE, and check the host's name, or change sslmode."
    ),
    r"private key file .* has group or world access": (
        "Others can read the file that sslkey names. Keep it to its owner, with `chmod 600`."
    ),
    r"ssl error: (?!unexpected eof)|private key|certificate file": (
        "TLS with PostgreSQL failed. "
        "Check the files that sslrootcert, sslcert and sslkey name in DATABASE_URL."
    ),
    r"no such database|database .* does not exist": (
        "The PostgreSQL database does not exist. "
        "Check DATABASE_URL, or make it with `createdb NAME`."
    ),
    r"(ssl|tls)[\w /]* required|connection is insecure": (
        "PostgreSQL insists on TLS. Put sslmode=require in DATABASE_URL."
    ),
    r"authentication failed|no password supplied|no such user|user not found|pg_hba\.conf"
    r"|role .* (does not exist|is not permitted)|permission denied for database": (
        "PostgreSQL refused the login. Check the user and password in DATABASE_URL."
    ),
}


def refusal(error: Exception, address: Address) -> Unusable:
    words = str(error).lower()
    for name in address.for_libpq:
        if re.search(rf'invalid "?{name}"? (value|method)', words):
            return Unusable(f"The value of {name} in DATABASE_URL cannot be read. Correct it.")
    for sign, advice in _ADVICE.items():
        if re.search(sign, words):
            return Unusable(advice)
    if "session is read-only" in words:
        return Unreachable("PostgreSQL is read-only. Check that DATABASE_URL names the primary.")
    if "parameter" in words:
        names = (*address.for_server, "options")
        named = [name for name in names if re.search(rf"\b{re.escape(name.lower())}\b", words)]
        return Unusable(
            f"PostgreSQL, or its pooler, does not take {named[0] if named else 'a setting'} "
            "as DATABASE_URL has it. Correct it, or take it out."
        )
    return Unreachable(
        f"Cannot connect to PostgreSQL ({type(error).__name__}). "
        "See that it is up with `pg_isready`, and check the host and port in DATABASE_URL."
    )
