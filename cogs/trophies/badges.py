"""The badges in `/stats`, and those that older results prove."""

from bot.trophies import badges
from cogs.kit import text
from cogs.kit.badge_wording import titled
from cogs.kit.base import PubCog
from cogs.kit.stats_section import StatsSection
from cogs.kit.voice import tr
from rules.ranking.badges import BADGES
from rules.text.messages import Number
from storage.database import Transaction
from storage.players import Person
from storage.trophies.badges import backlog, rows


class Badges(PubCog, StatsSection):
    place_in_stats = 20

    async def cog_load(self) -> None:
        self.bot.clock.register(backlog.DUE, self._catch_up)

    async def _catch_up(self, server: int, _: int) -> None:
        await badges.catch_up(self.database, server, self.bot.now())

    async def stats_section(self, tx: Transaction, server: int, person: Person) -> str | None:
        held = {badge for _, badge in await rows.held(tx, server, [person.number])}
        return text.lines(
            tr("**Badges** · {held} of {all}", held=Number(len(held)), all=Number(len(BADGES))),
            *(titled(badge) for badge in BADGES if badge in held),
            *(
                "-# " + tr("**{badge}**: {needs}", badge=each.name, needs=each.needs)
                for badge, each in BADGES.items()
                if badge not in held
            ),
        )
