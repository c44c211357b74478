"""The HTTP side of the stand-in: ports, the log of requests, and injected faults."""

from __future__ import annotations

import asyncio
import json
import re
import socket
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import partial
from typing import Any
from urllib.parse import unquote

from aiohttp import web

from .messages import File
from .model import ApiError
from .rate_limits import RateLimited, RateLimits

API = "/api/v10"
TOKEN = "fake-token"
INJECTED = {
    160006: "Maximum number of active threads reached",
    200001: "Title was blocked by automatic moderation",
}


@dataclass
class Call:
    """One REST request and its outcome."""

    method: str
    path: str
    host: str = field(repr=False)  # the `host` of the bot process that asked
    args: dict[str, str] = field(repr=False)  # path and query parameters
    body: Any = field(default=None, repr=False)
    uploads: dict[str, File] = field(default_factory=dict, repr=False)  # by n of files[n]
    reason: str = ""  # for the audit log
    status: int = 0
    code: int = 0
    error: str = ""
    injected: bool = False
    at: float = field(default_factory=time.perf_counter, repr=False)


@dataclass
class Fault:
    """Spoil the next `times` requests that match, such as "POST /interactions/*"."""

    pattern: str
    status: int | None = 500  # None: only delay
    code: int = 0
    times: int = 1
    delay: float = 0.0
    retry_after: float = 0.1  # for 429
    applied: bool = False  # carry the request out, then answer with the error anyway

    def error(self) -> ApiError:
        if self.status == 429:
            return RateLimited(self.retry_after, code=self.code)
        return ApiError(self.status, self.code, INJECTED.get(self.code, "Injected fault"))


class Server:
    def __init__(self, keep: int | None, rate_limits: bool) -> None:
        self.keep = keep
        self.calls: list[Call] = []
        self.call_count = 0
        self.probes = 0  # those of the calls that only asked who the bot is
        self.rejected: list[Call] = []  # refused for a reason other than an injected fault
        self.faults: list[Fault] = []
        self.rate_limits = RateLimits(rate_limits)
        self.rate_limited = 0  # answers of 429, injected or not
        self.invalid_requests = 0  # answers of 401, 403 and 429, which count toward a ban
        self.url = ""
        self._delay = 0.0
        self._failing_with: int | None = None  # the status of every answer, in an outage
        self._sites: dict[int, web.SockSite] = {}  # by port
        self._held_ports: list[socket.socket] = []

    async def serve(self, app: web.Application, api: dict[str, Callable[[Call], Any]]) -> None:
        for route, handler in (api | {"* /{anything:.*}": unsupported}).items():
            method, path = route.split()
            app.router.add_route(method, API + path, partial(self._respond, path, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        self.url = f"http://{await self.listen()}"

    async def listen(self) -> str:
        """Answer on one more loopback port, and return its host:port."""
        return f"127.0.0.1:{await self._accept_on(_bound(0))}"

    async def _accept_on(self, listener: socket.socket) -> int:
        port = listener.getsockname()[1]
        self._sites[port] = web.SockSite(self._runner, listener, backlog=1024)
        await self._sites[port].start()
        return port

    async def _refuse_connections(self) -> None:
        while self._sites:
            port, site = self._sites.popitem()
            await site.stop()
            self._held_ports.append(_bound(port))  # so that no other program is given it
        await asyncio.sleep(0.01)  # for connections that were just being accepted
        for connection in self._runner.server.connections:
            if connection.transport:
                connection.transport.abort()

    async def _accept_connections(self) -> None:
        while self._held_ports:
            await self._accept_on(self._held_ports.pop())

    async def stop(self) -> None:
        for held in self._held_ports:
            held.close()
        await self._runner.cleanup()

    async def _respond(
        self, path: str, handler: Callable[[Call], Any], request: web.Request
    ) -> web.Response:
        call = await _read(request)
        if self._delay:
            await asyncio.sleep(self._delay)
        self.calls.append(call)
        self.call_count += 1
        self.probes += call.path == "/users/@me"
        if self.keep and len(self.calls) > 2 * self.keep:
            del self.calls[: -self.keep]
        fault = self._take_fault(call)
        if fault:
            await asyncio.sleep(fault.delay)
        # discord.py wants exactly this content type, and takes a 429 without Via for a ban.
        headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
        try:
            authorised = request.headers.get("Authorization") == f"Bot {TOKEN}"
            if not authorised and "token" not in call.args:
                raise ApiError(401, 0, "401: Unauthorized")
            if fault and fault.status:
                if fault.applied:
                    handler(call)
                call.injected = True
                raise fault.error()
            self.rate_limits.admit(f"{call.method} {path}", call.args, headers)
            result = handler(call)
            call.status = 204 if result is None else 200
        except ApiError as error:
            call.status, call.code, call.error = error.status, error.code, str(error)
            result = {"code": error.code, "message": str(error)}
            if isinstance(error, RateLimited):
                result |= {"retry_after": error.retry_after, "global": error.scope == "global"}
                headers |= error.headers
        except Exception as error:  # a malformed payload, or a bug here: show it
            call.status, call.error = 400, f"stand-in failed: {error!r}"
            result = {"code": 0, "message": call.error}
        self._record_outcome(call)
        if result is None:
            del headers["Content-Type"]
        body = None if result is None else json.dumps(result).encode()
        if self._delay:
            await asyncio.sleep(self._delay)
        return web.Response(status=call.status, body=body, headers=headers)

    def _record_outcome(self, call: Call) -> None:
        self.rate_limited += call.status == 429
        self.invalid_requests += call.status in (401, 403, 429)
        if call.status >= 400 and not call.injected:
            self.rejected.append(call)
        call.uploads = {}  # the log must not keep every picture alive

    def _take_fault(self, call: Call) -> Fault | None:
        if self._failing_with:
            return Fault("*", self._failing_with)
        for fault in self.faults:
            if fault.times and fnmatchcase(f"{call.method} {call.path}", fault.pattern):
                fault.times -= 1
                return fault
        return None


def _bound(port: int) -> socket.socket:
    """A loopback socket that refuses connections until it is told to listen."""
    listener = socket.socket()
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.bind(("127.0.0.1", port))
    return listener


def unsupported(call: Call) -> None:
    raise ApiError(404, 0, f"the stand-in has no route for {call.method} {call.path}")


async def _read(request: web.Request) -> Call:
    call = Call(
        request.method,
        request.path.removeprefix(API),
        request.host,
        {**request.query, **request.match_info},
        reason=unquote(request.headers.get("X-Audit-Log-Reason", "")),
    )
    raw = await request.read()
    # Parsed by hand: aiohttp's content_type is slow on a header it has not seen before.
    if boundary := request.headers.get("Content-Type", "").partition("boundary=")[2].strip('"'):
        for part in (b"\r\n" + raw).split(f"\r\n--{boundary}".encode())[1:-1]:
            head, _, data = part.partition(b"\r\n\r\n")
            names = dict(re.findall(r'(\w+)="([^"]*)"', head.decode()))
            if names["name"] == "payload_json":
                call.body = json.loads(data)
            else:
                index = names["name"].removeprefix("files[").removesuffix("]")
                call.uploads[index] = File(names["filename"], data)
    elif raw:
        call.body = json.loads(raw)
    return call
