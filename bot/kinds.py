"""The one place where the kinds of contest are registered."""

import secrets
import time
from collections.abc import Callable

from bot.context import Context
from bot.cups.kind import Cups
from bot.pools.kind import Pools
from bot.table.landlord import Landlord
from rules.dice import SECRET_BYTES
from storage.database import Database


def fresh_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def new_context(
    database: Database,
    now: Callable[[], float] = time.time,
    new_secret: Callable[[], bytes] = fresh_secret,
) -> Context:
    context = Context(database, now, new_secret)
    for kind in (Landlord, Pools, Cups):  # a kind can look up only those before it as it is made
        context.contests.register(kind(context))
    return context
