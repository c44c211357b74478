"""The shop, imports and resets."""

from bot.roles.giving import NotGiven
from bot.roles.role_checks import Obstacle
from bot.shop import sales
from bot.wallets import fresh_starts
from bot.wallets.balances_csv import Balances
from storage import roles, shop
from tests.simulation.deeds.elsewhere import _once
from tests.simulation.deeds.playing import AMOUNTS, visitor


def buy_a_role(pub):
    """Discord then gives the role, refuses it, or never answers."""
    rng, buyer = pub.rng, visitor(pub)
    moderator, fate = visitor(pub, buyer.server), rng.choice(("given", "refused", "late"))
    ware = shop.Ware(rng.randint(1, 3), rng.choice(AMOUNTS), rng.choice((None, 1, 1)))

    async def deed():
        await sales.add(pub.context, moderator, ware, lambda _: False)
        seen = await sales.browse(pub.context, buyer, ())
        grant = (await sales.buy(pub.context, buyer, ware, seen.latest)).grant
        async with pub.context.serving(buyer.server) as tx:
            if fate == "given":
                await roles.move(tx, buyer.server, grant, roles.State.OWED, roles.State.GIVEN)
            elif fate == "refused":
                await sales.refund(tx, NotGiven(buyer.server, grant, Obstacle.REFUSED, pub.now))

    return _once(deed)


def import_balances(pub):
    amounts = {user: pub.rng.randrange(2_000) for user in pub.rng.sample(pub.users, 4)}
    return _once(fresh_starts.import_balances, pub.context, visitor(pub), Balances(amounts, {}))


def reset(pub):
    moderator = visitor(pub)

    async def deed():
        async with pub.database.read() as tx:
            plan = await fresh_starts.plan_reset(tx, moderator.server)
        await fresh_starts.reset(pub.context, moderator, plan.number, plan.amount)

    return deed


WEIGHTS = {buy_a_role: 3, import_balances: 1, reset: 0.5}
