"""Keeps each cup's one public message up to date."""

from bot.cups.kind import no_such_cup
from cogs.cups.screens import public_screen
from cogs.kit.audience import server_voice
from cogs.kit.painting import LivePainter
from cogs.kit.screen import Screen
from cogs.kit.voice import speaking
from rules.cups import Phase
from storage.cups import rows
from storage.cups.rows import StoredCup


class CupPainter(LivePainter[StoredCup]):
    kind = rows.KIND

    def gap(self, item: StoredCup) -> float:
        """A crowd can join at once. After the draw, the clock gathers the changes."""
        return self.messenger.crowd_gap if item.cup.phase is Phase.ENTRIES else 0

    async def load(self, server: int, number: int) -> StoredCup:
        async with self._bot.database.read() as tx:
            stored = await rows.load(tx, server, number)
        if stored is None:
            raise no_such_cup()
        return stored

    def screen(self, item: StoredCup, pictures: bool) -> Screen:
        with speaking(server_voice(item.settings)):
            return public_screen(item, pictured=pictures)
