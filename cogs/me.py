"""`/me`: a player's own settings and data."""

import asyncio
from functools import cached_property
from http import HTTPStatus
from typing import Literal, NamedTuple

import discord
from discord import ButtonStyle, Interaction, app_commands

from bot.me import personal_data, preferences
from cogs import locales
from cogs.kit import language_menu, replies
from cogs.kit.audience import note_language
from cogs.kit.base import PubCog, visitor_of
from cogs.kit.presses import UnknownPress, on_press
from cogs.kit.screen import FELT, GREY, Screen, button, download, rows
from cogs.kit.topics import Topic
from cogs.kit.voice import tr, translate
from rules.refusal import Refusal
from rules.text.messages import msg
from storage.players import Person

ERASE_WARNING = msg("""\
### Erase your data in this server?
- Your wallet goes back to the house, and so does the box if you hold it.
- Your entries in pools and cups go too, with anything that they would have won.
- Your name and Discord id are deleted, and your past games show "A former player".
- One keyed hash is kept. If you come back, you get no second starting grant, and any bar stands.
- If you are barred, moderators can still read why, without your name.

This cannot be undone. `/me export` gives you a copy first.""")
_OWN_LANGUAGE = msg("My language in Discord")
_USUAL_PACE = "usual"


class _PaceWords(NamedTuple):
    state: str
    switch: str


_PACES = {
    "quick": _PaceWords(msg("Pace of tables you open: **quick**"), msg("Use the quick pace")),
    "normal": _PaceWords(msg("Pace of tables you open: **normal**"), msg("Use the normal pace")),
    _USUAL_PACE: _PaceWords(
        msg("Pace of tables you open: **the usual** for each game"), msg("Use the usual pace")
    ),
}


class Me(PubCog):
    topic = Topic(
        "account",
        msg("Your settings and data"),
        msg("These are kept separately for each server."),
        ("me",),
        place=80,
    )

    me = app_commands.Group(
        name="me", description=msg("Your own settings and data in this server.")
    )

    async def cog_load(self) -> None:
        app_commands.choices(language=language_menu.choices(_OWN_LANGUAGE))(self.settings)

    @me.command(description=msg("Choose your language, pings, board and the pace of your tables."))
    @app_commands.describe(
        pings=msg("Whether to ping you when a table is waiting for you."),
        board=msg("Whether to show the board as a picture or as text at your tables."),
        pace=msg("The pace of the tables that you open. Quick takes about half the presses."),
        language=msg("The language of the answers that only you see."),
    )
    async def settings(
        self,
        interaction: Interaction,
        pings: bool | None = None,
        board: Literal["picture", "text"] | None = None,
        pace: Literal["normal", "quick", "usual"] | None = None,
        language: str | None = None,
    ) -> None:
        screen = await self._choose(interaction, pings, board, pace, language)
        await replies.say(interaction, screen)

    @on_press("my-language")
    async def _language_chosen(self, interaction: Interaction) -> None:
        code = language_menu.chosen(interaction)
        await replies.update(interaction, await self._choose(interaction, None, None, None, code))

    @on_press("my-pings")
    async def pings_pressed(self, interaction: Interaction, on: int) -> None:
        await replies.update(interaction, await self._choose(interaction, bool(on), None))

    @on_press("my-style")
    async def board_pressed(self, interaction: Interaction, board: str) -> None:
        if board not in ("picture", "text"):
            raise UnknownPress
        await replies.update(interaction, await self._choose(interaction, None, board))

    @on_press("my-pace")
    async def _pace_pressed(self, interaction: Interaction, pace: str) -> None:
        if pace not in _PACES:
            raise UnknownPress
        await replies.update(interaction, await self._choose(interaction, None, None, pace))

    @me.command(description=msg("Get all that is stored about you in this server, as a file."))
    async def export(self, interaction: Interaction) -> None:
        visitor = visitor_of(interaction)
        if not visitor.place.can_attach:
            raise Refusal(
                msg(
                    "Your data comes as a file, and the bot lacks Attach Files in this "
                    "channel. Try another channel, or ask a moderator to allow it."
                ),
                code="data-cannot-attach",
            )
        self.bot.costly.spend(visitor.user_id)
        if self._one_export_at_a_time.locked():
            await replies.acknowledge(interaction)
        async with self._one_export_at_a_time:
            filename, content = await personal_data.export(self.context, visitor)
        words = tr("All that is stored about you in this server.")
        try:
            await replies.say(
                interaction, Screen(words, download(filename), files={filename: content})
            )
        except discord.HTTPException as error:
            if error.status not in (HTTPStatus.FORBIDDEN, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
                raise
            raise Refusal(
                msg(
                    "Discord would not let the file be attached here. Try another channel, or "
                    "ask whoever runs this bot for a copy."
                ),
                code="data-not-taken",
            ) from None

    @me.command(description=msg("Erase your data in this server. It asks first."))
    async def erase(self, interaction: Interaction) -> None:
        visitor = visitor_of(interaction)
        async with self.database.read() as tx:
            await personal_data.erasable(tx, visitor)
        choices = [
            button(tr("Erase my data"), "erase", visitor.user_id, style=ButtonStyle.danger),
            button(tr("Cancel"), "keep"),
        ]
        await replies.say(
            interaction, Screen(translate(ERASE_WARNING), *rows(choices), accent=GREY)
        )

    @on_press("erase")
    async def erase_confirmed(self, interaction: Interaction, asker: str) -> None:
        visitor = visitor_of(interaction)
        if asker != str(visitor.user_id):
            raise Refusal(
                msg("Only the player who asked can confirm that."), code="not-your-erasure"
            )
        await personal_data.erase(self.context, visitor)
        erased = Screen(tr("Your data in this server has been erased."))
        note_language(interaction, None)
        await replies.update(interaction, erased)

    @on_press("keep")
    async def erase_cancelled(self, interaction: Interaction) -> None:
        await replies.update(interaction, tr("Nothing was erased."))

    @cached_property
    def _one_export_at_a_time(self) -> asyncio.Lock:
        """Each holds one of the database's few readers for as long as it takes."""
        return asyncio.Lock()

    async def _choose(
        self,
        interaction: Interaction,
        pings: bool | None,
        board: str | None,
        pace: str | None = None,
        language: str | None = None,
    ) -> Screen:
        visitor = visitor_of(interaction)
        # Each change can redraw every table that the player is at.
        self.bot.costly.spend(visitor.user_id)
        text_board = None if board is None else board == "text"
        # Or the note of a table's last drawing would undo the redraw.
        await self.bot.redraws.save_for(visitor.server)
        person = await preferences.choose(
            self.context,
            visitor,
            pings=pings,
            text_board=text_board,
            pace="" if pace == _USUAL_PACE else pace,
            language="" if language == locales.AUTO else language,
        )
        note_language(interaction, person.language)
        return settings_screen(person)


def settings_screen(person: Person) -> Screen:
    if person.pings:
        pings, switch_pings = tr("Pings: **on**"), tr("Turn pings off")
    else:
        pings, switch_pings = tr("Pings: **off**"), tr("Turn pings on")
    if person.text_board:
        board, switch_board = tr("Board: **text**"), tr("Use the picture board")
    else:
        board, switch_board = tr("Board: **picture**"), tr("Use the text board")
    own_pace = person.pace or _USUAL_PACE
    pace = translate(_PACES[own_pace].state)
    choices = [
        button(switch_pings, "my-pings", int(not person.pings)),
        button(switch_board, "my-style", "picture" if person.text_board else "text"),
    ]
    paces = [
        button(translate(words.switch), "my-pace", name)
        for name, words in _PACES.items()
        if name != own_pace
    ]
    words = "\n".join(["### " + tr("Your settings in this server"), pings, board, pace])
    language = person.language or locales.AUTO
    languages = language_menu.row(tr("Your language"), _OWN_LANGUAGE, "my-language", language)
    return Screen(words, *rows(choices), *rows(paces), languages, accent=FELT)
