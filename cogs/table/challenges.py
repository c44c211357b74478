"""Choosing a rival, and **Challenge** on a member's context menu."""

import discord
from discord import ButtonStyle, Interaction, app_commands

from bot.table.challenges import Rival, challenged_self
from cogs.kit import replies
from cogs.kit.base import PubCog, visitor_of
from cogs.kit.presses import UnknownPress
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
    return Rival(user.id, user.display_name)


async def rival_named(interaction: Interaction, user_id: str) -> Rival:
    """From a button, which has room for their id and not for their name."""
    if interaction.guild is None or not (user_id.isascii() and user_id.isdigit()):
        raise UnknownPress
    try:
        return rival_of(interaction, await interaction.guild.fetch_member(int(user_id)))
    except (discord.NotFound, discord.Forbidden) as error:
        if error.code in _NOBODY_THERE:
            raise Refusal(
                msg("That person is not in this server."), code="rival-has-left"
            ) from None
    # Where only its commands are installed, the bot cannot look members up.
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
