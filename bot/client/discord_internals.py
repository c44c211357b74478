"""All that the bot needs of discord.py beyond its documented API.

Read this against discord.py's source before raising its bound in pyproject.toml.
"""

import asyncio

import aiohttp
import discord
from discord.http import Route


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
