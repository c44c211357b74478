"""Posts who led the daily box, once its day has ended."""

from collections.abc import Sequence
from contextlib import suppress

from bot.client.undelivered import ChannelGone
from cogs.daily import screens
from cogs.kit.audience import server_voice
from cogs.kit.base import PubCog
from cogs.kit.messenger import KeptOut
from cogs.kit.voice import speaking
from rules.pubs import is_chat
from storage import servers
from storage.daily import recaps
from storage.daily.recaps import DailyBoxClosed
from storage.daily.venues import Venue
from storage.due.outbox import Waiting

_MOST_CHANNELS = 8
"""Each refused request counts towards a ban."""


class DailyRecap(PubCog):
    async def cog_load(self) -> None:
        self.bot.outbox.register(DailyBoxClosed, self._post)

    async def _post(self, act: DailyBoxClosed, waiting: Waiting) -> None:
        server = waiting.server
        if is_chat(server):  # where the bot speaks only to answer a press
            return
        async with self.database.read() as tx:
            settings = await servers.settings(tx, server)
            recap = await recaps.of(tx, server, act.box) if settings.daily_recap else None
        if recap is None:
            return
        with speaking(server_voice(settings)):
            screen = screens.recap(recap)
        for channel in _to_try(act.venues, settings.channels):
            # After any other failure the post may have landed, so no other channel is tried.
            with suppress(ChannelGone, KeptOut):
                await self.messenger.send(server, channel, screen, nonce=waiting.nonce)
                return
        raise ChannelGone("No channel takes the recap.")


def _to_try(venues: Sequence[Venue], allowed: Sequence[int]) -> list[int]:
    """Only where the button for the new box would work."""
    played_in = [venue.channel for venue in venues if not allowed or {*venue} & {*allowed}]
    return [*dict.fromkeys([*played_in, *allowed])][:_MOST_CHANNELS]
