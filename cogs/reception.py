"""Every interaction passes here: it is acknowledged in time, and its errors are answered."""

from discord import Interaction, InteractionType, app_commands
from discord.ext import commands

from cogs.kit import replies
from cogs.kit.presses import Router
from rules.refusal import Refusal


class Reception(commands.Cog):
    def __init__(self, bot: commands.AutoShardedBot, router: Router) -> None:
        self._router = router
        bot.tree.error(self.on_command_failed)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is InteractionType.autocomplete:
            return
        replies.watch(interaction)
        if interaction.type is not InteractionType.application_command:
            try:
                await self._router.route(interaction)
            except Exception as error:
                await replies.report(interaction, error)

    async def on_command_failed(
        self, interaction: Interaction, error: app_commands.AppCommandError
    ) -> None:
        cause: Exception = error
        if isinstance(error, app_commands.CommandInvokeError):
            cause = error.original
        elif isinstance(error, app_commands.CommandNotFound | app_commands.TransformerError):
            cause = Refusal("That command or option is not one that this bot knows.")
        await replies.report(interaction, cause)
