"""The real bot in the test's own process, over the stand-in, with a clock that the test moves."""

import asyncio
import itertools
import math
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

import discord
import yarl

from bot.kinds import new_context
from bot.pubbot import PubBot
from bot.table.workers import Workers
from cogs.setup import add_cogs
from cogs.table.painter import Painter
from rules.pubs import key_of_chat
from rules.tokens import wallet
from storage import ledger, players, servers
from storage.database import NO_SERVER
from storage.due import Shards, heartbeats
from tests import acting
from tests.blank_databases import open_quickly
from tests.wire import TOKEN, World

NOON = 1_800_014_400.0  # Friday 15 January 2027, 12:00 UTC
EVERY_SERVER = Shards()


class Pub:
    """One server with one channel, `here`, and four regulars."""

    def __init__(self, world, database):
        self.world, self.database, self.now = world, database, NOON
        self.here = world.channel("pub")
        self.server = self.here.guild.id
        self.ann, self.bob, self.cid, self.dee = map(world.user, ("Ann", "Bob", "Cid", "Dee"))
        world.allow_user_install()
        self.secrets = (n.to_bytes(32, "big") for n in itertools.count(1))

    async def start_bot(self):
        context = new_context(self.database, lambda: self.now, lambda: next(self.secrets))
        self.bot = PubBot(context, Workers(partial(ThreadPoolExecutor, 1)), add_cogs)
        self.bot._connection.guild_ready_timeout = 0.02
        self.bot.pacer.a_second = math.inf  # the test's clock outruns any pace
        await self.bot.login(TOKEN)
        self.painter = self.bot.shared(Painter)
        self.painter.messenger.crowd_gap = 0
        self._connection = asyncio.create_task(self.bot.connect())
        await self.bot.wait_until_ready()
        await self.idle()
        await self.bot.clock.beat(EVERY_SERVER)
        await self.bot.clock.do_chores(EVERY_SERVER)

    async def stop_bot(self):
        await self.idle()
        await self._note_heartbeat()
        await self.bot.close()
        await self._connection
        await self.world.gateway.drop(resumable=False)

    async def _note_heartbeat(self):
        """The last heartbeat that the bot would have made while the test moved its clock."""
        async with self.database.write(NO_SERVER) as tx:
            await heartbeats.note(tx, 1, 0, self.now)

    async def restart(self, *, down_for=0):
        await self.stop_bot()
        self.now += down_for
        await self.start_bot()
        await self.idle()

    async def idle(self):
        """Wait until the bot has finished with every event so far."""
        names = ("discord.py: on_", "CommandTree-invoker")
        (session,) = self.world.gateway.sessions.values()
        await self.world.until(lambda: self.bot.shards[0]._parent.ws.sequence == session.sequence)
        while busy := [t for t in asyncio.all_tasks() if t.get_name().startswith(names)]:
            await asyncio.wait(busy)

    async def wait(self, seconds=0):
        """Let time pass with the bot up, and do all that has fallen due."""
        await self.idle()
        await self.bot.redraws.save()
        self.now += seconds
        await self._note_heartbeat()
        await self.bot.clock.do_chores(EVERY_SERVER)
        while tending := await self.bot.clock.tick(EVERY_SERVER):
            await asyncio.gather(*tending)

    def chat(self, user, *friends):
        """A DM with the bot, with a friend, or with several. Only `user` installs the app."""
        return self.world.dm(self.world.install(user), *friends)

    def move_to(self, channel):
        """Make a chat, or any other channel, the `here` of every helper."""
        self.here = channel
        self.server = channel.guild.id if channel.guild else key_of_chat(channel.id)
        return channel

    async def slash(self, user, command, channel=None, /, **options):
        """Type a command, and return the message that answers it."""
        named = {name.replace("_", "-"): value for name, value in options.items()}
        action = await self.world.slash(user, channel or self.here, command, **named)
        await self.idle()
        return action.followups[-1] if action.followups else action.message

    async def press(self, user, message, label):
        """Press a button, and return the message that answers it."""
        action = await acting.press(self.world, user, message, label)
        await self.idle()
        return action.followups[-1] if action.followups else action.message

    async def option(self, user, table, label):
        """Open a lobby's Options, and use one of its buttons or menus."""
        options = await self.press(user, table, "Options")
        use = acting.press if label in acting.labels(options) else acting.choose
        action = await use(self.world, user, options, label)
        await self.idle()
        return action.message

    async def lobby(self, game, host, *guests, channel=None, **options):
        table = await self.slash(host, f"play {game}", channel, **options)
        for guest in guests:
            await self.press(guest, table, "Join")
        return table

    async def game(self, game, host, *guests, channel=None, **options):
        table = await self.lobby(game, host, *guests, channel=channel, **options)
        await self.press(host, table, "Start")
        return table

    async def finish(self, *players, channel=None, moves=5_000):
        table = await acting.play_on(
            self.world, channel or self.here, players, moves=moves, idle=lambda: self.wait(2)
        )
        await self.idle()
        return table

    def table(self, channel=None):
        return acting.table_in(channel or self.here)

    async def wallet(self, user):
        """Read from the database, and None for somebody it has never heard of."""
        async with self.database.read() as tx:
            person = await players.find(tx, self.server, user.id)
            return person and await ledger.balance(tx, self.server, wallet(person.number))

    async def prefer(self, user, **preferences):
        async with self.database.write(self.server) as tx:
            person = await players.enrol(tx, self.server, user.id, user.name, self.now)
            await players.save(tx, self.server, replace(person, **preferences))

    async def configure(self, **settings):
        async with self.database.write(self.server) as tx:
            await servers.save_settings(tx, self.server, servers.ServerSettings(**settings))


@asynccontextmanager
async def open_pub(url, monkeypatch):
    async with World() as world:
        monkeypatch.setattr(discord.http.Route, "BASE", f"{world.url}/api/v10")
        gateway = yarl.URL(world.url).with_scheme("ws") / "gateway"
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        # Each new database has the commands synced, and few tests need them in every language.
        monkeypatch.setattr("cogs.setup.CatalogueTranslator", lambda *_: None)
        database = await open_quickly(url)
        try:
            pub = Pub(world, database)
            async with database.write(pub.server) as tx:  # so that `here` starts empty
                await servers.claim_welcome(tx, pub.server)
            await pub.start_bot()
            try:
                yield pub
            finally:
                await pub.stop_bot()
        finally:
            await database.close()
