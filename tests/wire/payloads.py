"""What Discord sends the bot when a user acts."""

import mimetypes

from .fake_discord import FakeDiscord
from .limits import MAX_FILE_BYTES
from .messages import File, Interaction
from .model import BOT_ID, LOCALES, Channel, Guild, Impossible, Json, Role, User


class Resolved:
    """The users, roles, channels and files that one interaction names by id."""

    def __init__(self, discord: FakeDiscord, guild: Guild | None) -> None:
        self._discord, self.guild = discord, guild
        self.json: Json = {}

    def find(self, wanted: int) -> User | Role | Channel | None:
        places = [*self.guild.roles, *self.guild.channels] if self.guild else []
        return self._discord.users.get(wanted) or next((p for p in places if p.id == wanted), None)

    def add(self, value: User | Role | Channel | File, field: Json) -> str:
        """Take the value of an option or a menu, and return its id."""
        key = str(value.id)
        if isinstance(value, User):
            self._discord.users[value.id] = value
            self.json.setdefault("users", {})[key] = value.json()
            if self.guild and value not in self.guild.left:
                self.json.setdefault("members", {})[key] = self.guild.member_json(value)
        elif isinstance(value, Role):
            self.json.setdefault("roles", {})[key] = value.json()
        elif isinstance(value, Channel):
            channel = value.json() | {"permissions": "0"}
            if channel["type"] not in (field.get("channel_types") or [channel["type"]]):
                raise Impossible(f"{value.name} is not among the channels on offer")
            self.json.setdefault("channels", {})[key] = channel
        else:
            self._discord.uploads[value.id] = value
            self.json.setdefault("attachments", {})[key] = {
                "id": key,
                "filename": value.name,
                "size": len(value.data),
                "content_type": mimetypes.guess_type(value.name)[0],
                **dict.fromkeys(("url", "proxy_url"), f"{self._discord.url}/uploads/{key}"),
            }
        return key


def _locale(owner: User | Guild) -> str:
    if owner.locale not in LOCALES:
        raise Impossible(f"Discord has no locale {owner.locale!r}")
    return owner.locale


def interaction_event(action: Interaction, data: Json) -> Json:
    channel = action.channel
    if channel.is_hidden_from(action.user):
        raise Impossible(f"{action.user.name} cannot see {channel.name}")
    event = {
        "id": str(action.id),
        "application_id": str(BOT_ID),
        "type": action.kind,
        "token": action.token,
        "version": 1,
        "data": data,
        "channel_id": str(channel.id),
        "channel": channel.json(action.user),
        "context": channel.context,
        "authorizing_integration_owners": action.owners,
        "app_permissions": str(channel.app_permissions.value),
        "attachment_size_limit": MAX_FILE_BYTES,
        "entitlements": [],
        "locale": _locale(action.user),
    }
    if channel.guild is None:
        return event | {"user": action.user.json()}
    guild_id = str(channel.guild.id)
    return event | {
        "guild_id": guild_id,
        "guild": {
            "id": guild_id,
            "locale": channel.guild.locale,
            "features": channel.guild.features,
        },
        "guild_locale": _locale(channel.guild),
        "member": channel.guild.member_json(action.user),
    }
