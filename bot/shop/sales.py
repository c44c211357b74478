"""Stocking the shop, buying from it, and ending or refunding what was bought."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from bot import action_log
from bot.action_log import Done
from bot.contests import admission
from bot.context import Context
from bot.roles.giving import NotGiven
from bot.visitor import Visitor
from rules.refusal import Refusal
from rules.text.messages import Number, Role, msg
from rules.tokens import wallet
from storage import ledger, roles, servers, shop
from storage.admin.actions import ActionKind
from storage.database import Transaction
from storage.due import outbox
from storage.players import Person
from storage.roles import Grant, given_roles
from storage.shop import Purchase, State, Ware

MOST_WARES = 25
HIGHEST_PRICE = 1_000_000_000
MOST_DAYS = 365
DAY = 24 * 60 * 60


class HeldAsPrize(Refusal):
    code = "role-held-as-prize"

    def __init__(self, role: int) -> None:
        super().__init__(
            msg(
                "You already have {role} as a prize. Buying it matters only if you lose the prize.",
                role=Role(role),
            )
        )


@dataclass(frozen=True)
class RoleBought(outbox.Act):
    """Announce a purchase whose role has been given."""

    purchase: int


@dataclass(frozen=True)
class Customer:
    """The shop as it stands for one player."""

    person: Person
    balance: int
    wares: Mapping[int, Ware]
    held: list[Purchase]
    latest: int
    """The number of their latest purchase, or 0."""
    worn: Collection[int]
    """The roles that Discord says they have."""
    grants: Mapping[Grant, roles.State]
    coming_back: Collection[int]
    given: Collection[int]
    """The roles that the bot gave them."""

    def has_for_good(self, role: int) -> bool:
        """It was bought so, or a person gave it, in which case the bot must never take it."""
        bought = any(each.role == role and each.ends_at is None for each in self.held)
        return role in self.worn and (bought or role not in self.given)

    def has_as_prize(self, role: int) -> bool:
        return any(each.role == role and each.use in roles.PRIZES for each in self.grants)

    def awaits(self, role: int) -> bool:
        owed = (each for each in self.held if self.grants.get(each.grant) is roles.State.OWED)
        return role in self.coming_back or any(each.role == role for each in owed)

    def paid_until(self, role: int) -> float | None:
        return max((p.ends_at for p in self.held if p.role == role and p.ends_at), default=None)

    def bought_lately(self, role: int, now: float) -> bool:
        return any(each.role == role and now < each.bought_at + DAY for each in self.held)

    def would_end(self, ware: Ware, now: float) -> float | None:
        """More days are added to those that are left."""
        if ware.days is None:
            return None
        return max(now, self.paid_until(ware.role) or now) + ware.days * DAY

    def refusal(self, ware: Ware) -> Refusal | None:
        """Why they cannot buy it, if they cannot."""
        role = Role(ware.role)
        if self.awaits(ware.role):
            words = msg("You have paid for {role}, and it is on its way.", role=role)
            return Refusal(words, code="role-on-its-way")
        if self.has_for_good(ware.role):
            return Refusal(msg("You already have {role}.", role=role), code="role-already-held")
        return ledger.TooFew(self.balance, ware.price) if ware.price > self.balance else None


async def add(
    context: Context, moderator: Visitor, ware: Ware, is_deleted: Callable[[int], bool]
) -> Done:
    """The caller checks that the role may be handed out. Adding it again changes its terms."""
    if not (
        1 <= ware.price <= HIGHEST_PRICE and (ware.days is None or 1 <= ware.days <= MOST_DAYS)
    ):
        raise Refusal(
            msg(
                "`price` must be from 1 to {price}, and `days` from 1 to {days}.",
                price=Number(HIGHEST_PRICE),
                days=Number(MOST_DAYS),
            ),
            code="ware-out-of-range",
        )
    server = moderator.server
    async with context.serving(server) as tx:
        for role in filter(is_deleted, await shop.wares(tx, server)):
            await shop.take_off_sale(tx, server, role)
        await shop.put_on_sale(tx, server, ware)
        if len(await shop.wares(tx, server)) > MOST_WARES:
            raise Refusal(
                msg("The shop holds {most} roles. `/shop remove` makes room.", most=MOST_WARES),
                code="shop-full",
            )
        return await action_log.record(context, tx, moderator, ActionKind.SHOP_ADD, ware._asdict())


async def remove(context: Context, moderator: Visitor, role: int) -> Done:
    async with context.serving(moderator.server) as tx:
        if not await shop.take_off_sale(tx, moderator.server, role):
            raise not_on_sale(role)
        return await action_log.record(
            context, tx, moderator, ActionKind.SHOP_REMOVE, {"role": role}
        )


async def browse(context: Context, visitor: Visitor, worn: Collection[int]) -> Customer:
    async with context.serving(visitor.server, acts=False) as tx:
        return await _customer(context, tx, visitor, worn)


async def give_back(
    context: Context, visitor: Visitor, joined_at: float, can_give: Callable[[int], bool]
) -> bool:
    """Discord takes a leaver's roles, and does not tell the bot. True if any is to come back.

    Each comes back once for each return, so that a moderator can still take it away by hand.
    """
    server = visitor.server
    async with context.serving(server, acts=False) as tx:
        person = await context.enrol(tx, visitor)
        held = [] if person.barred else await shop.held_by(tx, server, person.number)
        lost = [
            p for p in held if (p.given_back_at or p.bought_at) < joined_at and can_give(p.role)
        ]
        for purchase in lost:
            await shop.give_back(tx, server, purchase, max(context.now(), joined_at))
    return bool(lost)


async def buy(
    context: Context,
    visitor: Visitor,
    ware: Ware,
    after: int,
    worn: Collection[int] = (),
    *,
    despite_prize: bool = False,
) -> Purchase:
    """On the terms that they saw, and once: `after` was their latest purchase at the time."""
    async with context.serving(visitor.server) as tx:
        customer, now = await _customer(context, tx, visitor, worn), context.now()
        admission.check_not_barred(customer.person)
        if after != customer.latest:
            raise Refusal(
                msg("You have bought something since this was shown, so nothing more was charged."),
                code="purchase-repeated",
            )
        if ware.role not in customer.wares:
            raise not_on_sale(ware.role)
        if ware != customer.wares[ware.role]:
            raise Refusal(
                msg("That offer has changed, so nothing was charged. See `/shop list`."),
                code="offer-changed",
            )
        if refusal := customer.refusal(ware):
            raise refusal
        if customer.has_as_prize(ware.role) and not despite_prize:
            raise HeldAsPrize(ware.role)
        ends_at = customer.would_end(ware, now)
        in_play = admission.allows_play(await servers.settings(tx, visitor.server), visitor.place)
        # Or cheap renewals would let one player fill a channel.
        is_news = in_play and not customer.bought_lately(ware.role, now)
        channel = visitor.place.channel if is_news else None
        return await shop.sell(
            tx, visitor.server, customer.person.number, ware, ends_at, now, channel
        )


async def announce(tx: Transaction, server: int, given: Grant, now: float) -> None:
    purchase = await shop.load(tx, server, given.ref)
    if purchase and purchase.announce_in:
        await outbox.add(tx, server, RoleBought(purchase.number), now + outbox.HEAD_START)


async def refund(tx: Transaction, failure: NotGiven) -> None:
    if purchase := await shop.load(tx, failure.server, failure.grant.ref):
        await shop.close(tx, failure.server, purchase, State.REFUNDED, failure.now)


async def expire(context: Context, server: int, number: int) -> None:
    """One whose time ran out before its role was ever given is refunded."""
    async with context.database.write(server) as tx:
        purchase, now = await shop.load(tx, server, number), context.now()
        if purchase and purchase.ends_at is not None and purchase.ends_at <= now:
            how = State.ENDED if await was_given(tx, server, purchase) else State.REFUNDED
            await shop.close(tx, server, purchase, how, now)


async def was_given(tx: Transaction, server: int, purchase: Purchase) -> bool:
    standing = await roles.standing(tx, server, purchase.player, purchase.role)
    return standing.get(purchase.grant) is roles.State.GIVEN


def not_on_sale(role: int) -> Refusal:
    return Refusal(msg("{role} is not on sale.", role=Role(role)), code="not-on-sale")


async def _customer(
    context: Context, tx: Transaction, visitor: Visitor, worn: Collection[int]
) -> Customer:
    server, person = visitor.server, await context.enrol(tx, visitor)
    wares, held = await shop.wares(tx, server), await shop.held_by(tx, server, person.number)
    given = await given_roles.of(tx, server, person.number)
    grants: dict[Grant, roles.State] = {}
    for role in wares.keys() & {*worn, *given, *(each.role for each in held)}:
        grants |= await roles.standing(tx, server, person.number, role)
    balance = await ledger.balance(tx, server, wallet(person.number))
    latest = await shop.latest_number(tx, server, person.number)
    coming_back = await shop.coming_back(tx, server, held)
    return Customer(person, balance, wares, held, latest, worn, grants, coming_back, given)
