"""`/admin season`."""

from discord import ButtonStyle, Interaction

from bot.moderation import moderator_actions
from cogs.kit import replies
from cogs.kit.presses import on_press
from cogs.kit.screen import Screen, button, rows
from cogs.moderator_base import ModeratorCog, moderator_of
from cogs.moderator_wording import describe
from cogs.records.seasons import announcement
from storage import seasons


class Seasons(ModeratorCog):
    async def cog_load(self) -> None:
        self.offer("season", "End the season, and announce its champions here.", self.ask)

    async def ask(self, interaction: Interaction) -> None:
        server = moderator_of(interaction).server
        async with self.database.read() as tx:
            number = await seasons.ended(tx, server) + 1
        question = (
            f"End season {number}? Its champions are announced in this channel, and the season's "
            "leaderboards start afresh. Wallets and all-time figures stay. It cannot be undone."
        )
        end = button(f"End season {number}", "admin-season", number, style=ButtonStyle.danger)
        await replies.say(
            interaction, Screen(question, *rows([end, button("Not yet", "admin-wait")]))
        )

    @on_press("admin-season")
    async def end_pressed(self, interaction: Interaction, number: int) -> None:
        moderator = moderator_of(interaction)
        done, season = await moderator_actions.end_season(self.landlord, moderator, number)
        try:
            await replies.update(interaction, describe(done))
            await replies.say(interaction, announcement(season), private=False)
        except replies.UNDELIVERED:
            # The season has ended, so pressing again would announce nothing.
            channel = self.bot.get_partial_messageable(moderator.place.channel)
            await channel.send(**announcement(season).to_send())
        finally:
            await self.copy_to_log(done, interaction)

    @on_press("admin-wait")
    async def wait_pressed(self, interaction: Interaction) -> None:
        moderator_of(interaction)
        await replies.update(interaction, "Nothing was changed.")
