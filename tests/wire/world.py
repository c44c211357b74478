"""The test's handle on the pretend Discord: build it, act as users, break things."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import Any, Self

from .bot_process import BotProcess
from .fake_discord import ACK_WINDOW, FakeDiscord
from .messages import (
    BUTTON,
    STRING_SELECT,
    Interaction,
    Kind,
    Message,
    walk,
)
from .model import Channel, Guild, Impossible, Json, Perm, Role, User, snowflake
from .payloads import interaction_event, modal_data
from .server import Fault
from .slash import command_data


class NoAck(AssertionError):
    """The user saw "This interaction failed": no acknowledgement within 3 seconds."""


class Outage(Enum):
    REFUSED = auto()  # every connection is cut, and new ones are refused
    ERRORS = auto()  # every REST request gets a 5xx; the gateway stays up
    SILENT = auto()  # the gateway stays open and sends nothing; REST works
    NO_RESUME = auto()  # the gateway drops, and closes at each RESUME or IDENTIFY; REST works


class World(FakeDiscord):
    def __init__(self, *, keep: int | None = None) -> None:
        """`keep` bounds memory: only about that many calls and interactions are remembered."""
        super().__init__(keep)
        self.bots: list[BotProcess] = []
        self.outage: Outage | None = None

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, _: object, error: BaseException | None, __: object) -> None:
        for bot in self.bots:
            await bot.kill()
            if error:
                error.add_note(f"bot output:\n{bot.output[-3000:]}")
        await self.stop()

    # Building

    async def start_bot(
        self, cmd: Sequence[str], env: Mapping[str, str] | None = None, *, cwd: Path | None = None
    ) -> BotProcess:
        bot = BotProcess(self, await self.listen(), cmd, env or {}, cwd)
        self.bots.append(bot)
        await bot.start()
        return bot

    def user(self, name: str, extra: int = 0, *, days_old: float = 1500) -> User:
        """A member of every guild, with the usual permissions plus `extra`."""
        return User(name, Perm.USUAL | extra, id=snowflake(days_old))

    def guild(
        self,
        name: str = "guild",
        *,
        shard: int | None = None,
        system_channel: bool = False,
        commands_only: bool = False,
    ) -> Guild:
        """`shard` picks an id that falls on that one of `recommended_shards`."""
        guild = Guild(name, snowflake(), commands_only=commands_only)
        while shard is not None and (guild.id >> 22) % self.recommended_shards != shard:
            guild.id += 1 << 22
        if system_channel:
            channel = guild.system_channel = Channel(guild, "general")
            guild.channels.append(channel)
            self.channels[channel.id] = channel
        self.guilds.append(guild)
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.json(self.bot_user))
        return guild

    def channel(
        self,
        name: str = "games",
        guild: Guild | None = None,
        *,
        parent: Channel | None = None,
        private: bool = False,
        announcement: bool = False,
    ) -> Channel:
        """A text channel (in the first guild unless told), or a thread of `parent`.

        A `private` thread is one that the bot is not in. It gets a parent if it has none.
        """
        if private and parent is None:
            parent = self.channel(guild=guild)
        home = parent.guild if parent else guild or next(iter(self.guilds), None) or self.guild()
        channel = Channel(home, name, parent, announcement=announcement)
        channel.private = channel.out_of_reach = private
        return self.add_channel(channel)

    def dm(self, user: User) -> Channel:
        """A DM with the bot. Commands sent there arrive whatever contexts they declare."""
        channel = Channel(None, user.name)
        self.channels[channel.id] = channel
        return channel

    def role(self, name: str, guild: Guild | None = None) -> Role:
        """A role (in the first guild unless told). Give it with `user.roles.append(role)`."""
        home, role = guild or self.guilds[0], Role(name)
        home.roles.append(role)
        event = {"guild_id": str(home.id), "role": role.json()}
        self.gateway.dispatch(home, "GUILD_ROLE_CREATE", event)
        return role

    # Acting. Each returns at the acknowledgement, or raises NoAck.

    async def slash(
        self, user: User, channel: Channel, name: str, /, **options: Any
    ) -> Interaction:
        data = command_data(self._visible_commands(channel), user, name, options)
        return await self._interact(Interaction(Kind.COMMAND, user, channel), data)

    async def autocomplete(
        self, user: User, channel: Channel, name: str, focused: str, /, **options: Any
    ) -> list[Json]:
        data = command_data(self._visible_commands(channel), user, name, options, focused)
        return (await self._interact(Interaction(Kind.AUTOCOMPLETE, user, channel), data)).choices

    async def click(
        self,
        user: User,
        message: Message,
        *,
        label: str | None = None,
        custom_id: str | None = None,
    ) -> Interaction:
        button = _find(user, message, BUTTON, label=label, custom_id=custom_id)
        return await self._use(user, message, button, {})

    async def press(self, user: User, message: Message, custom_id: str) -> Interaction:
        """Send any custom_id, on the message or not: a stale or malformed press."""
        shown = (c for c in walk(message.components) if c.get("custom_id") == custom_id)
        button = next(shown, {"id": 0, "type": BUTTON, "custom_id": custom_id})
        return await self._use(user, message, button, {})

    async def select(
        self, user: User, message: Message, *values: str, custom_id: str | None = None
    ) -> Interaction:
        menu = _find(user, message, STRING_SELECT, custom_id=custom_id)
        offered = [option["value"] for option in menu["options"]]
        fits = menu.get("min_values", 1) <= len(values) <= menu.get("max_values", 1)
        if not fits or not set(values) <= set(offered):
            raise Impossible(f"cannot pick {values} from {offered}")
        return await self._use(user, message, menu, {"values": list(values)})

    async def submit(self, shown: Interaction, values: Json) -> Interaction:
        """Fill in, by custom_id, the modal that `shown` opened: text, or a list for a select."""
        if shown.modal is None:
            raise Impossible("no modal was shown")
        action = Interaction(Kind.MODAL_SUBMIT, shown.user, shown.channel, shown.source)
        return await self._interact(action, modal_data(shown.modal, values))

    # Breaking things

    def inject(self, fault: Fault) -> None:
        self.faults.append(fault)

    async def begin_outage(self, kind: Outage, *, status: int = 503) -> None:
        """Events of the meantime reach the bot afterwards. `status` is for ERRORS."""
        await self.end_outage()
        self.outage = kind
        if kind is Outage.REFUSED:
            await self._refuse_connections()
        elif kind is Outage.ERRORS:
            self._failing_with = status
        elif kind is Outage.SILENT:
            self.gateway.audible.clear()
        else:
            self.gateway.turning_away = True
            await self.gateway.drop()

    async def end_outage(self) -> None:
        """The bot comes back in its own time: wait for `gateway.ready`."""
        self.outage = self._failing_with = None
        self.gateway.turning_away = False
        self.gateway.audible.set()
        await self._accept_connections()

    def delete_message(self, message: Message) -> None:
        """A moderator deletes it. Only a bot with the guild-messages intent is told."""
        channel = message.channel
        del channel.messages[message.id]
        if any(session.intents & 1 << 9 for session in self.gateway.sessions.values()):
            ids = {"id": message.id, "channel_id": channel.id, "guild_id": channel.guild.id}
            event = {key: str(value) for key, value in ids.items()}
            self.gateway.dispatch(channel.guild, "MESSAGE_DELETE", event)

    def delete_channel(self, channel: Channel) -> None:
        """A moderator deletes a thread, or a channel and its threads."""
        guild = channel.guild
        for gone in [c for c in guild.channels if channel in (c, c.parent)]:
            gone.deleted = True
            gone.messages.clear()
            guild.channels.remove(gone)
        if guild.system_channel is channel:
            guild.system_channel = None
        event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
        self.gateway.dispatch(guild, event, channel.json())

    def remove_guild(self, guild: Guild) -> None:
        """The bot is kicked."""
        guild.removed = True
        self.guilds.remove(guild)
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})

    def age_tokens(self, seconds: float) -> None:
        """Make all interactions so far older. The bot's own clock does not move."""
        for action in self.interactions.values():
            action.sent_at -= seconds

    # Observing

    async def until(self, condition: Callable[[], object], timeout: float = 5) -> None:
        """Wait for something that the bot does after acknowledging."""
        async with asyncio.timeout(timeout):
            while not condition():
                await asyncio.sleep(0.005)

    # Internals

    def _visible_commands(self, channel: Channel) -> list[Json]:
        local = self.commands.get(channel.guild.id, []) if channel.guild else []
        return local + self.commands.get(None, [])

    async def _use(self, user: User, message: Message, component: Json, extra: Json) -> Interaction:
        data = {key: component[key] for key in ("id", "custom_id")}
        action = Interaction(Kind.COMPONENT, user, message.channel, message)
        return await self._interact(action, data | {"component_type": component["type"]} | extra)

    def _forget_oldest(self) -> None:
        """Forget interactions beyond `keep`, and their private messages, once out of play."""
        while len(self.interactions) > self.keep:
            oldest = next(iter(self.interactions.values()))
            if oldest.ack is None and oldest.age <= ACK_WINDOW:
                return
            del self.interactions[oldest.token]
            for message in (oldest.original, *oldest.followups):
                if message and message.ephemeral and message is not oldest.source:
                    message.channel.messages.pop(message.id, None)

    async def _interact(self, action: Interaction, data: Json) -> Interaction:
        channel = action.channel
        if channel.deleted or (channel.guild and channel.guild.removed):
            raise Impossible(f"the bot is no longer in {channel.name}")
        event = interaction_event(action, data)
        if action.source:
            event["message"] = self.render(action.source)
        self.interactions[action.token] = action
        if self.keep:
            self._forget_oldest()
        action.sent_at, action.in_outage = time.perf_counter(), self.outage is not None
        self.gateway.dispatch(channel.guild, "INTERACTION_CREATE", event)
        try:
            async with asyncio.timeout(ACK_WINDOW):
                await action.acked.wait()
        except TimeoutError:
            errors = [call.error for call in self.calls if action.token in call.path]
            what = data.get("name") or data["custom_id"]
            raise NoAck(f"{what!r} was not acknowledged; refused callbacks: {errors}") from None
        return action


def _find(user: User, message: Message, kind: int, **wanted: str | None) -> Json:
    """The one enabled component that matches, on a message this user can see."""
    if message.deleted or message.only_for not in (None, user):
        raise Impossible(f"{user.name} cannot see that message")
    usable = [c for c in walk(message.components) if c["type"] == kind and "custom_id" in c]
    found = [c for c in usable if all(v in (None, c.get(key)) for key, v in wanted.items())]
    if len(found) != 1:
        have = [(c.get("label"), c["custom_id"]) for c in usable]
        raise Impossible(f"{len(found)} components match {wanted} among {have}")
    if found[0].get("disabled"):
        raise Impossible(f"{found[0]['custom_id']} is disabled")
    return found[0]
