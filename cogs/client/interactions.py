"""Every interaction passes here, to be acknowledged, given a voice and told of its errors."""

from contextlib import suppress

from discord import Interaction, InteractionType, app_commands
from discord.ext import commands

from bot import commits, limits
from bot.me import presence
from bot.pubbot import PubBot
from cogs.client.turning_away import lacks_the_bot, turn_away
from cogs.kit import offered, replies
from cogs.kit.audience import Audience, is_move
from cogs.kit.presses import Router
from cogs.kit.pubs import pub_of
from rules.refusal import Refusal
from rules.text.messages import msg
from storage.database import StorageError


class InteractionListener(commands.Cog):
    def __init__(self, bot: PubBot, router: Router) -> None:
        self._router, self._context = router, bot.context
        self._audience, self._onlookers = Audience(bot.database), bot.onlookers
        self._unanswered, self._doormen = limits.Queue(), bot.doormen
        bot.tree.error(self.on_command_failed)
        # The tree calls this in the very task that runs a command or its autocomplete.
        bot.tree.interaction_check = self._before_command  # type: ignore[method-assign]

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if not self._is_offered(interaction):
            await turn_away(interaction)
            return
        if interaction.type is InteractionType.autocomplete:
            return
        if interaction.type is not InteractionType.application_command:
            if not await self._let_in(interaction):
                return
            try:
                await self._router.route(interaction)
                # Afterwards, so that presses keep their order.
                await self._note_visit(interaction)
            except Exception as error:
                await replies.report(interaction, error)
        for onlooker in self._onlookers:
            await onlooker(interaction)

    async def _before_command(self, interaction: Interaction, /) -> bool:
        if not (self._is_offered(interaction) and await self._let_in(interaction)):
            return False
        if interaction.type is InteractionType.application_command:
            await self._note_visit(interaction)
        return True

    async def _let_in(self, interaction: Interaction) -> bool:
        """A busy pub says so before it reads anything, so that a flood costs the others little."""
        server, is_typing = pub_of(interaction), interaction.type is InteractionType.autocomplete
        commits.begin(interaction.id)
        try:
            self._context.writers.check_room(server)
            if is_typing:
                self._unanswered.check_room(server)
            else:
                replies.watch(interaction, self._unanswered.place(server))
            for doorman in self._doormen:
                await doorman(server)
        except (limits.Busy, StorageError) as error:
            self._audience.recall(interaction)
            if not is_typing:
                await replies.report(interaction, error)
            return False
        await self._audience.greet(interaction)
        return True

    def _is_offered(self, interaction: Interaction) -> bool:
        if lacks_the_bot(interaction):
            return False
        if interaction.custom_id is None:
            command = interaction.command
            return command is None or offered.offers_command(interaction, command.qualified_name)
        module = self._router.module_of(interaction)
        return module is None or offered.offers_presses_of(interaction, module)

    async def _note_visit(self, interaction: Interaction) -> None:
        if not is_move(interaction):
            # Whatever the user asked for meets the same fault, and reports it.
            with suppress(StorageError):
                user = interaction.user
                await presence.note_visit(
                    self._context, pub_of(interaction), user.id, user.display_name
                )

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
