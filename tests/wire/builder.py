"""Make users, guilds, channels and roles, and change them as moderators would."""

from __future__ import annotations

from .fake_discord import FakeDiscord
from .messages import Message
from .model import BY_USER, Channel, Guild, Impossible, Perm, Role, User, snowflake


class Builder(FakeDiscord):
    def user(
        self, name: str, extra: int = 0, *, days_old: float = 1500, locale: str = "en-US"
    ) -> User:
        """A member of every guild, with the usual permissions plus `extra`."""
        user = User(name, Perm.USUAL | extra, id=snowflake(days_old), locale=locale)
        self.users[user.id] = user
        return user

    def allow_user_install(self) -> None:
        """Tick User Install in the application's settings."""
        install = {"scopes": ["applications.commands"], "permissions": "0"}
        self.application["integration_types_config"][BY_USER] = {"oauth2_install_params": install}

    def install(self, user: User) -> User:
        """They add the app to their own account."""
        if BY_USER not in self.application["integration_types_config"]:
            raise Impossible("the application does not allow user install")
        user.has_app = True
        return user

    def guild(
        self,
        name: str = "guild",
        *,
        shard: int | None = None,
        system_channel: bool = False,
        commands_only: bool = False,
        has_app: bool = True,
        owner: User | None = None,
        locale: str = "en-US",
    ) -> Guild:
        """`shard` picks an id that falls on that one of `recommended_shards`."""
        guild = Guild(name, snowflake(), commands_only=commands_only, owner=owner, locale=locale)
        while shard is not None and (guild.id >> 22) % self.recommended_shards != shard:
            guild.id += 1 << 22
        if system_channel:
            channel = guild.system_channel = Channel(guild, "general")
            guild.channels.append(channel)
            self.channels[channel.id] = channel
        guild.removed = not has_app
        if has_app:
            self.guilds.append(guild)
            self.gateway.dispatch(guild, "GUILD_CREATE", guild.json(self.bot_user))
        return guild

    def channel(
        self,
        name: str = "games",
        guild: Guild | None = None,
        *,
        parent: Channel | None = None,
        private: bool = False,
        announcement: bool = False,
    ) -> Channel:
        """A text channel (in the first guild unless told), or a thread of `parent`.

        A `private` thread is one that the bot is not in. It gets a parent if it has none.
        """
        if private and parent is None:
            parent = self.channel(guild=guild)
        home = parent.guild if parent else guild or next(iter(self.guilds), None) or self.guild()
        channel = Channel(home, name, parent, announcement=announcement)
        channel.private = channel.out_of_reach = private
        return self.add_channel(channel)

    def dm(self, user: User, *friends: User, id: int | None = None) -> Channel:
        """A DM with the bot, a DM with one friend, or a group DM with several."""
        people = (user, *friends)
        channel = Channel(
            None, ", ".join(each.name for each in people), id=id or snowflake(), people=people
        )
        self.channels[channel.id] = channel
        return channel

    def role(
        self, name: str, guild: Guild | None = None, *, permissions: int = 0, position: int = 1
    ) -> Role:
        """A role (in the first guild unless told). Give it with `user.roles.append(role)`."""
        role = Role(name, permissions, position=position)
        return self._guild_routes.add_role(guild or self.guilds[0], role)

    # Changing

    def edit_role(
        self, role: Role, *, permissions: int | None = None, position: int | None = None
    ) -> None:
        """Change any role, `guild.bot_role` included, and tell the bot."""
        role.permissions = role.permissions if permissions is None else permissions
        role.position = role.position if position is None else position
        guild = self._guild_of(role)
        event = {"guild_id": str(guild.id), "role": role.json()}
        self.gateway.dispatch(guild, "GUILD_ROLE_UPDATE", event)

    def delete_role(self, role: Role) -> None:
        self._guild_routes.remove_role(self._guild_of(role), role)

    def _guild_of(self, role: Role) -> Guild:
        return next(guild for guild in self.guilds if role in (guild.bot_role, *guild.roles))

    def leave(self, user: User, guild: Guild) -> None:
        """The bot is not told, as it lacks the members intent."""
        guild.left.add(user)
        user.roles[:] = [role for role in user.roles if role not in guild.roles]

    def rejoin(self, user: User, guild: Guild) -> None:
        guild.left.remove(user)

    def rename(self, user: User, name: str) -> None:
        """The bot is not told. It sees the name when it next meets or fetches the user."""
        user.name = name

    def delete_message(self, message: Message) -> None:
        """A moderator deletes it. Only a bot with the guild-messages intent is told."""
        channel = message.channel
        del channel.messages[message.id]
        if channel.guild is None:
            return
        ids = {"id": message.id, "channel_id": channel.id, "guild_id": channel.guild.id}
        event = {key: str(value) for key, value in ids.items()}
        self.gateway.dispatch(channel.guild, "MESSAGE_DELETE", event)

    def remove_guild(self, guild: Guild) -> None:
        """The bot is kicked."""
        guild.removed = True
        self.guilds.remove(guild)
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})

    def age_tokens(self, seconds: float) -> None:
        """Make all interactions so far older. The bot's own clock does not move."""
        for action in self.interactions.values():
            action.sent_at -= seconds

    def age_nonces(self, seconds: float) -> None:
        """Make all nonces so far older. The bot's own clock does not move."""
        self._nonces.age(seconds)

    def age_messages(self, seconds: float) -> None:
        """Make all messages so far older. Their ids and the bot's own clock do not change."""
        for channel in self.channels.values():
            for message in channel.messages.values():
                message.sent_at -= seconds
