"""Says why PostgreSQL would not take a connection, and whether waiting could help.

The driver's own words can quote any part of the address, password included, so none are shown.
"""

import re
import ssl

import asyncpg

from storage.database import Unreachable, Unusable
from storage.engines._postgres_url import Address

UNREADABLE = (
    "That PostgreSQL address cannot be read. Set DATABASE_URL to "
    "postgresql://user@host:5432/name, with any password percent-encoded."
)


def refusal(error: Exception, address: Address) -> Unusable:
    # A pooler gives all its errors one code, so only their words tell them apart.
    words = str(error).lower()
    if isinstance(error, ssl.SSLError) or "rejected ssl upgrade" in words:
        return Unusable(_about_tls(error, address))
    if isinstance(error, ValueError | LookupError | OverflowError):
        return Unusable(UNREADABLE)
    if isinstance(error, asyncpg.InvalidCatalogNameError) or re.search(
        r"no such database|database .* does not exist", words
    ):
        return Unusable(
            "The PostgreSQL database does not exist. "
            "Check DATABASE_URL, or make it with `createdb NAME`."
        )
    if re.search(r"(ssl|tls)[\w /]* required|connection is insecure", words):
        return Unusable("PostgreSQL insists on TLS. Put sslmode=require in DATABASE_URL.")
    if isinstance(
        error, asyncpg.InvalidAuthorizationSpecificationError | asyncpg.InsufficientPrivilegeError
    ) or re.search(r"authentication failed|no such user|user not found", words):
        return Unusable(
            "PostgreSQL refused the login. Check the user and password in DATABASE_URL."
        )
    if isinstance(error, asyncpg.TargetServerAttributeNotMatched):
        return Unreachable("PostgreSQL is read-only. Check that DATABASE_URL names the primary.")
    if "parameter" in words:
        named = [name for name in address.settings if name.lower() in re.findall(r"\w+", words)]
        return Unusable(
            f"PostgreSQL, or its pooler, does not take {named[0] if named else 'a setting'} "
            "as DATABASE_URL has it. Correct it, or take it out."
        )
    return Unreachable(
        f"Cannot connect to PostgreSQL ({type(error).__name__}). "
        "See that it is up with `pg_isready`, and check the host and port in DATABASE_URL."
    )


def _about_tls(error: Exception, address: Address) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        problem = f"PostgreSQL's certificate failed its check ({error.verify_message})"
        remedy = "Put your provider's root certificate in DATABASE_URL, as sslrootcert=FILE"
    elif isinstance(error, ssl.SSLError):
        problem = f"TLS with PostgreSQL failed ({error.reason})"
        remedy = "Check the files that sslrootcert, sslcert and sslkey name in DATABASE_URL"
    else:
        problem, remedy = "PostgreSQL offers no TLS", "Turn TLS on at the server"
    if address.binds_channel:
        return (
            f"{problem}, so channel_binding=require cannot be honoured. "
            f"{remedy}, or take channel_binding out."
        )
    return f"{problem}. {remedy}, or change sslmode."
