"""The test's handle on the pretend Discord: build it, act as users, break things."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import Any, Self

from .bot_process import BotProcess
from .fake_discord import ACK_WINDOW
from .forms import modal_data, pick
from .hiding import Hiding
from .installs import installs_at_hand, owners_for_command, owners_for_press
from .messages import (
    BUTTON,
    SELECTS,
    Interaction,
    Kind,
    Message,
    walk,
)
from .model import Channel, Impossible, Json, Role, User
from .payloads import Resolved, interaction_event
from .server import Fault
from .slash import command_data, context_menu_data


class NoAck(AssertionError):
    """The user saw "This interaction failed": no acknowledgement within 3 seconds."""


class Outage(Enum):
    REFUSED = auto()  # every connection is cut, and new ones are refused
    ERRORS = auto()  # every REST request gets a 5xx; the gateway stays up
    SILENT = auto()  # the gateway stays open and sends nothing; REST works
    NO_RESUME = auto()  # the gateway drops, and closes at each RESUME or IDENTIFY; REST works


class World(Hiding):
    def __init__(self, *, keep: int | None = None, rate_limits: bool = False) -> None:
        """`keep` bounds memory: only about that many calls and interactions are remembered."""
        super().__init__(keep, rate_limits)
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

    async def start_bot(
        self, cmd: Sequence[str], env: Mapping[str, str] | None = None, *, cwd: Path | None = None
    ) -> BotProcess:
        bot = BotProcess(self, await self.listen(), cmd, env or {}, cwd)
        self.bots.append(bot)
        await bot.start()
        return bot

    # Acting. Each returns at the acknowledgement, or raises NoAck.

    async def slash(
        self, user: User, channel: Channel, name: str, /, **options: Any
    ) -> Interaction:
        resolved = Resolved(self, channel.guild)
        data = command_data(self.offered(user, channel), user, name, options, resolved)
        return await self._interact(Interaction(Kind.COMMAND, user, channel), data)

    async def context_menu(
        self, user: User, channel: Channel, name: str, target: User
    ) -> Interaction:
        resolved = Resolved(self, channel.guild)
        data = context_menu_data(self.offered(user, channel), user, name, target, resolved)
        return await self._interact(Interaction(Kind.COMMAND, user, channel), data)

    async def autocomplete(
        self, user: User, channel: Channel, name: str, focused: str, /, **options: Any
    ) -> list[Json]:
        commands, resolved = self.offered(user, channel), Resolved(self, channel.guild)
        data = command_data(commands, user, name, options, resolved, focused)
        return (await self._interact(Interaction(Kind.AUTOCOMPLETE, user, channel), data)).choices

    async def click(
        self,
        user: User,
        message: Message,
        *,
        label: str | None = None,
        custom_id: str | None = None,
    ) -> Interaction:
        button = _find(user, message, (BUTTON,), label=label, custom_id=custom_id)
        return await self._use(user, message, button, {})

    async def press(self, user: User, message: Message, custom_id: str) -> Interaction:
        """Send any custom_id, on the message or not: a stale or malformed press."""
        shown = (c for c in walk(message.components) if c.get("custom_id") == custom_id)
        button = next(shown, {"id": 0, "type": BUTTON, "custom_id": custom_id})
        return await self._use(user, message, button, {})

    async def select(
        self,
        user: User,
        message: Message,
        *values: str | User | Role | Channel,
        custom_id: str | None = None,
    ) -> Interaction:
        menu = _find(user, message, SELECTS, custom_id=custom_id)
        return await self.choose(user, message, menu, *values)

    async def choose(
        self, user: User, message: Message, menu: Json, *values: str | User | Role | Channel
    ) -> Interaction:
        """Use a menu that the message has, or once had."""
        resolved = Resolved(self, message.channel.guild)
        picked = {"values": pick(menu, values, resolved), "resolved": resolved.json}
        return await self._use(user, message, menu, picked)

    async def submit(self, shown: Interaction, values: Json) -> Interaction:
        """Fill in, by custom_id, the modal that `shown` opened.

        A checkbox takes a bool. A menu or a group takes one pick, or a list of them.
        """
        if shown.modal is None:
            raise Impossible("no modal was shown")
        action = Interaction(Kind.MODAL_SUBMIT, shown.user, shown.channel, shown.source)
        action.owners = shown.owners
        resolved = Resolved(self, shown.channel.guild)
        return await self._interact(action, modal_data(shown.modal, values, resolved))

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

    # Observing

    async def until(self, condition: Callable[[], object], timeout: float = 5) -> None:
        """Wait for something that the bot does after acknowledging."""
        async with asyncio.timeout(timeout):
            while not condition():
                await asyncio.sleep(0.005)

    def offered(self, user: User, channel: Channel) -> list[Json]:
        """The commands that an install brings to this user here, whatever their permissions."""
        local = self.commands.get(channel.guild.id, []) if channel.guild else []
        at_hand = installs_at_hand(user, channel, self.guilds)
        synced = local + self.commands.get(None, [])
        return [each for each in synced if owners_for_command(each, channel, at_hand)]

    # Internals

    def _owners(self, action: Interaction, data: Json) -> dict[str, str]:
        at_hand = installs_at_hand(action.user, action.channel, self.guilds)
        if "custom_id" in data:
            return owners_for_press(action, at_hand)
        (command,) = (c for c in self.offered(action.user, action.channel) if c["id"] == data["id"])
        return owners_for_command(command, action.channel, at_hand)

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
        action.owners = action.owners or self._owners(action, data)
        if channel.deleted or not action.owners:
            raise Impossible(f"the bot is no longer in {channel.name}")
        if channel.guild and action.user in channel.guild.left:
            raise Impossible(f"{action.user.name} has left {channel.guild.name}")
        self.users[action.user.id] = action.user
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


def _find(user: User, message: Message, kinds: Sequence[int], **wanted: str | None) -> Json:
    """The one enabled component that matches, on a message this user can see."""
    if message.deleted or message.only_for not in (None, user):
        raise Impossible(f"{user.name} cannot see that message")
    usable = [c for c in walk(message.components) if c["type"] in kinds and "custom_id" in c]
    found = [c for c in usable if all(v in (None, c.get(key)) for key, v in wanted.items())]
    if len(found) != 1:
        have = [(c.get("label"), c["custom_id"]) for c in usable]
        raise Impossible(f"{len(found)} components match {wanted} among {have}")
    if found[0].get("disabled"):
        raise Impossible(f"{found[0]['custom_id']} is disabled")
    return found[0]
