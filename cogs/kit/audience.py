"""Which voice a server, or the user behind an interaction, is spoken to in."""

import asyncio
import time
from contextlib import suppress

from discord import Interaction, Locale, Member

from bot.admin.server_settings import follow_locale
from bot.client.discord_internals import role_ids
from cogs import locales
from cogs.kit import text
from cogs.kit.pubs import pub_of
from cogs.kit.screen import custom_id
from cogs.kit.voice import ENGLISH, Voice, speak, voice_for
from rules.pubs import is_chat
from storage import players, servers
from storage.admin import actions
from storage.database import Database, StorageError, Transaction
from storage.players import Person
from storage.servers import ServerSettings

_SERVER_LANGUAGE = locales.ENGLISH
"""Of a server that has chosen no other."""
_CHOICES_LAST = 600
"""Seconds for which players' languages are kept. Another process may erase a player."""
_LONGEST_WAIT = 1.0
"""Seconds. After that, an answer in the voice that was last known is better than none."""
_UNCHOSEN = Locale.american_english
_MOVES = (custom_id("move", ""), custom_id("pick", ""))


def server_voice(settings: ServerSettings) -> Voice:
    """For a message that everybody sees."""
    names = text.voice_of(settings)
    is_auto = settings.language == locales.AUTO
    language = locales.nearest(settings.discord_locale if is_auto else settings.language)
    if language in (None, locales.ENGLISH):
        language = _SERVER_LANGUAGE
    return voice_for(language, names.one_token, names.many_tokens)


def player_voice(interaction: Interaction, person: Person, settings: ServerSettings) -> Voice:
    """For a private answer, from a player and settings that have just been read."""
    return _private(interaction, person.language, server_voice(settings))


def note_language(interaction: Interaction, language: str | None) -> None:
    """The user has just chosen this one, or none. It is spoken from now on."""
    audience: Audience = interaction.extras["audience"]
    audience.remember(pub_of(interaction), interaction.user.id, language)
    speak(_private(interaction, language, public_voice(interaction)))


def greet_stranger(interaction: Interaction) -> None:
    """Sets this task's voice from Discord alone, for somebody who is being turned away."""
    speak(_private(interaction, None, voice_for(_SERVER_LANGUAGE)))


def _private(interaction: Interaction, chosen: str | None, public: Voice) -> Voice:
    language = (chosen and locales.nearest(chosen)) or locales.nearest(interaction.locale.value)
    return voice_for(language or public.language, public.one_token, public.many_tokens)


def public_voice(interaction: Interaction) -> Voice:
    """For answering in public. A chat has no language, so there it is the user's own."""
    voice: Voice = interaction.extras.get("public voice", ENGLISH)
    return voice


def community_locale(interaction: Interaction) -> str | None:
    """Only a Community can choose its language in Discord, which calls all others American."""
    guild, locale = interaction.guild, interaction.guild_locale
    is_community = guild is not None and "COMMUNITY" in guild.features
    return locale.value if locale and (is_community or locale is not _UNCHOSEN) else None


def is_moderator(interaction: Interaction) -> bool:
    """By Manage Server, or by the server's `moderator-role` as it stood for this interaction."""
    member, role = interaction.user, interaction.extras.get("moderator role")
    has_role = role and isinstance(member, Member) and role in role_ids(member)
    return interaction.permissions.manage_guild or bool(has_role)


def might_be_moderator(interaction: Interaction) -> bool:
    """They have roles, and the bot was too busy to read which is the moderators'."""
    member = interaction.user
    has_roles = isinstance(member, Member) and bool(role_ids(member))
    return has_roles and "moderator role" not in interaction.extras


def is_move(interaction: Interaction) -> bool:
    return (interaction.custom_id or "").startswith(_MOVES)


class Audience:
    """Reads a server's voice for each interaction, and remembers it for when it must not read.

    A move must be cheap, and so must turning somebody away from a busy pub.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unusual: dict[int, Voice] = {}
        self._chosen: dict[int, dict[int, str]] = {}
        self._chosen_until: dict[int, float] = {}
        self._readings: dict[int, asyncio.Task[ServerSettings | None]] = {}

    async def greet(self, interaction: Interaction, /) -> None:
        """Sets this task's voice: the user's chosen language, their Discord's or the server's."""
        server = pub_of(interaction)
        if not is_move(interaction) and server and server not in self._readings:
            self._readings[server] = asyncio.create_task(self._read(server, interaction))
        # All wait for a read that has begun, so that nobody overtakes those who came first.
        if reading := self._readings.get(server):
            await asyncio.wait([reading], timeout=_LONGEST_WAIT)
            # Unlike the voice, this is never taken from memory.
            if settings := _outcome(reading):
                interaction.extras["moderator role"] = settings.moderator_role
        self.recall(interaction)

    def recall(self, interaction: Interaction) -> None:
        """The same, from memory."""
        server = pub_of(interaction)
        public = self._unusual.get(server) or voice_for(_SERVER_LANGUAGE)
        chosen = self._chosen.get(server)
        own = _private(interaction, chosen.get(interaction.user.id) if chosen else None, public)
        interaction.extras["public voice"] = own if is_chat(server) else public
        interaction.extras["audience"] = self
        speak(own)

    def remember(self, server: int, user_id: int, language: str | None) -> None:
        chosen = self._chosen.setdefault(server, {})
        if language:
            chosen[user_id] = language
        else:
            chosen.pop(user_id, None)
        self._chosen_until.pop(server, None)  # a read that is under way may undo this

    async def _read(self, server: int, interaction: Interaction) -> ServerSettings | None:
        try:
            # Whatever the user asked for will meet the same fault, and report it.
            with suppress(StorageError):
                async with self._database.read() as tx:
                    settings = await servers.settings(tx, server)
                    if time.monotonic() >= self._chosen_until.get(server, 0):
                        self._chosen_until[server] = time.monotonic() + _CHOICES_LAST
                        self._chosen[server] = await players.languages(tx, server)
                    locale = await self._to_follow(tx, settings, interaction)
                if locale and locale != settings.discord_locale:
                    settings = await follow_locale(self._database, server, locale)
                voice = server_voice(settings)
                self._unusual.pop(server, None)
                if voice != voice_for(_SERVER_LANGUAGE):
                    self._unusual[server] = voice
                return settings
        finally:
            del self._readings[server]
        return None

    async def _to_follow(
        self, tx: Transaction, settings: ServerSettings, interaction: Interaction
    ) -> str | None:
        """What `auto` now stands for, if this interaction tells."""
        if settings.language != locales.AUTO:
            return None
        if (locale := community_locale(interaction)) or settings.discord_locale != _UNCHOSEN.value:
            return locale
        # Version 1.1 did not keep the language of the moderator who chose `auto`.
        server, user = pub_of(interaction), interaction.user.id
        if await actions.who_last_set(tx, server, "language") != user:
            return None
        return _private(interaction, self._chosen.get(server, {}).get(user), ENGLISH).language


def _outcome(reading: asyncio.Task[ServerSettings | None]) -> ServerSettings | None:
    has_one = reading.done() and not reading.cancelled() and not reading.exception()
    return reading.result() if has_one else None
