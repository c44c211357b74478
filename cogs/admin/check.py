"""`/admin check`: what the bot may not do, and what that breaks."""

from collections.abc import Mapping

import discord
from discord import Interaction

from bot.client.invite import NEEDED
from bot.roles import role_checks
from cogs.kit import replies, text
from cogs.kit.moderator_base import ModeratorCog, moderator_of
from cogs.kit.voice import tr, translate
from rules.text.messages import msg, msg_in
from storage import roles, servers

FOR_THE_LOG = dict.fromkeys(
    ("view_channel", "send_messages"), msg("actions cannot be posted there")
)

# Where nobody can write outside a thread, and where there are no threads.
NOT_IN_THREADS = ("send_messages", "create_public_threads")
NOT_IN_VOICE = ("send_messages_in_threads", "create_public_threads")
_PERMISSIONS = {
    "view_channel": msg_in("a permission, as Discord names it", "View Channel"),
    "send_messages": msg_in("a permission, as Discord names it", "Send Messages"),
    "send_messages_in_threads": msg_in(
        "a permission, as Discord names it", "Send Messages in Threads"
    ),
    "create_public_threads": msg_in("a permission, as Discord names it", "Create Public Threads"),
    "attach_files": msg_in("a permission, as Discord names it", "Attach Files"),
}


class Check(ModeratorCog):
    async def cog_load(self) -> None:
        self.offer("check", msg("Name any permission that the bot lacks."), self.check)

    async def check(self, interaction: Interaction) -> None:
        place, guild = moderator_of(interaction).place, interaction.guild
        async with self.database.read() as tx:
            settings = await servers.settings(tx, place.server)
            handed_out = await roles.handed_out(tx, place.server)
        needs = _needs_of(interaction.channel)
        found = _missing(f"<#{place.channel}>", interaction.app_permissions, needs)
        for channel in settings.channels:
            if channel != place.channel:
                found += _look_at(guild, channel, tr("allowed for play"), None)
        if settings.log_channel:
            found += _look_at(guild, settings.log_channel, tr("the log channel"), FOR_THE_LOG)
        found += self._look_at_roles(place.server, handed_out)
        for page in text.pages(found):
            await replies.say(interaction, page)

    def _look_at_roles(self, server: int, handed_out: list[int]) -> list[str]:
        guild = self.bot.get_guild(server)
        present = [role for role in handed_out if guild and guild.get_role(role)]
        troubles = filter(None, (self.bot.roles.advice(server, role) for role in present))
        found = [f"❌ {translate(trouble)}" for trouble in dict.fromkeys(troubles)]
        if guild and present and (blind_spot := role_checks.blind_spot(guild, present)):
            found.append(f"⚠️ {translate(blind_spot)}")
        return found


def _look_at(
    guild: discord.Guild | None, channel_id: int, use: str, needs: Mapping[str, str] | None
) -> list[str]:
    title = f"<#{channel_id}> ({use})"
    channel = guild.get_channel(channel_id) if guild else None
    if channel is None:
        return [
            tr(
                "❌ {channel} is gone, or hidden from the bot. `/admin settings` can replace it.",
                channel=title,
            )
        ]
    return _missing(title, channel.permissions_for(channel.guild.me), needs or _needs_of(channel))


def _needs_of(channel: object) -> Mapping[str, str]:
    spared: tuple[str, ...] = ()
    if isinstance(channel, discord.Thread | discord.ForumChannel):
        spared = NOT_IN_THREADS
    elif isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        spared = NOT_IN_VOICE
    return {flag: breaks for flag, breaks in NEEDED.items() if flag not in spared}


def _permission(flag: str) -> str:
    return _PERMISSIONS.get(flag) or flag.replace("_", " ").title()


def _missing(title: str, has: discord.Permissions, needs: Mapping[str, str]) -> list[str]:
    lacks = [
        "- " + tr("**{permission}**: {breaks}.", permission=_permission(flag), breaks=breaks)
        for flag, breaks in needs.items()
        if not getattr(has, flag)
    ]
    return [
        text.lines(tr("❌ {channel} lacks:", channel=title), *lacks)
        if lacks
        else tr("✅ {channel} has all it needs.", channel=title)
    ]
