"""Everything that can hold a player's stake, and what they still stand to win or lose.

Whatever is listed in `HOLDERS` counts in the `/daily` ceiling, `/balance`, a moderator's
impartiality, the audit, and a player's export and erasure. `bot.stakes` acts on each kind, and
`cogs.stake_wording` has its words.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from typing import Any, NamedTuple, TypeVar

from storage import tables
from storage.codec import Unreadable
from storage.cups import audit as cup_audit
from storage.cups import personal as cups
from storage.cups import rows as cup_rows
from storage.database import Transaction
from storage.event_offers import Event
from storage.pools import audit as pool_audit
from storage.pools import personal as pools
from storage.pools import rows as pool_rows

_T = TypeVar("_T")
_Query = Callable[[Transaction, int, int], _T]


class Holder(NamedTuple):
    """Each function takes a transaction, a server and a player, but `audit` takes a number."""

    kind: str
    """Its SQL table, whose `closed_at` is null for as long as it holds stakes."""
    noun: str
    accounts: Mapping[str, str]
    """What the audit calls each of its kinds of account."""
    staked: _Query[Awaitable[Mapping[int, int]]]
    interests: _Query[Awaitable[Collection[int]]]
    """Where they are not impartial, which can be where they have nothing left at stake."""
    audit: _Query[Awaitable[list[str]]] | None = None
    export: _Query[AsyncIterator[list[dict[str, Any]]]] | None = None
    forget: _Query[Awaitable[None]] | None = None


class Stake(NamedTuple):
    kind: str
    number: int
    amount: int


async def live(tx: Transaction, server: int, player: int) -> dict[int, int]:
    """Their stake at each open table, by its number, less the games that they have forfeited."""
    return {
        number: amount
        for number, amount in (await tables.stakes_of(tx, server, player)).items()
        if not await _has_forfeited(tx, server, number, player)
    }


async def _has_forfeited(tx: Transaction, server: int, number: int, player: int) -> bool:
    try:
        sitting = await tables.load(tx, server, number)
    except Unreadable:
        return False  # a damaged table will be refunded
    if sitting is None or sitting.table.match is None:
        return False
    return sitting.table.seat_of(player) in sitting.table.match.forfeited


HOLDERS: tuple[Holder, ...] = (
    Holder(
        "tables",
        "table",
        {"pot": "the pot of table", "pool": "the pool of table"},
        staked=live,
        interests=tables.stakes_of,
    ),
    Holder(
        "pools",
        "pool",
        {"wager": "the account of pool"},
        staked=pools.staked,
        interests=pools.interests,
        audit=pool_audit.findings,
        export=pools.export,
        forget=pools.forget,
    ),
    Holder(
        "cups",
        "cup",
        {"cup": "the account of cup"},
        staked=cups.staked,
        interests=cups.interests,
        audit=cup_audit.findings,
        export=cups.export,
    ),
)

BY_ACCOUNT = {kind: holder for holder in HOLDERS for kind in holder.accounts}


async def everywhere(tx: Transaction, server: int, player: int) -> list[Stake]:
    return [
        Stake(holder.kind, number, amount)
        for holder in HOLDERS
        for number, amount in sorted((await holder.staked(tx, server, player)).items())
    ]


async def interests(tx: Transaction, server: int, player: int) -> set[tuple[str, int]]:
    """The kind and number of everything in which they are not impartial."""
    return {
        (holder.kind, number)
        for holder in HOLDERS
        for number in await holder.interests(tx, server, player)
    }


async def riding_on(tx: Transaction, server: int, kind: str, number: int) -> set[tuple[str, int]]:
    """It, and all that its result helps to decide: a match's cup, and the pools on either."""
    found = {(kind, number)}
    if kind == pool_rows.KIND:
        return found
    if kind == tables.KIND and (cup := await cup_rows.at_table(tx, server, number)):
        return found | await riding_on(tx, server, cup_rows.KIND, cup)
    event = Event("cup" if kind == cup_rows.KIND else "night", number)
    return found | {(pool_rows.KIND, n) for n in await pool_rows.live_on(tx, server, event)}
