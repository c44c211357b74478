"""The gateway websocket: identify, shards, heartbeats, resume with replay."""

from __future__ import annotations

import asyncio
import json
import secrets
import time
import zlib
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from .model import Guild, Json, User

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, REQUEST_MEMBERS = 0, 1, 2, 6, 8
INVALID_SESSION, HELLO, HEARTBEAT_ACK = 9, 10, 11
GUILD_MESSAGES = 1 << 9


def gateway_url(host: str) -> str:
    return f"ws://{host}/gateway"


class Link:
    """One websocket. Frames go out in order, zlib-streamed if the bot asked for it."""

    def __init__(
        self, socket: web.WebSocketResponse, request: web.Request, gateway: Gateway
    ) -> None:
        self.socket, self.request, self.gateway = socket, request, gateway
        self.outbox: asyncio.Queue[tuple[float, str]] = asyncio.Queue()  # with when it arrives

    def send(self, frame: Json) -> None:
        self.outbox.put_nowait((time.monotonic() + self.gateway.delay, json.dumps(frame)))

    async def pump(self) -> None:
        packer = zlib.compressobj(1)
        with suppress(ConnectionError):
            while True:
                arrives, text = await self.outbox.get()
                if (on_its_way := arrives - time.monotonic()) > 0:
                    await asyncio.sleep(on_its_way)
                await self.gateway.audible.wait()
                if self.request.query.get("compress") == "zlib-stream":
                    packed = packer.compress(text.encode()) + packer.flush(zlib.Z_SYNC_FLUSH)
                    await self.socket.send_bytes(packed)
                else:
                    await self.socket.send_str(text)


@dataclass
class Session:
    shard: int
    shard_count: int
    intents: int
    link: Link | None
    host: str  # tells the bot processes apart, as each has a port of its own
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    sequence: int = 0
    backlog: deque[Json] = field(default_factory=lambda: deque(maxlen=1000))

    def owns(self, guild: Guild | None) -> bool:
        """DMs, which have no guild, go to shard 0."""
        return (guild.id >> 22 if guild else 0) % self.shard_count == self.shard

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = {"op": DISPATCH, "t": event, "s": self.sequence, "d": data}
        self.backlog.append(frame)
        if self.link:
            self.link.send(frame)


class Gateway:
    def __init__(self, bot: User, token: str, guilds: list[Guild]) -> None:
        self.bot, self.token, self.guilds = bot, token, guilds
        self.sessions: dict[tuple[str, int], Session] = {}  # by host and shard
        self.identifies = self.resumes = 0
        self.heartbeat_interval = 41.25  # seconds, for sockets opened from now on
        self.turning_away = False  # close at each IDENTIFY and RESUME
        self.turned_away = 0
        self.delay = 0.0
        self.audible = asyncio.Event()  # while it is clear, frames wait
        self.audible.set()

    @property
    def ready(self) -> bool:
        """Whether every shard is connected."""
        live = [s for s in self.sessions.values() if s.link]
        return bool(live) and len({s.shard for s in live}) == live[0].shard_count

    def connected(self, host: str) -> list[Session]:
        return [s for s in self.sessions.values() if s.link and s.host == host]

    def dispatch(self, guild: Guild | None, event: str, data: Json) -> None:
        """Send to every session on the guild's shard. With none, the event is lost."""
        if guild and guild.commands_only and event != "INTERACTION_CREATE":
            return
        needs = GUILD_MESSAGES if event.startswith("MESSAGE_") else 0
        for session in self.sessions.values():
            if session.owns(guild) and session.intents & needs == needs:
                session.dispatch(event, data)

    async def drop(self, *, resumable: bool = True, host: str | None = None) -> None:
        """Close every socket, or one host's. If not resumable, the bot has to identify again."""
        sessions = [s for s in self.sessions.values() if host in (None, s.host)]
        links = [session.link for session in sessions if session.link]
        for session in sessions:
            session.link = None
            if not resumable:
                del self.sessions[session.host, session.shard]
        await asyncio.gather(*(link.socket.close(code=4000) for link in links))

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        link = Link(socket, request, self)
        pump = asyncio.create_task(link.pump())
        link.send({"op": HELLO, "d": {"heartbeat_interval": int(self.heartbeat_interval * 1000)}})
        try:
            async for incoming in socket:
                if incoming.type is WSMsgType.TEXT:
                    if self.delay:
                        await asyncio.sleep(self.delay)
                    frame = json.loads(incoming.data)
                    await self._receive(link, frame["op"], frame["d"])
        finally:
            pump.cancel()
            for session in self.sessions.values():
                if session.link is link:
                    session.link = None
        return socket

    async def _receive(self, link: Link, op: int, data: Json) -> None:
        if op == HEARTBEAT:
            if self.audible.is_set():
                link.send({"op": HEARTBEAT_ACK})
        elif op in (IDENTIFY, RESUME) and self.turning_away:
            self.turned_away += 1
            await link.socket.close(code=4000)
        elif op in (IDENTIFY, RESUME) and data["token"] != self.token:
            await link.socket.close(code=4004)
        elif op == IDENTIFY:
            self._identify(link, data)
        elif op == RESUME:
            self._resume(link, data)
        elif op == REQUEST_MEMBERS:
            guild = next(g for g in self.guilds if g.id == int(data["guild_id"]))
            chunk = {"members": [guild.member_json(self.bot)], "chunk_index": 0, "chunk_count": 1}
            self.dispatch(guild, "GUILD_MEMBERS_CHUNK", data | chunk)

    def _identify(self, link: Link, data: Json) -> None:
        shard, count = data.get("shard") or (0, 1)
        host = link.request.host
        session = self.sessions[host, shard] = Session(shard, count, data["intents"], link, host)
        self.identifies += 1
        guilds = [g for g in self.guilds if session.owns(g) and not g.commands_only]
        ready = {
            "v": 10,
            "user": self.bot.json(),
            "application": {"id": str(self.bot.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": gateway_url(host),
            "shard": [shard, count],
        }
        session.dispatch("READY", ready)
        for guild in guilds if session.intents & 1 else ():
            # Only a guild that the bot has just joined comes without "unavailable".
            session.dispatch("GUILD_CREATE", guild.json(self.bot) | {"unavailable": False})

    def _resume(self, link: Link, data: Json) -> None:
        session = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if session is None or session.sequence - data["seq"] > len(session.backlog):
            link.send({"op": INVALID_SESSION, "d": False})
            return
        self.resumes += 1
        session.link = link
        for frame in session.backlog:
            if frame["s"] > data["seq"]:
                link.send(frame)
        session.dispatch("RESUMED", {})
