"""What the cogs that use tables have to hand."""

from collections.abc import Awaitable

from discord import Interaction, app_commands

from bot.pubbot import PubBot
from bot.table.attendance import CalledBack, GuestJoined
from bot.table.kind import Intent
from bot.visitor import Visitor
from cogs.kit.base import PubCog, visitor_of
from cogs.kit.groups import shared_group
from cogs.table.painter import Painter
from rules.games import GAMES
from rules.pubs import is_chat
from rules.refusal import Refusal, Stale
from rules.table import Why
from rules.text.messages import msg
from storage.table.sitting import Sitting


def play_group(bot: PubBot) -> app_commands.Group:
    return shared_group(bot.tree, "play", msg("Open a table in this channel."), first=[*GAMES])


class TableCog(PubCog):
    def __init__(self, bot: PubBot) -> None:
        super().__init__(bot)
        self.landlord, self.painter = bot.landlord, bot.shared(Painter)

    async def table_here(self, visitor: Visitor) -> Sitting:
        self.landlord.attendance.note_glance(visitor)
        sitting = await self.landlord.look_in(visitor.server, visitor.place.channel)
        if sitting is None:
            raise Refusal(
                msg("There is no table in this channel. `/play` opens one."), code="no-table-here"
            )
        return sitting

    async def table_pressed(self, visitor: Visitor, number: int) -> Sitting:
        self.landlord.attendance.note_glance(visitor)
        return self.landlord.at_hand(await self.landlord.look(visitor.server, number), visitor)

    async def table_behind(self, interaction: Interaction, number: int) -> Sitting:
        """For a press that is answered in private. An ending that nobody saw is shown first."""
        sitting = await self.table_pressed(visitor_of(interaction), number)
        if not sitting.table.is_running:
            await self.show_unseen(interaction, sitting)
        return sitting

    async def press(self, interaction: Interaction, number: int, intent: Intent) -> None:
        acting = self.landlord.press(visitor_of(interaction), number, intent)
        await self.answer_after(interaction, number, acting)

    async def answer_after(
        self, interaction: Interaction, number: int, acting: Awaitable[Sitting]
    ) -> None:
        """Act on a press at a table, and answer with the table. A stale press only redraws."""
        try:
            sitting = await acting
        except Stale:
            sitting = await self.table_pressed(visitor_of(interaction), number)
        except Refusal as refusal:
            visitor = visitor_of(interaction)
            self.landlord.attendance.note_glance(visitor)
            if is_chat(visitor.server):
                await self.show_unseen(interaction, await self.table_pressed(visitor, number))
            elif refusal.code == "table-closed":
                await self._tidy_away(interaction, await self.table_pressed(visitor, number))
            raise
        await self.painter.answer(interaction, sitting)
        await self.call_back(sitting)

    async def call_back(self, sitting: Sitting) -> None:
        """Ping whoever a press has found to be away. Call it once the press is answered."""
        table = sitting.table
        if table.asked or (table.called and not table.touched):
            await self.bot.outbox.flush(sitting.server, CalledBack)
        elif table.people[1:] and not table.touched:
            await self.bot.outbox.flush(sitting.server, GuestJoined)

    async def show_unseen(self, interaction: Interaction, sitting: Sitting) -> None:
        """Only a press can redraw an untimed table that the clock has changed."""
        pressed = interaction.message
        if sitting.table.terms.untimed and pressed and not pressed.flags.ephemeral:
            await self.painter.answer(interaction, sitting)

    async def _tidy_away(self, interaction: Interaction, sitting: Sitting) -> None:
        """Buttons of a closed table would be refused for ever.

        A crash can leave a second copy, and a lobby can close while it is out of the bot's reach.
        """
        pressed = interaction.message
        if pressed is None or pressed.flags.ephemeral:
            return
        if sitting.message not in (None, pressed.id):
            await self.messenger.delete(sitting.server, sitting.channel, pressed.id)
        elif sitting.table.why in (Why.EXPIRED, Why.LAPSED, Why.GAVE_WAY):
            await self.painter.answer(interaction, sitting)
