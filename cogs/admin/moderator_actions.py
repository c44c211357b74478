"""Calling off, removing, barring, granting and taking."""

from typing import cast

import discord
from discord import Interaction, app_commands

from bot.action_log import LONGEST_REASON, Done
from bot.admin import moderator_actions
from bot.admin.moderator_actions import Member, Which
from bot.pubbot import PubBot
from cogs.admin import barring
from cogs.admin.settings import MOST_SUGGESTIONS
from cogs.kit.audience import is_moderator
from cogs.kit.escaping import clip
from cogs.kit.moderator_base import ModeratorCog, moderator_of
from cogs.kit.topics import Topic
from cogs.kit.voice import tr
from cogs.table.base import TableCog
from rules.refusal import Refusal
from rules.text.messages import msg
from rules.tokens import MOST_AT_ONCE
from storage.table import tables
from storage.table.sitting import Sitting

Reason = app_commands.Range[str, 1, LONGEST_REASON]
Amount = app_commands.Range[int, 1, MOST_AT_ONCE]
# Unlike a TextChannel, it need not be in the cache, as an archived thread is not.
AnyChannel = app_commands.AppCommandChannel | app_commands.AppCommandThread

WHY = msg("Why, for the log.")
WHICH_TABLE = {
    "game": msg("The number at the foot of the table."),
    "channel": msg("The table's channel, if not this one."),
}
TRANSFER = {
    "player": msg("Whose wallet."),
    "amount": msg("How many."),
    "reason": msg("The player can see this."),
}


async def _suggest_games(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    guild = interaction.guild
    if guild is None or not is_moderator(interaction):
        return []
    async with cast("PubBot", interaction.client).database.read() as tx:
        channels = await tables.open_channels(tx, guild.id)
    choices = []
    for number in sorted(n for n in channels if str(typed) in str(n))[:MOST_SUGGESTIONS]:
        channel = guild.get_channel_or_thread(channels[number])
        member = cast("discord.Member", interaction.user)
        visible = channel and channel.permissions_for(member).view_channel
        if channel and visible and not _is_private(channel):
            name = tr("Game {game} in #{channel}", game=number, channel=channel.name)
        else:
            name = tr("Game {game}", game=number)
        choices.append(app_commands.Choice(name=clip(name, 100), value=number))
    return choices


def _is_private(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


class ModeratorActions(ModeratorCog, TableCog):
    topic = Topic(
        "moderating",
        msg("For moderators"),
        msg("Only moderators can use these."),
        ("admin", "night schedule", "night cancel", "shop add", "shop remove"),
        for_moderators=True,
        place=90,
    )

    async def cog_load(self) -> None:
        self.offer("call-off", msg("Close a table, and give every stake back."), self.call_off)
        self.offer(
            "remove", msg("Take a player off a table. In a game, they forfeit."), self.remove
        )
        self.offer("bar", msg("Keep somebody from games and tokens."), self.bar)
        self.offer("unbar", msg("Let somebody play again."), self.unbar)
        self.offer("grant", msg("Give a player tokens from the house."), self.grant)
        self.offer("take", msg("Return tokens from a wallet to the house."), self.take)

    @app_commands.describe(**WHICH_TABLE, reason=WHY)
    @app_commands.autocomplete(game=_suggest_games)
    async def call_off(
        self,
        interaction: Interaction,
        game: int | None = None,
        channel: AnyChannel | None = None,
        reason: Reason = "",
    ) -> None:
        moderator, which = moderator_of(interaction), Which(game, channel.id if channel else None)
        is_owner = interaction.guild is not None and interaction.guild.owner_id == moderator.user_id
        closed = await moderator_actions.call_off(
            self.context, moderator, which, reason, is_owner=is_owner
        )
        await self._show(interaction, *closed)

    @app_commands.describe(player=msg("Who is to go."), **WHICH_TABLE, reason=WHY)
    @app_commands.autocomplete(game=_suggest_games)
    async def remove(
        self,
        interaction: Interaction,
        player: discord.User,
        game: int | None = None,
        channel: AnyChannel | None = None,
        reason: Reason = "",
    ) -> None:
        moderator, which = moderator_of(interaction), Which(game, channel.id if channel else None)
        removal = await moderator_actions.remove(
            self.context, moderator, _member(player), which, reason
        )
        await self._show(interaction, *removal)

    @app_commands.describe(player=msg("Who is barred."), reason=WHY)
    async def bar(
        self, interaction: Interaction, player: discord.User, reason: Reason = ""
    ) -> None:
        moderator = moderator_of(interaction)
        # Read first, as the clock takes them out of their cups as soon as they are barred.
        async with self.database.read() as tx:
            effects = await barring.effects(tx, moderator.server, player.id)
        done = await moderator_actions.set_barred(
            self.context, moderator, _member(player), barred=True, reason=reason
        )
        await self.confirm(interaction, done, effects)

    @app_commands.describe(player=msg("Who may play again."), reason=WHY)
    async def unbar(
        self, interaction: Interaction, player: discord.User, reason: Reason = ""
    ) -> None:
        done = await moderator_actions.set_barred(
            self.context, moderator_of(interaction), _member(player), barred=False, reason=reason
        )
        await self.confirm(interaction, done)

    @app_commands.describe(**TRANSFER)
    async def grant(
        self, interaction: Interaction, player: discord.User, amount: Amount, reason: Reason
    ) -> None:
        moderator = moderator_of(interaction)
        done = await moderator_actions.grant(
            self.context, moderator, _member(player), amount, reason
        )
        await self.confirm(interaction, done)

    @app_commands.describe(**TRANSFER)
    async def take(
        self, interaction: Interaction, player: discord.User, amount: Amount, reason: Reason
    ) -> None:
        moderator = moderator_of(interaction)
        done = await moderator_actions.take(
            self.context, moderator, _member(player), amount, reason
        )
        await self.confirm(interaction, done)

    async def _show(self, interaction: Interaction, done: Done, sitting: Sitting | None) -> None:
        try:
            await self.confirm(interaction, done)
        finally:
            if sitting:
                await self.painter.refresh(sitting)


def _member(user: discord.User) -> Member:
    if user.bot:
        raise Refusal(
            msg("That is a bot, and bots have no seats or wallets."), code="member-is-a-bot"
        )
    return Member(user.id, user.display_name)
