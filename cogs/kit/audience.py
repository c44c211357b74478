"""Which voice a server, or the user behind an interaction, is spoken to in."""

import asyncio
from contextlib import suppress
from functools import lru_cache

from discord import Interaction, Member

from bot.ops import limits
from cogs import locales
from cogs.kit import text
from cogs.kit.screen import custom_id
from cogs.kit.voice import ENGLISH, Voice, speak
from storage import servers
from storage.database import Database, StorageError
from storage.servers import ServerSettings

_SERVER_LANGUAGE = locales.ENGLISH
_LONGEST_WAIT = 1.0
"""Seconds. After that, an answer in the voice that was last known is better than none."""
_MOVES = (custom_id("move", ""), custom_id("pick", ""))

_voice = lru_cache(maxsize=256)(Voice)


def server_voice(settings: ServerSettings) -> Voice:
    """For a message that everybody sees."""
    names = text.voice_of(settings)
    return _voice(_SERVER_LANGUAGE, names.one_token, names.many_tokens)


def public_voice(interaction: Interaction) -> Voice:
    """For answering in public. The current voice is the user's own, for a private answer."""
    voice: Voice = interaction.extras.get("public voice", ENGLISH)
    return voice


def is_moderator(interaction: Interaction) -> bool:
    """By Manage Server, or by the server's `moderator-role` as it stood for this interaction."""
    member, role = interaction.user, interaction.extras.get("moderator role")
    # `get_role` needs the server's roles, which the bot lacks where it has only its commands.
    has_role = role and isinstance(member, Member) and member._roles.has(role)
    return interaction.permissions.manage_guild or bool(has_role)


def might_be_moderator(interaction: Interaction) -> bool:
    """They have roles, and the bot was too busy to read which is the moderators'."""
    member = interaction.user
    has_roles = isinstance(member, Member) and bool(member._roles)
    return has_roles and "moderator role" not in interaction.extras


class Audience:
    """Reads a server's voice for each interaction, and remembers it for when it must not read.

    A move must be cheap, and so must turning somebody away from a busy pub.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unusual: dict[int, Voice] = {}
        self._readings: dict[int, asyncio.Task[ServerSettings | None]] = {}
        self._under_way = 0

    async def greet(self, interaction: Interaction, /) -> bool:
        """Sets this task's voice: the user's Discord language if we have it, else the server's."""
        server = interaction.guild_id or 0
        is_move = (interaction.custom_id or "").startswith(_MOVES)
        interaction.extras["may read"] = self._has_room() and not is_move
        if self.may_read(interaction) and server and server not in self._readings:
            self._readings[server] = asyncio.create_task(self._read(server))
        # All wait for a read that has begun, so that nobody overtakes those who came first.
        if reading := self._readings.get(server):
            await asyncio.wait([reading], timeout=_LONGEST_WAIT)
            # Unlike the voice, this is never taken from memory.
            if settings := _outcome(reading):
                interaction.extras["moderator role"] = settings.moderator_role
        public = self._unusual.get(server) or _voice(_SERVER_LANGUAGE)
        interaction.extras["public voice"] = public
        language = locales.nearest(interaction.locale.value) or public.language
        speak(_voice(language, public.one_token, public.many_tokens))
        return True

    def may_read(self, interaction: Interaction) -> bool:
        """Whether one that has been greeted can afford a read that it did not ask for."""
        return bool(interaction.extras["may read"])

    def _has_room(self) -> bool:
        """Counts this task until it ends. True if too few are under way for any to be refused."""
        others = self._under_way
        if task := asyncio.current_task():
            self._under_way += 1
            task.add_done_callback(self._ended)
        return others < min(limits.LONG_QUEUE, limits.WRITES_WAITING)

    def _ended(self, task: object) -> None:
        self._under_way -= 1

    async def _read(self, server: int) -> ServerSettings | None:
        try:
            # Whatever the user asked for will meet the same fault, and report it.
            with suppress(StorageError):
                async with self._database.read() as tx:
                    settings = await servers.settings(tx, server)
                voice = server_voice(settings)
                self._unusual.pop(server, None)
                if voice != _voice(_SERVER_LANGUAGE):
                    self._unusual[server] = voice
                return settings
        finally:
            del self._readings[server]
        return None


def _outcome(reading: asyncio.Task[ServerSettings | None]) -> ServerSettings | None:
    has_one = reading.done() and not reading.cancelled() and not reading.exception()
    return reading.result() if has_one else None
