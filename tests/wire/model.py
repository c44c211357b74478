"""Users, guilds and channels, and their JSON forms."""

from __future__ import annotations

import itertools
import time
from dataclasses import dataclass, field
from enum import IntEnum, IntFlag
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from .messages import Message

Json = dict[str, Any]

TIMESTAMP = "2026-01-01T00:00:00+00:00"
BOT_ID = 900_000_000_000_000_000
TEXT, ANNOUNCEMENTS, ANNOUNCEMENT_THREAD, PUBLIC_THREAD, PRIVATE_THREAD = 0, 5, 10, 11, 12
DM, GROUP_DM = 1, 3
BY_GUILD, BY_USER = "0", "1"  # the two kinds of install
OBFUSCATED = 1 << 17
LOCALES = {
    *("id", "da", "de", "en-GB", "en-US", "es-ES", "es-419", "fr", "hr", "it", "lt", "hu", "nl"),
    *("no", "pl", "pt-BR", "ro", "fi", "sv-SE", "vi", "tr", "cs", "el", "bg", "ru", "uk", "hi"),
    *("th", "zh-CN", "ja", "zh-TW", "ko"),
}
_counter = itertools.count()


def snowflake(days_old: float = 0) -> int:
    return (int((time.time() - days_old * 86400) * 1000) - 1420070400000) << 22 | next(_counter) % (
        1 << 22
    )


class Context(IntEnum):
    GUILD = 0
    BOT_DM = 1
    PRIVATE_CHANNEL = 2


class Perm(IntFlag):
    ADMINISTRATOR = 1 << 3
    MANAGE_CHANNELS = 1 << 4
    MANAGE_GUILD = 1 << 5
    VIEW_CHANNEL = 1 << 10
    SEND_MESSAGES = 1 << 11
    MANAGE_MESSAGES = 1 << 13
    EMBED_LINKS = 1 << 14
    ATTACH_FILES = 1 << 15
    READ_MESSAGE_HISTORY = 1 << 16
    MENTION_EVERYONE = 1 << 17
    USE_EXTERNAL_EMOJIS = 1 << 18
    MANAGE_ROLES = 1 << 28
    MANAGE_THREADS = 1 << 34
    CREATE_PUBLIC_THREADS = 1 << 35
    SEND_MESSAGES_IN_THREADS = 1 << 38
    IN_PRIVATE = EMBED_LINKS | ATTACH_FILES | MENTION_EVERYONE
    USUAL = (
        VIEW_CHANNEL
        | SEND_MESSAGES
        | EMBED_LINKS
        | ATTACH_FILES
        | READ_MESSAGE_HISTORY
        | MENTION_EVERYONE
        | CREATE_PUBLIC_THREADS
        | SEND_MESSAGES_IN_THREADS
    )


class ApiError(Exception):
    """An error answer to the bot."""

    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code


class Impossible(Exception):
    """The test asked for something that a real user could not do."""


@dataclass(eq=False)
class User:
    name: str
    permissions: Perm = Perm.USUAL
    bot: bool = False
    id: int = field(default_factory=snowflake)
    roles: list[Role] = field(default_factory=list)
    locale: str = "en-US"
    has_app: bool = False  # they have installed it for themselves

    @property
    def mention(self) -> str:
        return f"<@{self.id}>"

    def json(self) -> Json:
        return {
            "id": str(self.id),
            "username": self.name,
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def member_json(self) -> Json:
        return {
            "user": self.json(),
            "roles": [str(role.id) for role in self.roles],
            "joined_at": TIMESTAMP,
            "flags": 0,
            "permissions": str(self.permissions.value),
        }


@dataclass(eq=False)
class Role:
    name: str
    permissions: int = 0
    id: int = field(default_factory=snowflake)
    position: int = 1
    managed: bool = False  # it belongs to an app, and nobody can give it

    @property
    def mention(self) -> str:
        return f"<@&{self.id}>"

    def json(self) -> Json:
        return {
            "id": str(self.id),
            "name": self.name,
            "permissions": str(int(self.permissions)),
            "position": self.position,
            "managed": self.managed,
        }


class Overwrite(NamedTuple):
    """What a channel allows and denies to one role or member."""

    target: int
    is_member: bool
    allow: int = 0
    deny: int = 0

    def json(self) -> Json:
        bits = {"allow": f"{self.allow:d}", "deny": f"{self.deny:d}"}
        return {"id": str(self.target), "type": int(self.is_member), **bits}


@dataclass(eq=False)
class Guild:
    name: str
    id: int = field(default_factory=snowflake)
    channels: list[Channel] = field(default_factory=list, repr=False)
    roles: list[Role] = field(default_factory=list, repr=False)
    system_channel: Channel | None = field(default=None, repr=False)
    removed: bool = False  # or never installed
    commands_only: bool = False  # the app was installed without its bot
    locale: str = "en-US"
    community: bool = False  # so is any guild with another locale, as only a Community has one
    requires_2fa: bool = False  # which the bot's owner lacks
    owner: User | None = None
    bot_role: Role = field(
        default_factory=lambda: Role("Bot", position=10, managed=True), repr=False
    )
    left: set[User] = field(default_factory=set, repr=False)

    @property
    def everyone(self) -> Role:
        """The role that gives the bot its usual permissions."""
        return Role("@everyone", Perm.USUAL, self.id, position=0)

    @property
    def features(self) -> list[str]:
        return ["COMMUNITY"] if self.community or self.locale != "en-US" else []

    def bot_may(self, needs: int, channel: Channel | None = None) -> bool:
        held = (channel.bot_permissions if channel else Perm.USUAL) | self.bot_role.permissions
        return Perm.ADMINISTRATOR in held or held & needs == needs

    def roles_of(self, user: User) -> list[Role]:
        own = [self.bot_role] if user.id == BOT_ID else []
        return own + [role for role in user.roles if role in self.roles]

    def permissions_of(self, user: User) -> Perm:
        if user is self.owner:
            return ~Perm(0)
        held = Perm(user.permissions)
        for role in self.roles_of(user):
            held |= role.permissions
        return held

    def member_json(self, user: User) -> Json:
        return user.member_json() | {
            "roles": [str(role.id) for role in self.roles_of(user)],
            "permissions": str(self.permissions_of(user).value),
        }

    def summary(self) -> Json:
        """What fetching the guild gives."""
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.owner.id if self.owner else 1),
            "preferred_locale": self.locale,
            "features": self.features,
            "mfa_level": int(self.requires_2fa),
            "roles": [role.json() for role in (self.everyone, self.bot_role, *self.roles)],
            "system_channel_id": self.system_channel and str(self.system_channel.id),
        }

    def json(self, bot: User) -> Json:
        tops = [c for c in self.channels if not c.parent]
        active = [c for c in self.channels if c.parent and not c.archived]
        return self.summary() | {
            "member_count": 1,
            "members": [self.member_json(bot)],
            "channels": [c.json() if c.bot_can_view else c.obfuscated() for c in tops],
            "threads": [c.json() for c in active if c.parent.bot_can_view and not c.private],
        }


@dataclass(eq=False)
class Channel:
    """A text channel, a thread if it has a parent, or a DM if it has no guild."""

    guild: Guild | None
    name: str
    parent: Channel | None = None
    bot_permissions: Perm = Perm.USUAL
    archived: bool = False
    deleted: bool = False
    id: int = field(default_factory=snowflake)
    messages: dict[int, Message] = field(default_factory=dict, repr=False)
    announcement: bool = False
    private: bool = False  # a private thread that the bot is not in
    out_of_reach: bool = False  # closed to the bot, whatever its permissions say
    overwrites: dict[int, Overwrite] = field(default_factory=dict)  # all but the bot's own
    people: tuple[User, ...] = ()  # in a DM, where one alone is talking to the bot

    @property
    def context(self) -> Context:
        if self.guild:
            return Context.GUILD
        return Context.BOT_DM if len(self.people) == 1 else Context.PRIVATE_CHANNEL

    @property
    def bot_can_view(self) -> bool:
        return self.guild.bot_may(Perm.VIEW_CHANNEL, self)

    def is_hidden_from(self, user: User) -> bool:
        """By its overwrites, or its parent's. Anybody may be in a private thread."""
        if self.guild is None:
            return user not in self.people
        guild, overwrites = self.guild, (self.parent or self).overwrites
        if not overwrites or Perm.ADMINISTRATOR in guild.permissions_of(user):
            return False
        hidden = False
        for targets in ([guild.id], [role.id for role in guild.roles_of(user)], [user.id]):
            theirs = [overwrites[target] for target in targets if target in overwrites]
            if any(each.allow & Perm.VIEW_CHANNEL for each in theirs):
                hidden = False
            elif any(each.deny & Perm.VIEW_CHANNEL for each in theirs):
                hidden = True
        return hidden

    @property
    def reachable(self) -> bool:
        """Whether the bot's own token works here. An interaction's token does regardless."""
        if self.context is Context.PRIVATE_CHANNEL:
            return False
        if self.out_of_reach or (self.guild and self.guild.commands_only):
            return False
        return Perm.VIEW_CHANNEL in self.bot_permissions

    @property
    def app_permissions(self) -> Perm:
        if self.context is Context.PRIVATE_CHANNEL:
            return Perm.IN_PRIVATE
        if self.guild is None or self.guild.removed:
            return Perm.IN_PRIVATE | Perm.USE_EXTERNAL_EMOJIS
        return self.bot_permissions | self.guild.bot_role.permissions

    @property
    def thread_type(self) -> int:
        """The type of this channel's public threads."""
        return ANNOUNCEMENT_THREAD if self.announcement else PUBLIC_THREAD

    def history(self, viewer: User | None = None) -> list[Message]:
        """Public messages, plus the viewer's own ephemeral ones, oldest first."""
        return [m for m in self.messages.values() if m.only_for in (None, viewer)]

    def json(self, viewer: User | None = None) -> Json:
        if self.guild is None:
            others = [each for each in self.people if each is not viewer] or self.people
            dm = {"id": str(self.id), "type": DM, "recipients": [each.json() for each in others]}
            if len(self.people) <= 2:
                return dm
            owner = str(self.people[0].id)
            return dm | {"type": GROUP_DM, "name": None, "icon": None, "owner_id": owner}
        data: Json = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        if self.parent is None:
            overwrites = [each.json() for each in (*self.overwrites.values(), *self._the_bots())]
            kind = ANNOUNCEMENTS if self.announcement else TEXT
            return data | {"type": kind, "position": 0, "permission_overwrites": overwrites}
        return data | {
            "type": PRIVATE_THREAD if self.private else self.parent.thread_type,
            "parent_id": str(self.parent.id),
            "owner_id": "1",
            "message_count": 0,
            "member_count": 0,
            "thread_metadata": {
                "archived": self.archived,
                "auto_archive_duration": 1440,
                "archive_timestamp": TIMESTAMP,
            },
        }

    def obfuscated(self) -> Json:
        """What the gateway says of a channel that the bot cannot view."""
        nobody = Overwrite(self.guild.id, False, deny=Perm.VIEW_CHANNEL)
        return self.json() | {
            "name": "___hidden___",
            "flags": OBFUSCATED,
            "permission_overwrites": [nobody.json()],
        }

    def _the_bots(self) -> list[Overwrite]:
        """The overwrite, if one is needed, that leaves the bot with `bot_permissions`."""
        everyone = self.overwrites.get(self.guild.id, Overwrite(self.guild.id, False))
        usual, wanted = int(Perm.USUAL) & ~int(everyone.deny), int(self.bot_permissions)
        own = Overwrite(BOT_ID, True, wanted & ~usual, usual & ~wanted)
        return [own] if own.allow or own.deny else []
