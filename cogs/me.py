"""`/me`: a player's own settings and data."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import cached_property
from http import HTTPStatus
from typing import Literal, NamedTuple

import discord
from discord import ButtonStyle, Interaction, app_commands

from bot.context import Context
from bot.me import everywhere, personal_data, preferences
from bot.me.everywhere import Outcome
from bot.visitor import Visitor
from cogs import locales
from cogs.kit import language_menu, replies, text
from cogs.kit.audience import note_language
from cogs.kit.base import PubCog, visitor_of
from cogs.kit.presses import UnknownPress, on_press
from cogs.kit.pubs import is_own_dm
from cogs.kit.screen import FELT, GREY, Row, Screen, button, download, rows
from cogs.kit.topics import Topic
from cogs.kit.voice import tr, tr_n, translate
from rules.pubs import channel_of_chat, is_chat
from rules.refusal import Refusal
from rules.text.messages import Link, msg
from storage.players import Person

_IN_A_SERVER = msg("""\
- Your wallet goes back to the house, and so does the box if you hold it.
- Your entries in pools and cups go too, with anything that they would have won.
- Your name and Discord id are deleted, and your past games show "A former player".
- One keyed hash is kept. If you come back, you get no second starting grant, and any bar stands.
- If you are barred, moderators can still read why, without your name.""")
_IN_A_CHAT = msg("""\
- Your wallet goes back to the house.
- Your name and Discord id are deleted, and your past games show "A former player".
- One keyed hash is kept. If you come back, you get no second starting grant.""")
_IN_THE_WAY = {
    Outcome.STAKED: msg(
        "**Not erased** where you have a seat or a bet. Ask again once you have left, or the "
        "game is over:"
    ),
    Outcome.FAILED: msg("**Perhaps not erased** where the bot could not save. Ask again soon:"),
    Outcome.STILL_BARRED: msg("Erased, but your bar still stands:"),
}
_MOST_NAMED = 8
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
        msg("These are kept separately for each server and chat."),
        ("me",),
        place=80,
    )

    me = app_commands.Group(name="me", description=msg("Your own settings and data."))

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

    @me.command(description=msg("Get all that is stored about you here, as a file."))
    async def export(self, interaction: Interaction) -> None:
        words = tr("All that is stored about you in this server.")
        if interaction.guild_id is None:
            words = tr("All that is stored about you in this chat.")
        offer = _offer_everywhere(interaction, "export-all")
        await self._hand_over(interaction, personal_data.export, words, offer)

    @on_press("export-all")
    async def _export_all_pressed(self, interaction: Interaction) -> None:
        _check_alone(interaction)
        words = tr("All that is stored about you in every server and chat.")
        await self._hand_over(interaction, everywhere.export, words, [])

    async def _hand_over(
        self,
        interaction: Interaction,
        export: Callable[[Context, Visitor], Awaitable[personal_data.Export]],
        words: str,
        offer: Sequence[Row],
    ) -> None:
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
            filename, content = await export(self.context, visitor)
        try:
            await replies.say(
                interaction, Screen(words, download(filename), *offer, files={filename: content})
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

    @me.command(description=msg("Erase your data here. It asks first."))
    async def erase(self, interaction: Interaction) -> None:
        visitor, offer = visitor_of(interaction), _offer_everywhere(interaction, "erase-where")
        try:
            async with self.database.read() as tx:
                await personal_data.erasable(tx, visitor)
        except Refusal as refusal:
            if not offer:
                raise
            await replies.say(interaction, Screen(translate(refusal.message), *offer))
            return
        if interaction.guild_id:
            question, what_goes = tr("Erase your data in this server?"), _IN_A_SERVER
        else:
            question, what_goes = tr("Erase your data in this chat?"), _IN_A_CHAT
        warning = _warning(question, what_goes, "erase", visitor.user_id)
        await replies.say(interaction, Screen(*warning, *offer, accent=GREY))

    @on_press("erase")
    async def erase_confirmed(self, interaction: Interaction, asker: str) -> None:
        await personal_data.erase(self.context, _the_asker(interaction, asker))
        erased = tr("Your data in this server has been erased.")
        if interaction.guild_id is None:
            erased = tr("Your data in this chat has been erased.")
        note_language(interaction, None)
        await replies.update(interaction, erased)

    @on_press("erase-where")
    async def _everywhere_chosen(self, interaction: Interaction) -> None:
        _check_alone(interaction)
        question = tr("Erase your data in every server and chat?")
        warning = _warning(question, _IN_A_SERVER, "erase-all", interaction.user.id)
        await replies.update(interaction, Screen(*warning, accent=GREY))

    @on_press("erase-all")
    async def _erase_all_confirmed(self, interaction: Interaction, asker: str) -> None:
        _check_alone(interaction)
        visitor = _the_asker(interaction, asker)
        self.bot.costly.spend(visitor.user_id)
        outcomes = await everywhere.erase(self.context, visitor.user_id)
        report = self._report(outcomes)
        if outcomes.get(visitor.server) is Outcome.ERASED:
            note_language(interaction, None)
        await replies.update(interaction, report)

    def _report(self, outcomes: Mapping[int, Outcome]) -> Screen:
        erased = sum(each in (Outcome.ERASED, Outcome.STILL_BARRED) for each in outcomes.values())
        done = tr_n(
            "Your data has been erased in {count} server or chat.",
            "Your data has been erased in {count} servers and chats.",
            erased,
        )
        parts = [done if erased else tr("Nothing was erased.")]
        for outcome, heading in _IN_THE_WAY.items():
            if pubs := [pub for pub in outcomes if outcomes[pub] is outcome]:
                named = [f"- {self._name_of(pub)}" for pub in pubs[:_MOST_NAMED]]
                more = text.and_more(len(pubs) - len(named))
                parts.append(text.lines(translate(heading), *named, *more))
        return Screen(*parts)

    def _name_of(self, pub: int) -> str:
        """A link, if it is a chat or another process serves it."""
        if guild := self.bot.get_guild(pub):
            return text.name_as_markup(guild.name)
        return Link(pub, channel_of_chat(pub) if is_chat(pub) else None)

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


def _offer_everywhere(interaction: Interaction, verb: str) -> list[Row]:
    return rows([button(tr("Every server and chat"), verb) if is_own_dm(interaction) else None])


def _check_alone(interaction: Interaction) -> None:
    """No pub but the bot's own DM hears of another."""
    if not is_own_dm(interaction):
        raise UnknownPress


def _the_asker(interaction: Interaction, asker: str) -> Visitor:
    if asker != str(interaction.user.id):
        raise Refusal(msg("Only the player who asked can confirm that."), code="not-your-erasure")
    return visitor_of(interaction)


def _warning(question: str, what_goes: str, verb: str, asker: int) -> list[str | Row]:
    last_word = tr("This cannot be undone. `/me export` gives you a copy first.")
    choices = [
        button(tr("Erase my data"), verb, asker, style=ButtonStyle.danger),
        button(tr("Cancel"), "keep"),
    ]
    return [f"### {question}\n{translate(what_goes)}\n\n{last_word}", *rows(choices)]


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
    words = "\n".join(["### " + tr("Your settings here"), pings, board, pace])
    language = person.language or locales.AUTO
    languages = language_menu.row(tr("Your language"), _OWN_LANGUAGE, "my-language", language)
    return Screen(words, *rows(choices), *rows(paces), languages, accent=FELT)
