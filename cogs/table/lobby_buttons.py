"""The buttons of a lobby, and the buttons and menus of its Options."""

from discord import Interaction

from bot.table.kind import Intent
from cogs.kit.base import visitor_of
from cogs.kit.presses import UnknownPress, number, on_press, picked
from cogs.kit.screen import Screen
from cogs.table.base import TableCog
from cogs.table.screens import lobby_options
from cogs.table.screens.lobby import choice_key
from cogs.table.screens.scene import Scene
from rules.games.coach import Level
from rules.refusal import Stale
from rules.table import Phase, Table, actions
from rules.table.terms import TIMER
from storage.table.sitting import Sitting


class Lobby(TableCog):
    @on_press("join")
    async def join(self, interaction: Interaction, table: int, ante: int) -> None:
        await self.press(interaction, table, lambda me: actions.Join(me, interaction.id, ante))

    @on_press("decline")
    async def _decline(self, interaction: Interaction, table: int) -> None:
        await self.press(interaction, table, actions.Decline)

    @on_press("leave")
    async def leave(self, interaction: Interaction, table: int) -> None:
        await self.press(interaction, table, actions.Leave)

    @on_press("start")
    async def start(self, interaction: Interaction, table: int) -> None:
        await self.press(interaction, table, lambda me: actions.Start(me, interaction.id))

    @on_press("options")
    async def _show_options(self, interaction: Interaction, table: int) -> None:
        sitting = await self.table_behind(interaction, table)
        options = _options_for(interaction, sitting)
        await self.painter.asides.say(interaction, sitting, options, _is_past_lobby)
        self.messenger.keep_token(interaction)

    @on_press("cancel")
    async def cancel(self, interaction: Interaction, table: int) -> None:
        await self._set(interaction, table, actions.Cancel)

    @on_press("computer")
    async def seat_computer(
        self, interaction: Interaction, table: int, computer: int, level: str
    ) -> None:
        if level not in tuple(Level):
            raise UnknownPress
        await self._set(
            interaction, table, lambda me: actions.SeatComputer(me, computer, Level(level))
        )

    @on_press("level")
    async def _pick_level(self, interaction: Interaction, table: int) -> None:
        computer, _, level = picked(interaction).partition("=")
        await self.seat_computer(interaction, table, number(computer), level)

    @on_press("dismiss")
    async def remove_computer(self, interaction: Interaction, table: int, computer: int) -> None:
        await self._set(interaction, table, lambda me: actions.RemoveComputer(me, computer))

    @on_press("remove")
    async def _remove_player(self, interaction: Interaction, table: int, _menu: int) -> None:
        player = number(picked(interaction))
        if player < 0:
            await self.remove_computer(interaction, table, player)
        else:
            await self._set(interaction, table, lambda me: actions.RemovePlayer(me, player))

    @on_press("colour")
    async def pick_colour(self, interaction: Interaction, table: int) -> None:
        colour = number(picked(interaction))
        await self._set(interaction, table, lambda me: actions.PickColour(me, colour))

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
        if choice[0] == TIMER.name and not sitting.table.terms.untimed:
            await self.landlord.check_timer(visitor.place, int(choice[1]))
        await self._set(interaction, table, lambda me: actions.Change(me, *choice))

    async def _set(self, interaction: Interaction, table: int, intent: Intent) -> None:
        """For a control in Options. A lobby that 1.0 posted has the same ones in public."""
        if not (interaction.message and interaction.message.flags.ephemeral):
            await self.press(interaction, table, intent)
            return
        visitor = visitor_of(interaction)
        try:
            sitting = await self.landlord.press(visitor, table, intent)
        except Stale:
            sitting = await self.table_pressed(visitor, table)
        try:
            options = _options_for(interaction, sitting)
            await self.painter.asides.update(interaction, sitting, options, _is_past_lobby)
            self.messenger.keep_token(interaction)
        finally:
            await self.painter.refresh(sitting)


def _is_past_lobby(table: Table) -> bool:
    return table.phase is not Phase.LOBBY


def _options_for(interaction: Interaction, sitting: Sitting) -> Screen:
    viewer = sitting.person_of(interaction.user.id)
    return lobby_options.screen(Scene(sitting), viewer.number if viewer else None)
