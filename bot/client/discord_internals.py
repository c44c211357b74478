"""All that the bot needs of discord.py beyond its documented API.

Read this against discord.py's source before raising its bound in pyproject.toml.
"""

import asyncio
import secrets
from collections.abc import Mapping
from typing import Any, cast

import aiohttp
import discord
from discord import InteractionResponseType
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_UPDATE = InteractionResponseType.message_update.value


def role_ids(member: discord.Member) -> list[int]:
    """`Member.roles` needs the server's roles, which a bot that has only its commands lacks."""
    return list(member._roles)


async def give_role(client: discord.Client, server: int, user: int, role: int, why: str) -> None:
    """`Member.add_roles` would need a request for the member first."""
    await client.http.add_role(server, user, role, reason=why)


async def take_role(client: discord.Client, server: int, user: int, role: int, why: str) -> None:
    await client.http.remove_role(server, user, role, reason=why)


async def ping_rest(client: discord.Client, seconds_a_try: float) -> None:
    """No public request takes a timeout. This one does not cover the waits between tries."""
    each_try = aiohttp.ClientTimeout(total=seconds_a_try)
    await client.http.request(Route("GET", "/users/@me"), timeout=each_try)


async def ping_gateway(client: discord.AutoShardedClient, shard: int) -> bool:
    """Send a heartbeat, and wait for its answer. False if the session closes first."""
    socket = client._get_websocket(shard_id=shard)
    if (keep_alive := socket._keep_alive) is None:
        return False
    before = keep_alive._last_ack
    await socket.send_heartbeat(keep_alive.beat())
    while keep_alive._last_ack == before and socket.open:
        await asyncio.sleep(0.02)
    return keep_alive._last_ack != before


def silence_voice_warnings() -> None:
    """Of the libraries for voice channels, which the bot never joins."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def answer_leanly() -> None:
    """Saves a tenth of a press's CPU, in this task and those that it starts.

    By itself discord.py streams a form to the socket in a dozen writes, and asks for the whole
    message back, only to parse it. Whoever has put in another adapter keeps it.
    """
    if type(async_context.get()) is AsyncWebhookAdapter:
        async_context.set(_LeanAdapter())  # type: ignore[no-untyped-call]


class _LeanAdapter(AsyncWebhookAdapter):
    async def create_interaction_response(
        self,
        interaction_id: int,
        token: str,
        *,
        session: aiohttp.ClientSession,
        params: MultipartParameters,
        **proxy: Any,
    ) -> Any:
        if not _is_update(params):
            return await super().create_interaction_response(
                interaction_id, token, session=session, params=params, **proxy
            )
        if params.multipart:
            session = cast("aiohttp.ClientSession", _WithForm(session, params.multipart))
        route = Route("POST", _CALLBACK, webhook_id=interaction_id, webhook_token=token)
        await self.request(route, session, payload=params.payload, **proxy)
        return {"interaction": {"id": interaction_id}}


def _is_update(params: MultipartParameters) -> bool:
    if params.multipart:
        return str(params.multipart[0]["value"]).startswith(f'{{"type":{_UPDATE},')
    return (params.payload or {}).get("type") == _UPDATE


class _WithForm:
    """A session whose requests carry this form, in one piece."""

    def __init__(self, session: aiohttp.ClientSession, fields: list[dict[str, Any]]) -> None:
        boundary = secrets.token_hex(16)
        parts = [f"--{boundary}\r\n".encode() + _part(field) + b"\r\n" for field in fields]
        self._body = b"".join([*parts, f"--{boundary}--\r\n".encode()])
        self._headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        self._session = session

    def request(self, method: str, url: str, **options: Any) -> Any:
        options |= {"data": self._body, "headers": options["headers"] | self._headers}
        return self._session.request(method, url, **options)


def _part(field: Mapping[str, Any]) -> bytes:
    head, value = f'Content-Disposition: form-data; name="{field["name"]}"', field["value"]
    if isinstance(value, str):
        return f"{head}\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n{value}".encode()
    name = field["filename"].translate({34: "%22", 13: "%0D", 10: "%0A"})
    head += f'; filename="{name}"\r\nContent-Type: {field["content_type"]}\r\n\r\n'
    return head.encode() + bytes(value.read())
