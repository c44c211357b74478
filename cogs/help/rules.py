"""`/rules`, and How to play."""

from discord import ButtonStyle, Interaction, app_commands

from bot.table.landlord import house_terms
from bot.visitor import Visitor
from cogs.help.how_to_play import Subject, full_rules, of_daily_box, of_table, page_screen
from cogs.kit import replies
from cogs.kit.base import visitor_of
from cogs.kit.presses import number, on_press
from cogs.kit.screen import Row, Screen, button, rows
from cogs.kit.voice import tr, translate
from cogs.table.base import TableCog
from cogs.table.screens.how_to_play import DAILY_BOX
from rules.games import GAMES
from rules.table import Table
from rules.table.terms import PACE
from rules.text.messages import msg
from storage import players
from storage.players import Person

GAME_CHOICES = [app_commands.Choice(name=game.title, value=name) for name, game in GAMES.items()]


def game_buttons(verb: str) -> list[Row]:
    primary = ButtonStyle.primary
    return rows([button(translate(g.title), verb, g.name, style=primary) for g in GAMES.values()])


class RulesCommand(TableCog):
    @app_commands.command(description=msg("The rules of this channel's table, or of any game."))
    @app_commands.describe(
        game=app_commands.locale_str(msg("Leave it out for the table in this channel."))
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def rules(self, interaction: Interaction, game: str | None = None) -> None:
        visitor = visitor_of(interaction)
        if game is not None:
            await self.how_to_play(interaction, game)
        elif sitting := await self.bot.landlord.look_in(visitor.server, visitor.place.channel):
            await self.how_to_play(interaction, str(sitting.number))
        else:
            asking = tr("There is no table in this channel. Which game would you like to learn?")
            await replies.say(interaction, Screen(asking, *game_buttons("rules")))

    @on_press("how")
    async def how_to_play(self, interaction: Interaction, subject: str) -> None:
        """In a message of its own, so that a private board stays where it is."""
        page = await self._page(interaction, subject, 0)
        if subject.isdecimal():
            sitting = await self.landlord.look(visitor_of(interaction).server, number(subject))
            await self.show_unseen(interaction, sitting)
        await replies.say(interaction, page)

    @on_press("rules")
    async def _game_picked(self, interaction: Interaction, game: str) -> None:
        await self._turn_page(interaction, game, 0)

    @on_press("how-page")
    async def _turn_page(self, interaction: Interaction, subject: str, page: int) -> None:
        await replies.turn_to(interaction, await self._page(interaction, subject, page))

    @on_press("full-rules")
    async def _full_rules(self, interaction: Interaction, subject: str) -> None:
        other_games = game_buttons("rules") if subject in GAMES else []
        visitor = visitor_of(interaction)
        learnt = await self._subject(visitor, await self._reader(visitor), subject)
        await replies.turn_to(interaction, full_rules(learnt, *other_games))

    async def _page(self, interaction: Interaction, subject: str, page: int) -> Screen:
        visitor = visitor_of(interaction)
        reader = await self._reader(visitor)
        pictured = visitor.place.can_attach and not (reader and reader.text_board)
        return page_screen(await self._subject(visitor, reader, subject), page, pictured=pictured)

    async def _reader(self, visitor: Visitor) -> Person | None:
        async with self.database.read() as tx:
            return await players.find(tx, visitor.server, visitor.user_id)

    async def _subject(self, visitor: Visitor, reader: Person | None, key: str) -> Subject:
        """Away from a table, it is taught at the pace that the reader would play it at."""
        pace = reader.pace if reader else None
        if key == DAILY_BOX:
            return of_daily_box(quick=pace != "normal")
        if key in GAMES:
            async with self.database.read() as tx:
                terms = await house_terms(
                    tx, visitor.server, key, {PACE.name: pace} if pace else {}
                )
            return of_table(key, Table(0, terms, "", 0), tr("Unless you choose otherwise"))
        self.bot.landlord.attendance.note_glance(visitor)
        sitting = await self.bot.landlord.look(visitor.server, number(key))
        return of_table(key, sitting.table, tr("At this table"))
