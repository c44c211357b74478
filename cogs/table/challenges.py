"""Choosing a rival, and **Challenge** on a member's context menu."""

import discord
from discord import ButtonStyle, Interaction, app_commands

from bot.table.challenges import Rival, challenged_self
from cogs.kit import replies
from cogs.kit.base import PubCog, visitor_of
from cogs.kit.presses import UnknownPress
from cogs.kit.pubs import is_own_dm
from cogs.kit.screen import Screen, button, rows
from cogs.kit.voice import tr, translate
from rules.games import GAMES
from rules.refusal import Refusal
from rules.text.messages import User, msg

_NOBODY_THERE = (10007, 10013)  # an unknown member, and an unknown user


def rival_of(interaction: Interaction, user: discord.User | discord.Member) -> Rival:
    if user.bot:
        raise Refusal(
            msg(
                "A bot cannot be challenged. Open a table with `/play`, and press **Add computer**."
            ),
            code="challenged-bot",
        )
    if user.id == interaction.user.id:
        raise challenged_self()
    if _is_outside_the_chat(interaction, user.id):
        raise Refusal(
            msg("That person is not in this chat. Challenge them in a DM with them."),
            code="rival-not-in-chat",
        )
    return Rival(user.id, user.display_name)


def _is_outside_the_chat(interaction: Interaction, user_id: int) -> bool:
    """Discord does not promise to say who is in a chat. If it does not, anybody may be."""
    if is_own_dm(interaction):
        return True
    channel = interaction.channel
    if not isinstance(channel, discord.DMChannel | discord.GroupChannel):
        return False
    others = {each.id for each in channel.recipients if not each.bot} - {interaction.user.id}
    return bool(others) and user_id not in others


async def rival_named(interaction: Interaction, user_id: str) -> Rival:
    """From a button, which has room for their id and not for their name."""
    if not (user_id.isascii() and user_id.isdigit()):
        raise UnknownPress
    try:
        if interaction.guild:
            return rival_of(interaction, await interaction.guild.fetch_member(int(user_id)))
    except (discord.NotFound, discord.Forbidden) as error:
        if error.code in _NOBODY_THERE:
            raise Refusal(
                msg("That person is not in this server."), code="rival-has-left"
            ) from None
    # In a chat, or where only its commands are installed, the bot cannot look members up.
    return rival_of(interaction, await interaction.client.fetch_user(int(user_id)))


class Challenges(PubCog):
    async def cog_load(self) -> None:
        self.bot.tree.add_command(
            app_commands.ContextMenu(name="Challenge", callback=self._offer_games)
        )

    async def _offer_games(self, interaction: Interaction, user: discord.User) -> None:
        visitor_of(interaction)
        rival = rival_of(interaction, user)
        games = [
            button(
                translate(game.title),
                "challenge",
                game.name,
                rival.user_id,
                style=ButtonStyle.primary,
            )
            for game in GAMES.values()
        ]
        question = tr("Which game will you challenge {rival} to?", rival=User(rival.user_id))
        more = tr("For an ante or other rules, use `/play` with `against`.")
        await replies.say(interaction, Screen(question, *rows(games, each=2), f"-# {more}"))
