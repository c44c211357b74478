"""`/admin season`."""

from discord import ButtonStyle, Interaction

from bot.moderation import moderator_actions
from cogs.kit import replies
from cogs.kit.audience import server_voice
from cogs.kit.presses import on_press
from cogs.kit.screen import Screen, button, rows
from cogs.kit.voice import speaking, tr
from cogs.moderator_base import ModeratorCog, moderator_of
from cogs.moderator_wording import describe
from cogs.records.seasons import announcement
from rules.messages import msg
from storage import seasons, servers
from storage.outbox import Waiting


class Seasons(ModeratorCog):
    async def cog_load(self) -> None:
        self.offer("season", msg("End the season, and announce its champions here."), self.ask)
        self.bot.outbox.register(moderator_actions.SeasonEnded, self._announce)

    async def ask(self, interaction: Interaction) -> None:
        server = moderator_of(interaction).server
        async with self.database.read() as tx:
            number = await seasons.ended(tx, server) + 1
        question = tr(
            "End season {season}? Its champions are announced in this channel, and the "
            "season's leaderboards start afresh. Wallets and all-time figures stay. It "
            "cannot be undone.",
            season=number,
        )
        end = button(
            tr("End season {season}", season=number),
            "admin-season",
            number,
            style=ButtonStyle.danger,
        )
        await replies.say(
            interaction, Screen(question, *rows([end, button(tr("Not yet"), "admin-wait")]))
        )

    @on_press("admin-season")
    async def end_pressed(self, interaction: Interaction, number: int) -> None:
        moderator = moderator_of(interaction)
        done, _ = await moderator_actions.end_season(self.landlord, moderator, number)
        try:
            await replies.update(interaction, describe(done))
            self.messenger.keep_token(interaction)
        finally:
            await self.bot.outbox.flush(moderator.server, moderator_actions.SeasonEnded)
            await self.copy_to_log(done, interaction)

    @on_press("admin-wait")
    async def wait_pressed(self, interaction: Interaction) -> None:
        moderator_of(interaction)
        await replies.update(interaction, tr("Nothing was changed."))

    async def _announce(self, ended: moderator_actions.SeasonEnded, waiting: Waiting) -> None:
        async with self.database.read() as tx:
            season = await seasons.load(tx, waiting.server, ended.season)
            settings = await servers.settings(tx, waiting.server)
        assert season
        with speaking(server_voice(settings)):
            screen = announcement(season)
        await self.messenger.send(waiting.server, ended.channel, screen, nonce=waiting.nonce)
