"""The buttons and menus of a lobby."""

from discord import Interaction

from cogs.base import PubCog, visitor_of
from cogs.kit.presses import UnknownPress, number, on_press, picked
from cogs.table.screens.lobby import choice_key
from rules.coach import Level
from rules.table import actions
from rules.table.terms import TIMER


class Lobby(PubCog):
    @on_press("join")
    async def join(self, interaction: Interaction, table: int, ante: int) -> None:
        await self.press(interaction, table, lambda me: actions.Join(me, interaction.id, ante))

    @on_press("leave")
    async def leave(self, interaction: Interaction, table: int) -> None:
        await self.press(interaction, table, actions.Leave)

    @on_press("start")
    async def start(self, interaction: Interaction, table: int) -> None:
        await self.press(interaction, table, lambda me: actions.Start(me, interaction.id))

    @on_press("cancel")
    async def cancel(self, interaction: Interaction, table: int) -> None:
        await self.press(interaction, table, actions.Cancel)

    @on_press("computer")
    async def seat_computer(
        self, interaction: Interaction, table: int, computer: int, level: str
    ) -> None:
        if level not in tuple(Level):
            raise UnknownPress
        await self.press(
            interaction, table, lambda me: actions.SeatComputer(me, computer, Level(level))
        )

    @on_press("dismiss")
    async def remove_computer(self, interaction: Interaction, table: int, computer: int) -> None:
        await self.press(interaction, table, lambda me: actions.RemoveComputer(me, computer))

    @on_press("colour")
    async def pick_colour(self, interaction: Interaction, table: int) -> None:
        colour = number(picked(interaction))
        await self.press(interaction, table, lambda me: actions.PickColour(me, colour))

    @on_press("change")
    async def change(self, interaction: Interaction, table: int, _menu: int) -> None:
        visitor = visitor_of(interaction)
        sitting = await self.table_pressed(visitor, table)
        offered = {
            choice_key(option, value): (option.name, value)
            for option in sitting.table.terms.options
            if option.in_lobby
            for value in option.choices
        }
        choice = offered.get(picked(interaction))
        if choice is None:
            raise UnknownPress
        if choice[0] == TIMER.name:
            await self.landlord.check_timer(visitor.place, int(choice[1]))
        await self.press(interaction, table, lambda me: actions.Change(me, *choice))
