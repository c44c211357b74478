"""Users, guilds and channels, and their JSON forms."""

from __future__ import annotations

import itertools
import time
from dataclasses import dataclass, field
from enum import IntFlag
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .messages import Message

Json = dict[str, Any]

TIMESTAMP = "2026-01-01T00:00:00+00:00"
BOT_ID = 900_000_000_000_000_000
TEXT, ANNOUNCEMENTS, ANNOUNCEMENT_THREAD, PUBLIC_THREAD, PRIVATE_THREAD = 0, 5, 10, 11, 12
_counter = itertools.count()


def snowflake(days_old: float = 0) -> int:
    return (int((time.time() - days_old * 86400) * 1000) - 1420070400000) << 22 | next(_counter) % (
        1 << 22
    )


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
    CREATE_PUBLIC_THREADS = 1 << 35
    SEND_MESSAGES_IN_THREADS = 1 << 38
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

    @property
    def mention(self) -> str:
        return f"<@&{self.id}>"

    def json(self) -> Json:
        return {"id": str(self.id), "name": self.name, "permissions": str(int(self.permissions))}


@dataclass(eq=False)
class Guild:
    name: str
    id: int = field(default_factory=snowflake)
    channels: list[Channel] = field(default_factory=list, repr=False)
    roles: list[Role] = field(default_factory=list, repr=False)
    system_channel: Channel | None = field(default=None, repr=False)
    removed: bool = False
    commands_only: bool = False  # the app was installed without its bot

    @property
    def everyone(self) -> Role:
        """The role that gives the bot its permissions."""
        return Role("@everyone", Perm.USUAL, self.id)

    def json(self, bot: User) -> Json:
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": "1",
            "member_count": 1,
            "members": [bot.member_json()],
            "roles": [role.json() for role in (self.everyone, *self.roles)],
            "system_channel_id": self.system_channel and str(self.system_channel.id),
            "channels": [c.json() for c in self.channels if not c.parent],
            "threads": [
                c.json() for c in self.channels if c.parent and not (c.archived or c.private)
            ],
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

    @property
    def reachable(self) -> bool:
        """Whether the bot's own token works here. An interaction's token does regardless."""
        if self.out_of_reach or (self.guild and self.guild.commands_only):
            return False
        return Perm.VIEW_CHANNEL in self.bot_permissions

    @property
    def thread_type(self) -> int:
        """The type of this channel's public threads."""
        return ANNOUNCEMENT_THREAD if self.announcement else PUBLIC_THREAD

    def history(self, viewer: User | None = None) -> list[Message]:
        """Public messages, plus the viewer's own ephemeral ones, oldest first."""
        return [m for m in self.messages.values() if m.only_for in (None, viewer)]

    def json(self) -> Json:
        if self.guild is None:
            return {"id": str(self.id), "type": 1, "recipients": []}
        data: Json = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        if self.parent is None:
            allow, deny = self.bot_permissions & ~Perm.USUAL, Perm.USUAL & ~self.bot_permissions
            overwrite = {"id": str(BOT_ID), "type": 1, "allow": f"{allow:d}", "deny": f"{deny:d}"}
            overwrites = [overwrite] if allow or deny else []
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
