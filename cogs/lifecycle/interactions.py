"""Every interaction passes here, to be acknowledged, given a voice and told of its errors."""

from discord import Interaction, InteractionType, app_commands
from discord.ext import commands

from bot.client import PubBot
from cogs.kit import replies
from cogs.kit.audience import Audience
from cogs.kit.presses import Router
from rules.messages import msg
from rules.refusal import Refusal


class InteractionListener(commands.Cog):
    def __init__(self, bot: PubBot, router: Router) -> None:
        self._router = router
        self._audience = Audience(bot.database)
        bot.tree.error(self.on_command_failed)
        # The tree calls this in the very task that runs a command or its autocomplete.
        bot.tree.interaction_check = self._audience.greet  # type: ignore[method-assign]

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is InteractionType.autocomplete:
            return
        replies.watch(interaction)
        if interaction.type is not InteractionType.application_command:
            try:
                await self._audience.greet(interaction)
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
            cause = Refusal(
                msg("That command or option is not one that this bot knows."),
                code="unknown-command",
            )
        await replies.report(interaction, cause)
