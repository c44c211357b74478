"""The side pool: `/bet`, and the lobby's button."""

import discord
from discord import Interaction, app_commands

from bot.table.kind import Intent
from cogs.kit import replies
from cogs.kit.amounts import bet_typed
from cogs.kit.base import visitor_of
from cogs.kit.other_wagers import OffersWagers
from cogs.kit.presses import filled_in, number, on_press, picked
from cogs.kit.screen import Row, Screen
from cogs.kit.voice import translate
from cogs.table.base import TableCog
from cogs.table.screens import bets
from cogs.table.screens.scene import Scene
from rules.refusal import Refusal, Stale
from rules.table import Phase, actions
from rules.text.messages import msg
from storage import players
from storage.table.sitting import Sitting

_NO_LOBBY = ("no-table-here", "bets-closed", "bets-closed-by-start")


class Bets(TableCog):
    @app_commands.command(
        description=msg("Back a player at this channel's table, until it starts.")
    )
    @app_commands.describe(
        player=msg("Who you think will win."),
        amount=msg("How many tokens to put on. 0 withdraws your bet."),
    )
    async def bet(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        amount: int | None = None,
    ) -> None:
        try:
            sitting = await self.table_here(visitor_of(interaction))
            if player is None or amount is None:
                await self.bet_pressed(interaction, sitting.number)
            else:
                on = _number_of(sitting, player.id)
                await self._place(interaction, sitting.number, on, amount)
        except Refusal as refusal:
            if refusal.code not in _NO_LOBBY or not (offer := await self._instead(interaction)):
                raise
            await replies.say(interaction, Screen(translate(refusal.message), *offer))

    @on_press("bet")
    async def bet_pressed(self, interaction: Interaction, table: int) -> None:
        sitting = await self.table_behind(interaction, table)
        if sitting.table.phase is not Phase.LOBBY:
            raise Refusal(msg("Bets are closed at this table."), code="bets-closed")
        if not sitting.table.runners:
            raise Refusal(msg("There is nobody to back yet."), code="nobody-to-back")
        await replies.ask(
            interaction, bets.form(Scene(sitting), _number_of(sitting, interaction.user.id))
        )

    @on_press("back")
    async def form_filled_in(self, interaction: Interaction, table: int) -> None:
        amount = await self._amount_in(interaction, table)
        await self._place(interaction, table, number(filled_in(interaction, "on")), amount)

    @on_press("back-user")
    async def _crowds_form_filled_in(self, interaction: Interaction, table: int) -> None:
        """With more players than a menu holds, the form offers the server's members."""
        amount = await self._amount_in(interaction, table)
        picked_user = filled_in(interaction, "on")
        sitting = await self.table_pressed(visitor_of(interaction), table)
        on = next((p.number for p in sitting.people.values() if str(p.user_id) == picked_user), 0)
        await self._place(interaction, table, on, amount)

    @on_press("move-bet")
    async def _move(self, interaction: Interaction, table: int) -> None:
        on = number(picked(interaction))
        await self._amend(interaction, table, lambda me: actions.MoveBet(me, on))

    @on_press("withdraw-bet")
    async def _withdraw(self, interaction: Interaction, table: int) -> None:
        await self._amend(interaction, table, actions.WithdrawBet)

    async def _instead(self, interaction: Interaction) -> list[str | Row]:
        cogs = self.bot.cogs_of(OffersWagers, lambda _: 0)
        return [part for cog in cogs for part in await cog.other_wagers(interaction)]

    async def _place(self, interaction: Interaction, table: int, on: int, amount: int) -> None:
        visitor = visitor_of(interaction)
        withdraws = False
        if amount == 0:
            before = await self.table_pressed(visitor, table)
            withdraws = bool(before.table.bet_of(_number_of(before, visitor.user_id)))
        sitting = await self.landlord.press(
            visitor,
            table,
            actions.WithdrawBet if withdraws else lambda me: actions.PlaceBet(me, on, amount),
        )
        try:
            await replies.say(interaction, _slip(interaction, sitting))
            self.messenger.keep_token(interaction)
        finally:
            await self.painter.refresh(sitting)

    async def _amend(self, interaction: Interaction, table: int, intent: Intent) -> None:
        visitor = visitor_of(interaction)
        try:
            sitting = await self.landlord.press(visitor, table, intent)
        except Stale:
            sitting = await self.table_pressed(visitor, table)
        try:
            await replies.update(interaction, _slip(interaction, sitting))
            self.messenger.keep_token(interaction)
        finally:
            await self.painter.refresh(sitting)

    async def _amount_in(self, interaction: Interaction, table: int) -> int:
        visitor, typed = visitor_of(interaction), filled_in(interaction, "amount").strip()
        if typed == "0":  # which withdraws, as it does in `/bet`
            return 0
        sitting = await self.table_pressed(visitor, table)
        async with self.database.read() as tx:
            has = (await players.arrival(tx, visitor.server, visitor.user_id)).balance
        staked = sitting.table.bet_of(_number_of(sitting, visitor.user_id))
        return bet_typed(typed, has, sitting.settings, staked)


def _number_of(sitting: Sitting, user_id: int) -> int:
    """The rules refuse number 0 as they do anybody who has no seat."""
    person = sitting.person_of(user_id)
    return person.number if person else 0


def _slip(interaction: Interaction, sitting: Sitting) -> Screen:
    return bets.slip(Scene(sitting), _number_of(sitting, interaction.user.id))
