"""The roles that are on sale, and each purchase with its charge and its grant."""

from collections.abc import AsyncIterator, Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from rules.tokens import HOUSE, Reason, Transfer, wallet
from storage import bulk, ledger, roles, servers
from storage.database import Row, Transaction
from storage.due import DueRows, outbox
from storage.roles import Grant, SyncRole, Use

ENDING = DueRows("purchases", "ends_at", "state = 'held'", can_wait=True)

_PURCHASES = (
    "SELECT number, player, role_id, price, bought_at, ends_at, state, given_back_at, announce_in "
    "FROM purchases WHERE server_id = ?"
)


class Ware(NamedTuple):
    role: int
    price: int
    days: int | None = None
    """None if it is sold for good."""


class State(StrEnum):
    """A stored format."""

    HELD = "held"
    ENDED = "ended"
    REFUNDED = "refunded"


class Purchase(NamedTuple):
    number: int
    player: int
    role: int
    price: int
    bought_at: float
    ends_at: float | None
    state: State
    given_back_at: float | None = None
    announce_in: int | None = None
    """The channel where it was made, unless it is not to be announced."""

    @property
    def grant(self) -> Grant:
        return Grant(self.player, self.role, Use.SHOP, self.number)


async def wares(tx: Transaction, server: int) -> dict[int, Ware]:
    """By role, cheapest first."""
    sql = "SELECT role_id, price, days FROM wares WHERE server_id = ? ORDER BY price, role_id"
    return {row[0]: Ware(*row) for row in await tx.rows(sql, server)}


async def put_on_sale(tx: Transaction, server: int, ware: Ware) -> None:
    await servers.ensure(tx, server)
    await roles.add_use(tx, server, ware.role, Use.SHOP)
    await tx.run(
        "INSERT INTO wares (server_id, role_id, price, days) VALUES (?, ?, ?, ?) "
        "ON CONFLICT (server_id, role_id) DO UPDATE SET price = excluded.price, "
        "days = excluded.days",
        *(server, *ware),
    )


async def take_off_sale(tx: Transaction, server: int, role: int) -> bool:
    """False if it was not on sale. Those who have bought it keep it."""
    await roles.drop_use(tx, server, role, Use.SHOP)
    return bool(await tx.run("DELETE FROM wares WHERE server_id = ? AND role_id = ?", server, role))


async def load(tx: Transaction, server: int, number: int) -> Purchase | None:
    row = await tx.row(f"{_PURCHASES} AND number = ?", server, number)
    return None if row is None else _purchase(row)


async def held_by(tx: Transaction, server: int, player: int) -> list[Purchase]:
    sql = f"{_PURCHASES} AND player = ? AND state = 'held' ORDER BY number"
    return [_purchase(row) for row in await tx.rows(sql, server, player)]


async def latest_number(tx: Transaction, server: int, player: int) -> int:
    sql = "SELECT MAX(number) FROM purchases WHERE server_id = ? AND player = ?"
    return int(await tx.value(sql, server, player) or 0)


async def sell(
    tx: Transaction,
    server: int,
    player: int,
    ware: Ware,
    ends_at: float | None,
    now: float,
    announce_in: int | None,
) -> Purchase:
    number = await servers.next_number(tx, "purchases", server)
    charge = Transfer(wallet(player), HOUSE, ware.price, Reason.PURCHASE)
    await ledger.post(tx, server, charge, key=f"{charge.reason}:{number}", now=now)
    await tx.run(
        "INSERT INTO purchases (server_id, number, player, role_id, price, bought_at, ends_at, "
        "announce_in, state) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'held')",
        *(server, number, player, ware.role, ware.price, now, ends_at, announce_in),
    )
    purchase = Purchase(
        number, player, ware.role, ware.price, now, ends_at, State.HELD, announce_in=announce_in
    )
    await roles.grant(tx, server, purchase.grant, now)
    return purchase


async def close(tx: Transaction, server: int, purchase: Purchase, how: State, now: float) -> None:
    """End it or refund it, unless one or the other has been done."""
    if not await tx.run(
        "UPDATE purchases SET state = ? WHERE server_id = ? AND number = ? AND state = 'held'",
        *(how.value, server, purchase.number),
    ):
        return
    await roles.release(tx, server, purchase.grant, now)
    if how is State.REFUNDED:
        back = Transfer(HOUSE, wallet(purchase.player), purchase.price, Reason.PURCHASE_REFUND)
        await ledger.post(tx, server, back, key=f"{back.reason}:{purchase.number}", now=now)


async def refund_undelivered(tx: Transaction, server: int, now: float) -> None:
    """Call off each purchase whose role has not been given. No other can ever be refunded."""
    for grant, state in (await roles.grants(tx, server, Use.SHOP)).items():
        if state is not roles.State.GIVEN and (purchase := await load(tx, server, grant.ref)):
            await close(tx, server, purchase, State.REFUNDED, now)


async def give_back(tx: Transaction, server: int, purchase: Purchase, now: float) -> None:
    """Its grant stays as it is, so a failure to give the role this time refunds nothing."""
    sql = "UPDATE purchases SET given_back_at = ? WHERE server_id = ? AND number = ?"
    await tx.run(sql, now, server, purchase.number)
    await outbox.add(tx, server, SyncRole(purchase.player, purchase.role), now)


async def coming_back(tx: Transaction, server: int, held: Iterable[Purchase]) -> set[int]:
    """The roles of these that are being given back, and have not arrived."""
    acts = {SyncRole(each.player, each.role) for each in held if each.given_back_at}
    waiting = await outbox.pending(tx, server, SyncRole) if acts else ()
    return {act.role for act in waiting if act in acts}


async def export(tx: Transaction, server: int, player: int) -> AsyncIterator[list[dict[str, Any]]]:
    async for rows in bulk.pages(tx, f"{_PURCHASES} AND player = ?", "number", server, player):
        yield [
            each._asdict()
            | {"role": str(each.role), "announce_in": each.announce_in and str(each.announce_in)}
            for each in map(_purchase, rows)
        ]


async def forget(tx: Transaction, server: int, player: int) -> None:
    """Members can see who had a role, so which one it was would point to the player."""
    await tx.run(
        "UPDATE purchases SET role_id = 0, ends_at = NULL, given_back_at = NULL, "
        "announce_in = NULL, state = CASE state WHEN 'held' THEN 'ended' ELSE state END "
        "WHERE server_id = ? AND player = ?",
        *(server, player),
    )


async def findings(tx: Transaction, server: int) -> AsyncIterator[str]:
    """For the audit."""
    moved = {
        key: rest
        for key, *rest in await tx.rows(
            "SELECT key, source_owner, target_owner, amount FROM transfers "
            "WHERE server_id = ? AND reason IN (?, ?)",
            *(server, Reason.PURCHASE.value, Reason.PURCHASE_REFUND.value),
        )
    }
    granted = set(await roles.grants(tx, server, Use.SHOP))
    for each in map(_purchase, await tx.rows(f"{_PURCHASES} ORDER BY number", server)):
        refund = [HOUSE.owner, each.player, each.price] if each.state is State.REFUNDED else None
        charge = [each.player, HOUSE.owner, each.price]
        if moved.pop(f"{Reason.PURCHASE}:{each.number}", None) != charge:
            yield f"purchase {each.number:d} was not charged its price"
        if moved.pop(f"{Reason.PURCHASE_REFUND}:{each.number}", None) != refund:
            yield f"the ledger and purchase {each.number:d} disagree about its refund"
        if (each.grant in granted) != (each.state is State.HELD):
            yield f"purchase {each.number:d} and the grant of its role disagree"
        granted.discard(each.grant)
    if moved or granted:
        yield "the shop has a transfer or a role that belongs to no purchase"
    if (await servers.settings(tx, server)).moderator_role in await wares(tx, server):
        yield "its moderators' role is on sale"


def _purchase(row: Row) -> Purchase:
    number, player, role, price, bought_at, ends_at, state, *rest = row
    return Purchase(number, player, role, price, bought_at, ends_at, State(state), *rest)
