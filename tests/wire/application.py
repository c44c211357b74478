"""The application's own routes: its install settings and its commands."""

from __future__ import annotations

from . import limits
from .model import BOT_ID, Json, User, snowflake
from .server import Call, unsupported

EDITABLE = {
    "description",
    "tags",
    "custom_install_url",
    "install_params",
    "integration_types_config",
}


class Application:
    def __init__(self, name: str) -> None:
        self.commands: dict[int | None, list[Json]] = {}  # by guild id; None is global
        # Its Add App button installs the commands, and no bot.
        install = {"scopes": ["applications.commands"], "permissions": "0"}
        self.settings: Json = {
            "id": str(BOT_ID),
            "name": name,
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": User("owner", id=1).json(),
            "verify_key": "",
            "integration_types_config": {"0": {"oauth2_install_params": install}},
        }
        self.routes = {
            "GET /oauth2/applications/@me": lambda _: self.settings,
            "GET /applications/@me": lambda _: self.settings,
            "PATCH /applications/@me": self._edit,
            "* /applications/{app}/commands": self._commands,
            "* /applications/{app}/guilds/{guild}/commands": self._commands,
        }

    def _edit(self, call: Call) -> Json:
        if not set(call.body) <= EDITABLE:
            unsupported(call)
        contexts = call.body.get("integration_types_config") or {}
        limits.require(set(contexts) <= {"0", "1"}, "unknown installation context")
        installs = [(context or {}).get("oauth2_install_params") for context in contexts.values()]
        for install in filter(None, [call.body.get("install_params"), *installs]):
            limits.require(install.get("scopes"), "install settings need scopes")
            limits.require(str(install.get("permissions")).isdigit(), "bad install permissions")
            install["permissions"] = str(install["permissions"])
        self.settings.update(call.body)
        return self.settings

    def _commands(self, call: Call) -> list[Json]:
        scope = int(call.args["guild"]) if "guild" in call.args else None
        if call.method == "PUT":
            limits.check_commands(call.body)
            allowed = [int(kind) for kind in self.settings["integration_types_config"]]
            for command in call.body:
                kinds = command["integration_types"] = command.get("integration_types") or allowed
                limits.require(set(kinds) <= set(allowed), "unsupported installation context")
            ids = {c["name"]: c["id"] for c in self.commands.get(scope, [])}
            common = {"application_id": str(BOT_ID), "guild_id": call.args.get("guild")}
            self.commands[scope] = [
                {"description": "", "id": ids.get(c["name"], str(snowflake()))} | common | c
                for c in call.body
            ]
        elif call.method != "GET":
            unsupported(call)
        return self.commands.get(scope, [])
