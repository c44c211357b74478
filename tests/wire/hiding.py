"""Put channels out of sight: by their overwrites, or by archiving a thread."""

from __future__ import annotations

from .builder import Builder
from .model import Channel, Overwrite, Perm, Role, User


class Hiding(Builder):
    def overwrite(
        self, channel: Channel, target: User | Role, *, allow: int = 0, deny: int = 0
    ) -> None:
        """For a member, a role, `guild.everyone` or `bot_user`. Only the last affects the bot."""
        guild = channel.guild
        if target is self.bot_user:
            for each in guild.channels:
                if channel in (each, each.parent):
                    each.bot_permissions = Perm((int(Perm.USUAL) | allow) & ~int(deny))
        else:
            is_member = isinstance(target, User)
            channel.overwrites[target.id] = Overwrite(target.id, is_member, allow, deny)
        seen = channel.json() if channel.bot_can_view else channel.obfuscated()
        self.gateway.dispatch(guild, "CHANNEL_UPDATE", seen)

    def hide(self, channel: Channel, *targets: User | Role) -> None:
        """Deny View Channel to these, or else to everyone but the bot."""
        for target in targets or [channel.guild.everyone]:
            self.overwrite(channel, target, deny=Perm.VIEW_CHANNEL)

    def archive(self, thread: Channel) -> None:
        thread.archived = True
        if not thread.private:
            self.gateway.dispatch(thread.guild, "THREAD_UPDATE", thread.json())
