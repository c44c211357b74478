"""Discord resets a token that uses up its day's logins, as a bot that keeps restarting would."""

import asyncio
import logging

import discord

log = logging.getLogger(__name__)

SPARE = 20
"""Left for the shards that are already running, which log in again when a session is lost."""


async def wait_for_enough(client: discord.AutoShardedClient) -> None:
    while True:
        limits = await client.fetch_session_start_limits()
        if limits.remaining > SPARE + len(client.shard_ids or range(client.shard_count or 1)):
            return
        seconds = max(1, limits.reset_after / 1000)
        log.error(
            "This token has only %d logins left, and Discord resets one that runs out. "
            "Waiting %.0f minutes for more. Look further up the log for why the bot kept starting.",
            limits.remaining,
            seconds / 60,
        )
        await asyncio.sleep(seconds)
