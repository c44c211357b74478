"""`/rules`."""

from discord import ButtonStyle, Interaction, app_commands

from bot.table.landlord import house_terms
from cogs.games import view_of
from cogs.kit import replies, text
from cogs.kit.base import PubCog, visitor_of
from cogs.kit.presses import UnknownPress, on_press
from cogs.kit.screen import FELT, Row, Screen, button, rows
from cogs.kit.voice import tr, translate
from cogs.table.screens.lobby import terms_in_words
from rules.games import GAMES
from rules.table import Table
from rules.text.messages import msg

GAME_CHOICES = [app_commands.Choice(name=game.title, value=name) for name, game in GAMES.items()]


def game_buttons(verb: str) -> list[Row]:
    primary = ButtonStyle.primary
    return rows([button(translate(g.title), verb, g.name, style=primary) for g in GAMES.values()])


class RulesCommand(PubCog):
    @app_commands.command(description=msg("The rules of this channel's table, or of any game."))
    @app_commands.describe(
        game=app_commands.locale_str(msg("Leave it out for the table in this channel."))
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def rules(self, interaction: Interaction, game: str | None = None) -> None:
        visitor = visitor_of(interaction)
        if game is not None:
            await replies.say(interaction, await self._usual_rules(interaction, game))
        elif sitting := await self.bot.landlord.look_in(visitor.server, visitor.place.channel):
            await replies.say(interaction, _rules_screen(sitting.table, tr("At this table")))
        else:
            asking = tr("There is no table in this channel. Which game would you like to learn?")
            await replies.say(interaction, Screen(asking, *game_buttons("rules")))

    @on_press("rules")
    async def rules_pressed(self, interaction: Interaction, game: str) -> None:
        await replies.update(interaction, await self._usual_rules(interaction, game))

    async def _usual_rules(self, interaction: Interaction, game: str) -> Screen:
        if game not in GAMES:
            raise UnknownPress
        async with self.database.read() as tx:
            terms = await house_terms(tx, visitor_of(interaction).server, game, {})
        table = Table(0, terms, "", 0)
        return _rules_screen(table, tr("Unless you choose otherwise"), *game_buttons("rules"))


def _rules_screen(table: Table, whose: str, *controls: Row) -> Screen:
    game = table.terms.game
    timing = tr(
        "When time runs out your turn ends as it stands, and in a match of several games you lose "
        "that game. Twice in a row is a forfeit, and a forfeit leaves your ante in the pot."
    )
    return Screen(
        f"### {translate(game.title)}\n{view_of(game).guide(table.rules)}",
        text.lines(f"**{whose}**", *(f"- {translate(line)}" for line in terms_in_words(table))),
        f"-# {timing}",
        *controls,
        accent=FELT,
    )
