"""What a player does at a table: moves, `My board`, and `/table`."""

from discord import Interaction, app_commands

from bot.table import claims, computers
from cogs.kit import replies, text
from cogs.kit.base import visitor_of
from cogs.kit.presses import UnknownPress, on_press, picked
from cogs.kit.voice import tr
from cogs.table.base import TableCog
from cogs.table.screens.ending import result_rows
from cogs.table.screens.game import decode_press
from cogs.table.screens.scene import Scene
from rules.table import actions
from rules.text.messages import msg


class Moves(TableCog):
    table = app_commands.Group(name="table", description=msg("This channel's table."))

    @table.command(description=msg("Bring this channel's table to the bottom."))
    async def show(self, interaction: Interaction) -> None:
        visitor = visitor_of(interaction)
        self.bot.costly.spend(visitor.user_id)
        await self.painter.present(interaction, await self.table_here(visitor))

    @table.command(description=msg("Leave this channel's table. In a game, that is a forfeit."))
    async def leave(self, interaction: Interaction) -> None:
        visitor = visitor_of(interaction)
        number = (await self.table_here(visitor)).number
        sitting = await self.landlord.press(
            visitor, number, lambda me: actions.Leave(me, may_forfeit=True)
        )
        table = sitting.table
        if table.match is None:
            words = tr("You have left the table.") + (
                " " + tr("Your ante is back.") if table.ante else ""
            )
        elif len(table.seats) == 1 and table.result:
            score = Scene(sitting).board.score(table.match.position, 0)
            words = tr("You have resigned. The game was scored as it stood: {score}.", score=score)
        elif len(table.seats) == 1:
            words = tr("You have left the game. Nothing was recorded.")
        else:
            words = tr("You have forfeited.") + (
                " " + tr("Your ante stays in the pot.") if table.pot else ""
            )
        await replies.say(interaction, words)
        self.messenger.keep_token(interaction)
        await self.painter.refresh(sitting)

    @on_press("move")
    async def move(
        self, interaction: Interaction, table: int, seat: int, presses: int, encoded: str
    ) -> None:
        press = decode_press(encoded)
        await self.press(interaction, table, lambda me: actions.Play(me, seat, presses, press))

    @on_press("pick")
    async def move_from_menu(
        self, interaction: Interaction, table: int, seat: int, presses: int, _menu: int
    ) -> None:
        await self.move(interaction, table, seat, presses, picked(interaction))

    @on_press("skip")
    async def _skip(self, interaction: Interaction, table: int, turn: int) -> None:
        visitor = visitor_of(interaction)
        skipping = computers.skip(self.landlord, self.bot.workers, visitor, table, turn)
        await self.answer_after(interaction, table, skipping)

    @on_press("claim")
    async def _claim(self, interaction: Interaction, table: int) -> None:
        claiming = claims.claim(self.landlord, visitor_of(interaction), table)
        await self.answer_after(interaction, table, claiming)

    @on_press("board")
    async def my_board(self, interaction: Interaction, table: int) -> None:
        sitting = await self.table_behind(interaction, table)
        if not (sitting.table.match and sitting.table.rules.together):
            raise UnknownPress
        if interaction.message and interaction.message.flags.ephemeral:
            await self.painter.private_boards.answer(interaction, sitting)
        else:
            await self.painter.private_boards.give(interaction, sitting)

    @on_press("results")
    async def full_results(self, interaction: Interaction, table: int) -> None:
        visitor = visitor_of(interaction)
        self.bot.costly.spend(visitor.user_id)
        sitting = await self.table_pressed(visitor, table)
        if sitting.table.result is None:
            raise UnknownPress
        for page in text.pages(result_rows(Scene(sitting))):
            await replies.say(interaction, page)
