"""`/shop list`, `/shop add` and `/shop remove`."""

from collections.abc import Iterable
from functools import partial

import discord
from discord import Interaction, app_commands

from bot.roles.role_checks import Obstacle
from bot.shop import sales
from bot.shop.sales import Customer, RoleBought
from cogs.kit import replies
from cogs.kit.audience import server_voice
from cogs.kit.base import visitor_of
from cogs.kit.moderator_base import ModeratorCog, moderator_of
from cogs.kit.presses import on_press, picked, snowflake
from cogs.kit.role_question import question
from cogs.kit.screen import Screen
from cogs.kit.voice import speaking, tr
from cogs.shop import screens
from rules.refusal import Refusal
from rules.text.messages import Role, msg
from storage import players, servers, shop
from storage.due.outbox import Waiting
from storage.roles import SyncRole, Use
from storage.shop import State, Ware


class Shop(ModeratorCog):
    group = app_commands.Group(name="shop", description=msg("Roles on sale for tokens."))

    async def cog_load(self) -> None:
        self.bot.clock.register(shop.ENDING, partial(sales.expire, self.context))
        self.bot.roles.on_failure(Use.SHOP, sales.refund)
        self.bot.roles.on_given(Use.SHOP, sales.announce)
        self.bot.outbox.register(RoleBought, self._announce)

    @group.command(name="list", description=msg("See the roles on sale, and buy one."))
    async def show(self, interaction: Interaction) -> None:
        returning = await self._give_back(interaction)
        await replies.say(interaction, await self._shelf(interaction))
        if returning:
            await self.bot.outbox.flush(visitor_of(interaction).server, SyncRole)

    @group.command(description=msg("For moderators: put a role on sale, or change its price."))
    @app_commands.describe(
        role=msg("What is sold."),
        price=msg("What it costs."),
        days=msg("How long it lasts. Leave this out to sell it for good."),
    )
    async def add(
        self,
        interaction: Interaction,
        role: discord.Role,
        price: app_commands.Range[int, 1, sales.HIGHEST_PRICE],
        days: app_commands.Range[int, 1, sales.MOST_DAYS] | None = None,
    ) -> None:
        await self._add(interaction, Ware(role.id, price, days))

    @on_press("shop-add")
    async def add_confirmed(
        self, interaction: Interaction, role: str, price: int, days: int, answered: int
    ) -> None:
        await self._add(interaction, Ware(snowflake(role), price, days or None), answered)

    async def _add(self, interaction: Interaction, ware: Ware, answered: int = 0) -> None:
        moderator, answer = moderator_of(interaction), replies.update if answered else replies.say
        press = "shop-add", ware.role, ware.price, ware.days or 0
        wanted = {Use.SHOP: ware.role}
        if asking := await question(self.database, interaction, wanted, answered, *press):
            await answer(interaction, asking)
            return
        done = await sales.add(
            self.context,
            moderator,
            ware,
            lambda other: self.bot.roles.obstacle(moderator.server, other) is Obstacle.DELETED,
        )
        advice = "-# " + tr(
            "Somebody could pay for it by having new accounts lose to them. "
            "`/admin settings new-account-stake` limits what those can stake."
        )
        exposed = done.settings.wagers and done.settings.new_account_stake is None
        reach = screens.price_in_days(ware.price, done.settings)
        await self.confirm(
            interaction, done, reach, advice if exposed else None, in_place=bool(answered)
        )

    @group.command(description=msg("For moderators: take a role off sale."))
    @app_commands.describe(role=msg("Those who have bought it keep it."))
    async def remove(self, interaction: Interaction, role: discord.Role) -> None:
        done = await sales.remove(self.context, moderator_of(interaction), role.id)
        await self.confirm(interaction, done)

    @on_press("shop-list")
    async def list_pressed(self, interaction: Interaction) -> None:
        await replies.update(interaction, await self._shelf(interaction))

    @on_press("shop-pick")
    async def role_picked(self, interaction: Interaction) -> None:
        role, customer = snowflake(picked(interaction)), await self._customer(interaction)
        if (ware := customer.wares.get(role)) is None:
            raise sales.not_on_sale(role)
        if refusal := customer.refusal(ware):
            raise refusal
        await replies.update(interaction, screens.question(customer, ware, self.bot.now()))

    @on_press("shop-buy")
    async def buy_pressed(
        self, interaction: Interaction, role: str, price: int, days: int, after: int
    ) -> None:
        ware = Ware(snowflake(role), price, days or None)
        try:
            await self._buy(interaction, ware, after, despite_prize=False)
        except sales.HeldAsPrize:  # they have won it since they were asked
            customer = await self._customer(interaction)
            await replies.update(interaction, screens.question(customer, ware, self.bot.now()))

    @on_press("shop-buy-anyway")
    async def buy_anyway_pressed(
        self, interaction: Interaction, role: str, price: int, days: int, after: int
    ) -> None:
        ware = Ware(snowflake(role), price, days or None)
        await self._buy(interaction, ware, after, despite_prize=True)

    async def _buy(
        self, interaction: Interaction, ware: Ware, after: int, *, despite_prize: bool
    ) -> None:
        visitor = visitor_of(interaction)
        if not self._names(visitor.server, [ware.role]):
            raise Refusal(
                msg(
                    "The bot cannot give {role} now, so nothing was charged. Ask a moderator.",
                    role=Role(ware.role),
                ),
                code="ware-cannot-be-given",
            )
        bought = await sales.buy(
            self.context, visitor, ware, after, _worn(interaction), despite_prize=despite_prize
        )
        await self.bot.outbox.flush(visitor.server, SyncRole)
        async with self.database.read() as tx:
            purchase = await shop.load(tx, visitor.server, bought.number) or bought
            given = await sales.was_given(tx, visitor.server, purchase)
        needs_2fa = self.bot.roles.needs_2fa(visitor.server)
        await replies.update(
            interaction, screens.receipt(purchase, given=given, needs_2fa=needs_2fa)
        )
        self.messenger.keep_token(interaction)
        await self.bot.outbox.flush(visitor.server, RoleBought)

    async def _announce(self, bought: RoleBought, waiting: Waiting) -> None:
        server = waiting.server
        async with self.database.read() as tx:
            purchase = await shop.load(tx, server, bought.purchase)
            if not (purchase and purchase.announce_in and purchase.state is State.HELD):
                return
            buyer = (await players.numbered(tx, server, [purchase.player]))[purchase.player]
            settings = await servers.settings(tx, server)
        with speaking(server_voice(settings)):
            notice = screens.announcement(purchase, buyer)
        await self.messenger.send(server, purchase.announce_in, notice, nonce=waiting.nonce)

    async def _give_back(self, interaction: Interaction) -> bool:
        visitor, member = visitor_of(interaction), interaction.user
        if not (isinstance(member, discord.Member) and member.joined_at):
            return False
        return await sales.give_back(
            self.context,
            visitor,
            member.joined_at.timestamp(),
            lambda role: bool(self._names(visitor.server, [role])),
        )

    async def _customer(self, interaction: Interaction) -> Customer:
        return await sales.browse(self.context, visitor_of(interaction), _worn(interaction))

    async def _shelf(self, interaction: Interaction) -> Screen:
        customer, server = await self._customer(interaction), visitor_of(interaction).server
        return screens.shelf(customer, self._names(server, customer.wares))

    def _names(self, server: int, roles: Iterable[int]) -> dict[int, str]:
        """Of those among them that the bot could give now."""
        guild = self.bot.get_guild(server)
        found = filter(None, map(guild.get_role, roles)) if guild else ()
        return {r.id: r.name for r in found if not self.bot.roles.obstacle(server, r.id)}


def _worn(interaction: Interaction) -> set[int]:
    member = interaction.user
    return {role.id for role in member.roles} if isinstance(member, discord.Member) else set()
