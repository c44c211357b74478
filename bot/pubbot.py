"""The Discord client."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar, cast

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot import limits
from bot.client import rate_limits, sending
from bot.client.links import Links
from bot.client.pacing import Pacer
from bot.context import Context
from bot.due.clock import Clock
from bot.due.echoes import Echoes
from bot.due.outbox import Outbox
from bot.due.probe import DiscordProbe
from bot.due.redraws import Redraws
from bot.roles.giving import Roles
from bot.table.landlord import Landlord
from bot.table.replays import Replays
from bot.table.workers import Workers
from storage.database import NO_SERVER, StorageError, facts
from storage.due import Shards

log = logging.getLogger(__name__)

_CANCEL_AGAIN_AFTER = 0.5

_Cog = TypeVar("_Cog", bound=commands.Cog)
_Part = TypeVar("_Part")


class PubBot(commands.AutoShardedBot):
    """`add_cogs` adds the cogs, which plug into `clock`, `redraws` and `outbox`."""

    def __init__(
        self,
        context: Context,
        thinker: Workers,
        add_cogs: Callable[["PubBot"], Awaitable[None]],
        *,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        http_trace: aiohttp.TraceConfig | None = None,
        links: Links | None = None,
    ) -> None:
        self.pacer = Pacer(self._share_of_shards)
        trace = http_trace or aiohttp.TraceConfig()
        for watch in (self.pacer.watch, sending.watch, rate_limits.watch):  # the last may raise
            watch(trace)
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            # Neither is privileged. The second tells of the bot's own posts, and their deletion.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            http_trace=trace,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # None, for all shards, is documented
        )
        self.context, self.workers, self._add_cogs = context, thinker, add_cogs
        self.database, self.now = context.database, context.now
        self.landlord = context.contests.of(Landlord)
        self.replays = Replays(self.database, lambda: self.workers)
        self.links = links or Links()
        self.command_ids: dict[str, int] = {}
        """By the name of each top-level command. A mention of a command needs its id."""
        self.onlookers: list[Callable[[discord.Interaction], Awaitable[None]]] = []
        """They see every interaction. A listener would cost each press a task of its own."""
        self.doormen: list[Callable[[int], Awaitable[None]]] = []
        """Each is given the pub of every interaction before it is served, and may raise `Busy`."""
        self.clock = Clock(self.database, self.now)
        self.redraws = Redraws(self.database, self.now, self.clock)
        self.outbox = Outbox(self.database, self.now, self.clock)
        self._echoes = Echoes(self, self.outbox.posts)
        self.roles = Roles(self, self.database, self.now, self.outbox, self.clock)
        self.probe = DiscordProbe(self)
        self.costly = limits.Throttle("ask for this", limits.COSTLY_COMMANDS_A_MINUTE, self.now)
        self._shared: dict[object, object] = {}

    async def setup_hook(self) -> None:
        await self._add_cogs(self)
        await self._sync_if_changed()

    def cog(self, kind: type[_Cog]) -> _Cog:
        """The cog of this class, which must have been added."""
        found = self.get_cog(kind.__name__)
        if not isinstance(found, kind):
            raise LookupError(f"the cog {kind.__name__} has not been added")
        return found

    def cogs_of(self, kind: type[_Part], place: Callable[[_Part], int]) -> list[_Part]:
        """The cogs that inherit `kind`, by their `place` and then by name."""
        by_name = (cog for _, cog in sorted(self.cogs.items()))
        return sorted((cog for cog in by_name if isinstance(cog, kind)), key=place)

    def shared(self, make: Callable[["PubBot"], _Part]) -> _Part:
        """This bot's one instance of a class, which is made for whichever cog asks first."""
        if make not in self._shared:
            self._shared[make] = make(self)
        return cast("_Part", self._shared[make])

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands."""
        await self._echoes.listen_to(message)

    def own_shards(self) -> Shards:
        total = self.shard_count or 1
        return Shards(total, tuple(self.shard_ids or range(total)))

    def connected_shards(self) -> Shards:
        ids = tuple(sorted(n for n, shard in self.shards.items() if not shard.is_closed()))
        return Shards(self.shard_count or 1, ids)

    async def serve(self) -> None:
        """After `login`: answer and keep time until closed or cancelled."""
        self.clock.heartbeat.probe = self.probe
        keeping_time = asyncio.create_task(self.clock.run(self.connected_shards))
        # Python 3.11 can swallow a cancellation that lands just as a shard connects. So that has
        # a task of its own, which is cancelled until it stops.
        connection = asyncio.create_task(self.connect())
        try:
            await asyncio.shield(connection)
        finally:
            keeping_time.cancel()
            while connection.cancel():
                await asyncio.wait([connection], timeout=_CANCEL_AGAIN_AFTER)
            with suppress(asyncio.CancelledError):
                await keeping_time

    async def close(self) -> None:
        await super().close()
        self.workers.close()
        with suppress(StorageError):
            await self.redraws.save()

    def _share_of_shards(self) -> float:
        own = self.own_shards()
        return len(own.ids) / own.total

    async def _sync_if_changed(self) -> None:
        tree, translator = self.tree, self.tree.translator
        # Translating every command takes long, so a translator may stand in for its work.
        fingerprint = getattr(translator, "fingerprint", None)
        declared = [
            await command.get_translated_payload(tree, translator)
            if translator and not fingerprint
            else command.to_dict(tree)
            for command in tree.get_commands()
        ]
        described = json.dumps(declared, sort_keys=True) + (fingerprint() if fingerprint else "")
        digest = hashlib.sha256(described.encode()).hexdigest()
        fact = f"commands of {self.application_id}"
        ids_fact = f"command ids of {self.application_id}"
        # Held across the request, so that processes which start together sync once.
        async with self.database.write(NO_SERVER) as tx:
            ids = await facts.get(tx, ids_fact)
            if await facts.get(tx, fact) != digest or ids is None:
                ids = json.dumps({command.name: command.id for command in await tree.sync()})
                await facts.put(tx, ids_fact, ids)
                await facts.put(tx, fact, digest)
                log.info("Synced %d commands.", len(declared))
        self.command_ids = json.loads(ids)
