"""The routes for a guild, its members and its roles."""

from __future__ import annotations

from . import limits
from .gateway import Gateway
from .model import ApiError, Guild, Json, Perm, Role, User
from .server import Call


class GuildRoutes:
    def __init__(self, gateway: Gateway, users: dict[int, User]) -> None:
        self._gateway, self._users = gateway, users
        self.routes = {
            "GET /users/{user}": self._user,
            "GET /guilds/{guild}": lambda call: self._guild(call).summary(),
            "GET /guilds/{guild}/members/{user}": self._get_member,
            "PUT /guilds/{guild}/members/{user}/roles/{role}": self._give_or_take,
            "DELETE /guilds/{guild}/members/{user}/roles/{role}": self._give_or_take,
            "GET /guilds/{guild}/roles": lambda call: self._guild(call).summary()["roles"],
            "POST /guilds/{guild}/roles": self._create_role,
            "DELETE /guilds/{guild}/roles/{role}": self._delete_role,
        }

    def add_role(self, guild: Guild, role: Role) -> Role:
        guild.roles.append(role)
        event = {"guild_id": str(guild.id), "role": role.json()}
        self._gateway.dispatch(guild, "GUILD_ROLE_CREATE", event)
        return role

    def remove_role(self, guild: Guild, role: Role) -> None:
        guild.roles.remove(role)
        for user in self._users.values():
            user.roles[:] = [held for held in user.roles if held is not role]
        event = {"guild_id": str(guild.id), "role_id": str(role.id)}
        self._gateway.dispatch(guild, "GUILD_ROLE_DELETE", event)

    def _user(self, call: Call) -> Json:
        if user := self._users.get(int(call.args["user"])):
            return user.json()
        raise ApiError(404, 10013, "Unknown User")

    def _guild(self, call: Call) -> Guild:
        for guild in self._gateway.guilds:
            if guild.id == int(call.args["guild"]) and not guild.commands_only:
                return guild
        raise ApiError(404, 10004, "Unknown Guild")

    def _member(self, guild: Guild, call: Call) -> User:
        user = self._users.get(int(call.args["user"]))
        if user is None or user in guild.left:
            raise ApiError(404, 10007, "Unknown Member")
        return user

    def _get_member(self, call: Call) -> Json:
        guild = self._guild(call)
        member = guild.member_json(self._member(guild, call))
        del member["permissions"]  # only an interaction carries them
        return member

    def _give_or_take(self, call: Call) -> None:
        guild = self._guild(call)
        role, user = _manageable_role(guild, call), self._member(guild, call)
        user.roles[:] = [held for held in user.roles if held is not role]
        if call.method == "PUT":
            user.roles.append(role)

    def _create_role(self, call: Call) -> Json:
        guild = self._guild(call)
        permissions = int(call.body.get("permissions", guild.everyone.permissions))
        _require_permission(guild.bot_may(Perm.MANAGE_ROLES | permissions))
        name = call.body.get("name", "new role")
        limits.sized("role name", name, 100)
        return self.add_role(guild, Role(name, permissions)).json()

    def _delete_role(self, call: Call) -> None:
        guild = self._guild(call)
        self.remove_role(guild, _manageable_role(guild, call))


def _manageable_role(guild: Guild, call: Call) -> Role:
    _require_permission(guild.bot_may(Perm.MANAGE_ROLES))
    if guild.requires_2fa:
        raise ApiError(403, 60003, "Two factor is required for this operation")
    for role in (guild.bot_role, *guild.roles):
        if role.id == int(call.args["role"]):
            _require_permission(role.position < guild.bot_role.position and not role.managed)
            return role
    raise ApiError(404, 10011, "Unknown Role")


def _require_permission(granted: bool) -> None:
    if not granted:
        raise ApiError(403, 50013, "Missing Permissions")
