"""1.0's names for drawing tables. `bot.redraws` now does the work."""

from bot.client import PubBot
from bot.redraws import Redraws
from bot.tables.timers import Display
from bot.undelivered import CannotShow, ChannelGone
from storage import owed_time, tables
from storage.database import NO_SERVER, Database
from storage.live_messages import Shown

__all__ = ["CannotShow", "ChannelGone", "Display", "ShownLog"]


class ShownLog:
    def __init__(self, database: Database, redraws: Redraws | None = None) -> None:
        self._database, self._redraws = database, redraws
        self._unsaved: list[Shown] = []

    def add(self, shown: Shown) -> None:
        if self._redraws:
            self._redraws.note_shown(tables.KIND, shown)
        else:
            self._unsaved.append(shown)

    async def save(self) -> None:
        if self._unsaved:
            async with self._database.write(NO_SERVER) as tx:
                batch, self._unsaved = self._unsaved, []
                await owed_time.note_shown(tx, batch)
        if self._redraws:
            await self._redraws.save()


def shown_log_of(bot: PubBot) -> ShownLog:
    return ShownLog(bot.database, bot.redraws)
