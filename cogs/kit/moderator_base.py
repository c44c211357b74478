"""What the moderators' cogs share: the check, the `/admin` group and the log channel."""

from collections.abc import Callable, Coroutine
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.action_log import Done, LogCopy
from bot.admin import server_settings
from bot.limits import Busy
from bot.visitor import Visitor
from cogs import locales
from cogs.kit import replies
from cogs.kit.audience import community_locale, is_moderator, might_be_moderator
from cogs.kit.base import PubCog, visitor_of
from cogs.kit.groups import shared_group
from cogs.kit.moderator_wording import describe
from cogs.kit.screen import Item, Screen
from cogs.kit.voice import current, tr
from rules.games.options import Chosen
from rules.refusal import Refusal
from rules.text.messages import Channel, Code, msg

SERVERS_OWN_LANGUAGE = msg("The server's language in Discord")
_ADMIN_ORDER = (
    *("live-board", "settings", "house-rules"),
    *("call-off", "remove", "bar", "unbar", "grant", "take"),
    *("log", "export", "check", "suspects"),
    *("import", "reset", "season", "roles"),
)
"""A command that is not named here comes after these."""


def moderator_of(interaction: Interaction) -> Visitor:
    """A server can show a command to anyone, and a button outlasts its owner's permissions."""
    visitor = visitor_of(interaction)
    if not is_moderator(interaction):
        if might_be_moderator(interaction):
            raise Busy
        raise Refusal(
            msg(
                "That is for moderators: it needs the Manage Server permission, or the "
                "server's `moderator-role`."
            ),
            code="not-a-moderator",
        )
    return visitor


def whose_language(interaction: Interaction, done: Done) -> str | None:
    """For a moderator who has chosen `auto` where Discord has no language to follow."""
    if done.action.details.get("language") != locales.AUTO or community_locale(interaction):
        return None
    return tr(
        "Only a Community server has a language in Discord, so `auto` takes yours: {language}.",
        language=Code(locales.names().get(current().language, current().language)),
    )


class ModeratorCog(PubCog):
    @property
    def admin(self) -> app_commands.Group:
        return shared_group(
            self.bot.tree,
            "admin",
            msg("For moderators."),
            first=_ADMIN_ORDER,
            permissions=discord.Permissions(manage_guild=True),
        )

    def offer(
        self, name: str, words: str, method: Callable[..., Coroutine[Any, Any, None]]
    ) -> None:
        self.admin.add_command(app_commands.Command(name=name, description=words, callback=method))

    async def change_settings(self, interaction: Interaction, typed: Chosen) -> Done:
        """A new language has every open table, pool and board redrawn."""
        moderator = moderator_of(interaction)
        follows = typed.get("language") == locales.AUTO
        locale = (community_locale(interaction) or current().language) if follows else ""
        done = await server_settings.change(self.context, moderator, typed, locale)
        if "language" in done.action.details:
            await self.bot.redraws.ask_for_all(moderator.server)
        return done

    async def confirm(
        self, interaction: Interaction, done: Done, *more: Item | str | None, in_place: bool = False
    ) -> None:
        """Tell the moderator and the log channel. Neither's failure keeps it from the other."""
        answer = replies.update if in_place else replies.say
        try:
            await answer(interaction, Screen(describe(done), *more))
        finally:
            await self.copy_to_log(done, interaction)

    async def copy_to_log(self, done: Done, interaction: Interaction | None = None) -> None:
        """Ahead of the clock, so that the moderator can be told if it fails."""
        channel = done.settings.log_channel
        if not (channel and interaction and interaction.guild_id):
            return
        if not await self.bot.outbox.flush(interaction.guild_id, LogCopy):
            words = tr(
                "That is done, and is in `/admin log`, but it could not be posted in {channel}. "
                "The bot will keep trying, and `/admin check` may say why.",
                channel=Channel(channel),
            )
            await replies.say(interaction, words)
