"""Hints and Options: private messages that go once play has gone on, so the table stays in view."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from discord import Interaction, InteractionResponseType

from bot.client.undelivered import UNDELIVERED
from bot.recent import Recent
from cogs.kit import replies
from cogs.kit.messenger import TOKEN_LIFE
from cogs.kit.screen import Screen
from rules.table import Table
from storage.table.sitting import Sitting

Outdated = Callable[[Table], bool]


class _Aside(NamedTuple):
    message: int
    delete: Callable[[], Awaitable[None]]
    at: float
    is_outdated: Outdated


class Asides:
    """A person has one at a table. Only its interaction's token can delete it, and not for long."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._by_table = Recent[dict[int, _Aside]](TOKEN_LIFE, now)

    async def say(
        self, interaction: Interaction, sitting: Sitting, answer: Screen | str, until: Outdated
    ) -> None:
        message = await replies.say(interaction, answer)
        # A late answer is a follow-up, and the interaction's own message is then the table.
        if interaction.response.type is InteractionResponseType.channel_message:
            delete = interaction.delete_original_response
        else:
            delete = partial(interaction.followup.delete_message, message)
        await self._keep(interaction, sitting, _Aside(message, delete, self._now(), until))

    async def update(
        self, interaction: Interaction, sitting: Sitting, answer: Screen | str, until: Outdated
    ) -> None:
        """Answer a press on one by changing it."""
        pressed = interaction.message
        if not (pressed and pressed.flags.ephemeral):
            await self.say(interaction, sitting, answer, until)
            return
        await replies.update(interaction, answer)
        aside = _Aside(pressed.id, interaction.delete_original_response, self._now(), until)
        await self._keep(interaction, sitting, aside)

    async def clear_outdated(self, sitting: Sitting) -> None:
        if asides := self._by_table.get((sitting.server, sitting.number)):
            users = [user for user, aside in asides.items() if aside.is_outdated(sitting.table)]
            await asyncio.gather(*(self._delete(asides.pop(user)) for user in users))

    async def _keep(self, interaction: Interaction, sitting: Sitting, aside: _Aside) -> None:
        key, user = (sitting.server, sitting.number), interaction.user.id
        asides = self._by_table.get(key) or {}
        self._by_table.put(key, asides)
        earlier = asides.pop(user, None)
        # Otherwise it says that play has gone on, and is there to be read.
        if not aside.is_outdated(sitting.table):
            asides[user] = aside
        if earlier and earlier.message != aside.message:
            await self._delete(earlier)

    async def _delete(self, aside: _Aside) -> None:
        if self._now() - aside.at <= TOKEN_LIFE:
            with suppress(*UNDELIVERED):
                await aside.delete()
