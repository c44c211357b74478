"""`/shop list`, `/shop add` and `/shop remove`."""

from collections.abc import Iterable
from functools import partial

import discord
from discord import Interaction, app_commands

from bot import role_checks
from bot.role_checks import Obstacle
from bot.shop import sales
from bot.shop.sales import Customer
from cogs.base import visitor_of
from cogs.kit import replies
from cogs.kit.presses import on_press, picked, snowflake
from cogs.kit.screen import Screen
from cogs.kit.voice import tr
from cogs.moderator_base import ModeratorCog, moderator_of
from cogs.shop import screens
from rules.messages import Role, msg
from rules.refusal import Refusal
from storage import shop
from storage.roles import SyncRole, Use
from storage.shop import Ware


class Shop(ModeratorCog):
    group = app_commands.Group(name="shop", description=msg("Roles on sale for tokens."))

    async def cog_load(self) -> None:
        self.bot.clock.register(shop.ENDING, partial(sales.expire, self.landlord))
        self.bot.roles.on_failure(Use.SHOP, sales.refund)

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
        moderator = moderator_of(interaction)
        role_checks.check(interaction, role)
        done = await sales.add(
            self.landlord,
            moderator,
            Ware(role.id, price, days),
            lambda other: self.bot.roles.obstacle(moderator.server, other) is Obstacle.DELETED,
        )
        advice = "-# " + tr(
            "Somebody could pay for it by having new accounts lose to them. "
            "`/admin settings new-account-stake` limits what those can stake."
        )
        exposed = done.settings.wagers and done.settings.new_account_stake is None
        await self.confirm(interaction, done, advice if exposed else None)

    @group.command(description=msg("For moderators: take a role off sale."))
    @app_commands.describe(role=msg("Those who have bought it keep it."))
    async def remove(self, interaction: Interaction, role: discord.Role) -> None:
        done = await sales.remove(self.landlord, moderator_of(interaction), role.id)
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
        visitor, ware = visitor_of(interaction), Ware(snowflake(role), price, days or None)
        if not self._names(visitor.server, [ware.role]):
            raise Refusal(
                msg(
                    "The bot cannot give {role} now, so nothing was charged. Ask a moderator.",
                    role=Role(ware.role),
                ),
                code="ware-cannot-be-given",
            )
        bought = await sales.buy(self.landlord, visitor, ware, after, _worn(interaction))
        await self.bot.outbox.flush(visitor.server, SyncRole)
        async with self.database.read() as tx:
            purchase = await shop.load(tx, visitor.server, bought.number) or bought
            given = await sales.was_given(tx, visitor.server, purchase)
        await replies.update(interaction, screens.receipt(purchase, given=given))

    async def _give_back(self, interaction: Interaction) -> bool:
        visitor, member = visitor_of(interaction), interaction.user
        if not (isinstance(member, discord.Member) and member.joined_at):
            return False
        return await sales.give_back(
            self.landlord,
            visitor,
            member.joined_at.timestamp(),
            lambda role: bool(self._names(visitor.server, [role])),
        )

    async def _customer(self, interaction: Interaction) -> Customer:
        return await sales.browse(self.landlord, visitor_of(interaction), _worn(interaction))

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
