"""The side pool: `/bet`, and the lobby's button."""

import re
from collections import deque

import discord
from discord import Interaction, app_commands, ui

from bot.client import PubBot
from cogs.base import PubCog, visitor_of
from cogs.kit import replies
from cogs.kit.presses import filled_in, number, on_press
from cogs.kit.screen import MENU_SIZE, custom_id
from cogs.kit.voice import tr
from cogs.table.painter import Painter
from cogs.table.screens.scene import Scene
from rules.messages import Number, Tokens, msg
from rules.refusal import Refusal
from rules.table import Phase, actions
from rules.tokens import MOST_AT_ONCE

BETS_REMEMBERED = 1_000
WHOLE_NUMBER = re.compile(r"[0-9]+|[0-9]{1,3}([, ][0-9]{3})+")


class Bets(PubCog):
    def __init__(self, bot: PubBot, painter: Painter) -> None:
        super().__init__(bot, painter)
        self._taken: deque[int] = deque(maxlen=BETS_REMEMBERED)

    @app_commands.command(
        description=msg("Back a player at this channel's table, until it starts.")
    )
    @app_commands.describe(
        player=msg("Who you think will win."),
        amount=msg("How many tokens to put on."),
    )
    async def bet(self, interaction: Interaction, player: discord.User, amount: int) -> None:
        sitting = await self.table_here(visitor_of(interaction))
        backed = sitting.person_of(player.id)
        # The rules refuse number 0 as they do anybody who has no seat.
        await self._place(interaction, sitting.number, backed.number if backed else 0, amount)

    @on_press("bet")
    async def bet_pressed(self, interaction: Interaction, table: int) -> None:
        visitor = visitor_of(interaction)
        scene = Scene(await self.table_pressed(visitor, table))
        if scene.table.phase is not Phase.LOBBY:
            raise Refusal(msg("Bets are closed at this table."), code="bets-closed")
        me = scene.sitting.person_of(visitor.user_id)
        seated = [seat.player for seat in scene.table.seats]
        runners = [me.number] if me and me.number in seated else seated
        if not 0 < len(runners) <= MENU_SIZE:
            raise Refusal(
                msg("Use `/bet` and name a player who is sitting at this table."),
                code="use-bet-command",
            )
        choices = [
            discord.SelectOption(label=scene.plain_name(n), value=str(n), default=not runners[1:])
            for n in runners
        ]
        form = ui.Modal(title=tr("Back a player"), custom_id=custom_id("back", table))
        form.add_item(
            ui.Label(text=tr("Player"), component=ui.Select(custom_id="on", options=choices))
        )
        amount = ui.TextInput[ui.Modal](custom_id="amount", placeholder="10", max_length=20)
        await replies.ask(interaction, form.add_item(ui.Label(text=tr("Amount"), component=amount)))

    @on_press("back")
    async def form_filled_in(self, interaction: Interaction, table: int) -> None:
        typed = filled_in(interaction, "amount").strip()
        if not WHOLE_NUMBER.fullmatch(typed):
            raise Refusal(
                msg("A bet must be a whole number from 1 to {most}.", most=Number(MOST_AT_ONCE)),
                code="bet-not-a-number",
            )
        amount = int(re.sub("[, ]", "", typed))
        await self._place(interaction, table, number(filled_in(interaction, "on")), amount)

    async def _place(self, interaction: Interaction, table: int, on: int, amount: int) -> None:
        # Bets add up, so unlike a move, one that is delivered twice would not go stale.
        if interaction.id in self._taken:
            return
        self._taken.append(interaction.id)
        visitor = visitor_of(interaction)
        sitting = await self.landlord.press(
            visitor, table, lambda me: actions.PlaceBet(me, on, amount)
        )
        punter = sitting.person_of(visitor.user_id)
        assert punter
        total = sitting.table.bet_of(punter.number)
        backed = Scene(sitting).name(on)
        try:
            await replies.say(
                interaction,
                tr("You have {stake} on {player}.", stake=Tokens(total, bold=True), player=backed),
            )
        finally:
            await self.painter.refresh(sitting)
