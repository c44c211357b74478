"""A stand-in for Discord's REST API on a loopback port. Tests use world.World."""

from __future__ import annotations

import itertools
import json
from dataclasses import replace

from aiohttp import web

from . import limits
from .application import Application
from .gateway import Gateway, gateway_url
from .guilds import GuildRoutes
from .messages import (
    COMPONENTS_V2,
    EPHEMERAL,
    LOADING,
    Ack,
    File,
    Interaction,
    Kind,
    Message,
    walk,
)
from .model import BOT_ID, BY_USER, PRIVATE_THREAD, ApiError, Channel, Guild, Json, Perm, User
from .nonces import Nonces
from .rate_limits import OLD_MESSAGE
from .server import TOKEN, Call, Server, unsupported

ACK_WINDOW, TOKEN_LIFE = 3.0, 15 * 60.0
PERSONAL_FOLLOWUPS = 5
ALLOWED_ACKS = {
    Kind.COMMAND: {Ack.MESSAGE, Ack.DEFER, Ack.MODAL},
    Kind.COMPONENT: set(Ack) - {Ack.CHOICES},
    Kind.AUTOCOMPLETE: {Ack.CHOICES},
    Kind.MODAL_SUBMIT: set(Ack) - {Ack.CHOICES, Ack.MODAL},
}


class FakeDiscord(Server):
    def __init__(self, keep: int | None, rate_limits: bool) -> None:
        super().__init__(keep, rate_limits)
        self.bot_user = User("Bot", bot=True, id=BOT_ID)
        self.users = {BOT_ID: self.bot_user}
        self.uploads: dict[int, File] = {}  # what users have attached
        self.guilds: list[Guild] = []
        self.channels: dict[int, Channel] = {}
        self._application = Application(self.bot_user.name)
        self.application, self.commands = self._application.settings, self._application.commands
        self.interactions: dict[str, Interaction] = {}  # by token
        self.latencies: list[float] = []  # seconds to each acknowledgement
        self.recommended_shards = 1
        self.logins_left = 1000
        self._nonces = Nonces()
        self.gateway = Gateway(self.bot_user, TOKEN, self.guilds)
        self._guild_routes = GuildRoutes(self.gateway, self.users)

    @property
    def delay(self) -> float:
        """The seconds that a request, an answer or a gateway frame is on its way."""
        return self._delay

    @delay.setter
    def delay(self, seconds: float) -> None:
        self._delay = self.gateway.delay = seconds

    async def start(self) -> None:
        app = web.Application(client_max_size=25 * 1024 * 1024)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/cdn/{channel}/{message}/{file}", self._download)
        app.router.add_get("/uploads/{file}", self._download_upload)
        api = {
            "POST /interactions/{id}/{token}/callback": self._callback,
            "POST /webhooks/{app}/{token}": self._followup,
            "* /webhooks/{app}/{token}/messages/{message}": self._webhook_message,
            "POST /channels/{channel}/messages": self._post,
            "* /channels/{channel}/messages/{message}": self._channel_message,
            "POST /channels/{channel}/threads": self._start_thread,
            "GET /channels/{channel}": lambda call: self._channel(call).json(),
            "DELETE /channels/{channel}": self._delete_channel,
            "GET /users/@me": lambda _: self.bot_user.json(),
            "GET /gateway": lambda call: {"url": gateway_url(call.host)},
            "GET /gateway/bot": self._gateway_bot,
        }
        await self.serve(app, api | self._application.routes | self._guild_routes.routes)

    async def stop(self) -> None:
        await self.gateway.drop(resumable=False)
        await super().stop()

    def render(self, message: Message) -> Json:
        return message.json(self.bot_user, self.url)

    def add_channel(self, channel: Channel) -> Channel:
        channel.guild.channels.append(channel)
        self.channels[channel.id] = channel
        event = "THREAD_CREATE" if channel.parent else "CHANNEL_CREATE"
        if not channel.private and not channel.guild.removed:
            self.gateway.dispatch(channel.guild, event, channel.json())
        return channel

    def delete_channel(self, channel: Channel) -> None:
        """Delete a thread, or a channel and its threads."""
        guild = channel.guild
        for gone in [c for c in guild.channels if channel in (c, c.parent)]:
            gone.deleted = True
            gone.messages.clear()
            guild.channels.remove(gone)
        if guild.system_channel is channel:
            guild.system_channel = None
        event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
        self.gateway.dispatch(guild, event, channel.json())

    async def _download(self, request: web.Request) -> web.Response:
        ids = {key: int(value) for key, value in request.match_info.items()}
        message = self.channels[ids["channel"]].messages.get(ids["message"])
        for file in message.files if message else ():
            if file.id == ids["file"]:
                return web.Response(body=file.data)
        raise web.HTTPNotFound

    async def _download_upload(self, request: web.Request) -> web.Response:
        if file := self.uploads.get(int(request.match_info["file"])):
            return web.Response(body=file.data)
        raise web.HTTPNotFound

    # Start-up

    def _gateway_bot(self, call: Call) -> Json:
        left = self.logins_left
        limit = {"total": 1000, "remaining": left, "reset_after": 100, "max_concurrency": 1}
        shards = self.recommended_shards
        return {"url": gateway_url(call.host), "shards": shards, "session_start_limit": limit}

    # Messages

    def _create(
        self, channel: Channel, body: Json, call: Call, via: Interaction | None = None
    ) -> Message:
        message = Message(channel, installer=via and via.owners.get(BY_USER))
        if via and (body.get("flags") or 0) & EPHEMERAL:
            message.flags, message.only_for = EPHEMERAL, via.user
        _write(message, body, call.uploads)
        message.notification = message.content
        allowed = body.get("allowed_mentions")
        message.pings = limits.pings(message, allowed, via_interaction=via is not None)
        channel.messages[message.id] = message
        channel.archived = False
        return message

    def _edit(self, message: Message | None, body: Json, call: Call) -> Message:
        message = _existing(message)
        if message.channel.archived:
            raise ApiError(400, 50083, "Thread is archived")
        _write(message, body, call.uploads)
        message.edits += 1
        return message

    def _get_edit_delete(self, message: Message | None, call: Call) -> Json | None:
        message = _existing(message)
        if call.method == "DELETE":
            del message.channel.messages[message.id]
            return None
        if call.method == "PATCH":
            if message.age > OLD_MESSAGE and "token" not in call.args:
                self.rate_limits.admit_old_edit(message.channel.id)
            self._edit(message, call.body, call)
        elif call.method != "GET":
            unsupported(call)
        return self.render(message)

    def _channel(self, call: Call, needs: int = 0) -> Channel:
        channel = self.channels.get(int(call.args["channel"]))
        _check_exists(channel)
        if not channel.reachable:
            raise ApiError(403, 50001, "Missing Access")
        _check_permitted(channel, call, needs)
        return channel

    def _delete_channel(self, call: Call) -> Json:
        channel = self._channel(call)
        needs = Perm.MANAGE_THREADS if channel.parent else Perm.MANAGE_CHANNELS
        if not channel.guild.bot_may(needs, channel):
            raise ApiError(403, 50013, "Missing Permissions")
        self.delete_channel(channel)
        return channel.json()

    def _start_thread(self, call: Call) -> Json:
        parent = self._channel(call, Perm.CREATE_PUBLIC_THREADS)
        if parent.parent:
            raise ApiError(400, 50024, "Cannot execute action on this channel type")
        kind = call.body.get("type", PRIVATE_THREAD)
        if kind == PRIVATE_THREAD and not parent.announcement:  # the bot may not make those
            raise ApiError(403, 50013, "Missing Permissions")
        limits.require(kind == parent.thread_type, f"type must be {parent.thread_type}")
        limits.sized("thread name", call.body.get("name"), 100, 1)
        minutes = call.body.get("auto_archive_duration")
        limits.require(minutes in (None, 60, 1440, 4320, 10080), "bad auto_archive_duration")
        thread = Channel(parent.guild, call.body["name"], parent, parent.bot_permissions)
        return self.add_channel(thread).json()

    def _post(self, call: Call) -> Json:
        in_thread = self._channel(call).parent is not None
        needs = Perm.SEND_MESSAGES_IN_THREADS if in_thread else Perm.SEND_MESSAGES
        channel, body = self._channel(call, needs), call.body
        echo = {"nonce": body["nonce"]} if "nonce" in body else {}
        if earlier := self._nonces.repeated_by(body):
            return self.render(earlier) | echo
        message = self._create(channel, body, call)
        self._nonces.note(body, message)
        posted = self.render(message) | echo
        if channel.guild:
            event = posted | {"guild_id": str(channel.guild.id)}
            self.gateway.dispatch(channel.guild, "MESSAGE_CREATE", event)
        return posted

    def _channel_message(self, call: Call) -> Json | None:
        channel = self._channel(call, Perm.READ_MESSAGE_HISTORY if call.method == "GET" else 0)
        message = channel.messages.get(int(call.args["message"]))
        return self._get_edit_delete(None if message and message.ephemeral else message, call)

    # Interactions

    def _callback(self, call: Call) -> Json | None:
        action = self.interactions.get(call.args["token"])
        if action and action.ack:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if action is None or (latency := action.age) > ACK_WINDOW:
            call.injected = bool(action and action.in_outage)
            raise ApiError(404, 10062, "Unknown interaction")
        _check_exists(action.channel, action)
        limits.require(call.body["type"] in ALLOWED_ACKS[action.kind], "wrong callback type")
        ack = Ack(call.body["type"])
        self._acknowledge(action, ack, call.body.get("data") or {}, call)
        action.ack, action.latency = ack, latency
        self.latencies.append(latency)
        action.acked.set()
        if call.args.get("with_response", "").lower() not in ("1", "true"):
            return None
        summary: Json = {"id": str(action.id), "type": action.kind}
        resource: Json = {"type": ack}
        if action.original and ack is not Ack.DEFER_UPDATE:
            summary["response_message_id"] = str(action.original.id)
            summary["response_message_loading"] = ack is Ack.DEFER
            summary["response_message_ephemeral"] = action.original.ephemeral
            resource["message"] = self.render(action.original)
        return {"interaction": summary, "resource": resource}

    def _acknowledge(self, action: Interaction, ack: Ack, data: Json, call: Call) -> None:
        if ack is Ack.MESSAGE:
            action.original = self._create(action.channel, data, call, action)
        elif ack is Ack.DEFER:
            hidden = (data.get("flags") or 0) & EPHEMERAL
            viewer = action.user if hidden else None
            action.original = Message(action.channel, flags=LOADING | hidden, only_for=viewer)
            action.original.installer = action.owners.get(BY_USER)
            action.channel.messages[action.original.id] = action.original
        elif ack is Ack.UPDATE:
            action.original = self._edit(action.source, data, call)
        elif ack is Ack.DEFER_UPDATE:
            action.original = action.source
        elif ack is Ack.MODAL:
            limits.check_modal(data)
            action.modal = data
        else:
            limits.sized("choices", data["choices"], 25)
            action.choices = data["choices"]

    def _webhook(self, call: Call) -> Interaction:
        action = self.interactions.get(call.args["token"])
        if action is None and self.keep:
            call.injected = True  # the stand-in forgot it, so the bot is not at fault
            raise ApiError(401, 50027, "Invalid Webhook Token")
        if action is None or action.ack is None:
            raise ApiError(404, 10015, "Unknown Webhook")
        if action.age > TOKEN_LIFE:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        _check_exists(action.channel, action)
        _check_permitted(action.channel, call)
        return action

    def _followup(self, call: Call) -> Json:
        action = self._webhook(call)
        if action.original and action.original.flags & LOADING:
            return self.render(self._edit(action.original, call.body, call))
        if action.personal and len(action.followups) >= PERSONAL_FOLLOWUPS:
            raise ApiError(400, 40094, "Too many follow-up messages")
        action.followups.append(self._create(action.channel, call.body, call, action))
        return self.render(action.followups[-1])

    def _webhook_message(self, call: Call) -> Json | None:
        action = self._webhook(call)
        own = {str(m.id): m for m in (action.original, *action.followups) if m}
        wanted = call.args["message"]
        message = action.original if wanted == "@original" else own.get(wanted)
        return self._get_edit_delete(message, call)


def _check_exists(channel: Channel | None, via: Interaction | None = None) -> None:
    if channel is None or channel.deleted:
        raise ApiError(404, 10003, "Unknown Channel")
    if channel.guild and channel.guild.removed and not (via and via.personal):
        raise ApiError(403, 50001, "Missing Access")


def _check_permitted(channel: Channel, call: Call, needs: int = 0) -> None:
    needs |= Perm.ATTACH_FILES if call.uploads else 0
    needs |= Perm.EMBED_LINKS if (call.body or {}).get("embeds") else 0
    if channel.bot_permissions & needs != needs:
        raise ApiError(403, 50013, "Missing Permissions")


def _existing(message: Message | None) -> Message:
    if message is None or message.deleted:
        raise ApiError(404, 10008, "Unknown Message")
    return message


def _write(message: Message, body: Json, uploads: dict[str, File]) -> None:
    """Apply a send or edit, all or nothing. Absent fields stay; null clears."""
    draft = replace(message)
    draft.content = body.get("content", message.content) or ""
    draft.embeds = body.get("embeds", message.embeds) or []
    if "components" in body:  # copied, as ids get filled in below
        draft.components = json.loads(json.dumps(body["components"] or []))
    draft.flags = message.flags & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
    draft.files = [*message.files, *uploads.values()]
    if "attachments" in body:  # then it lists every file to keep, old and new
        known = {str(file.id): file for file in message.files} | uploads
        wanted = [str(item["id"]) for item in body["attachments"] or []]
        limits.require(set(wanted) <= set(known), "attachment not found")
        draft.files = [known[key] for key in wanted]
        limits.check_alt_text(body["attachments"] or [])
    limits.check_message(draft)
    components = list(walk(draft.components))
    taken = {c.get("id") for c in components}
    free = (n for n in itertools.count(1) if n not in taken)
    for component in components:
        component["id"] = component.get("id") or next(free)
    vars(message).update(vars(draft))
