"""How a feature gets a line in the moderators' checklist: its cog inherits `OnTheChecklist`."""

from dataclasses import dataclass, field
from typing import ClassVar

import discord

from bot.client.undelivered import CannotShow, ChannelGone
from bot.visitor import Place
from cogs.kit.posting import place_to_post
from cogs.kit.voice import tr
from rules.text.messages import Channel


@dataclass(frozen=True)
class Line:
    """It is on if it is set to anything, and has no troubles."""

    title: str
    command: str
    """As it is typed, without the slash."""
    purpose: str
    """One short sentence, which is shown while it is off."""
    set_to: list[str] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)

    async def needs_channel(
        self, client: discord.Client, server: int, channel: int
    ) -> Place | None:
        """None, with the trouble noted, if the bot cannot post there."""
        try:
            return await place_to_post(client, server, channel)
        except ChannelGone:
            self.troubles.append(tr("A channel that it used has been deleted."))
        except CannotShow:
            self.troubles.append(tr("The bot cannot post in {channel}.", channel=Channel(channel)))
        return None


class OnTheChecklist:
    place_in_checklist: ClassVar[int] = 100
    """The lowest comes first."""

    async def checklist_line(self, server: int) -> Line:
        """In the current voice."""
        raise NotImplementedError
