"""Making a public thread, or saying why Discord would not."""

from functools import partial
from typing import Final, NamedTuple

import discord
from discord import ChannelType

from bot.client.rate_limits import SlowBucket
from bot.client.undelivered import UNDELIVERED
from cogs.kit import replies
from cogs.kit.escaping import clip, one_line
from rules.refusal import Refusal
from rules.text.messages import msg

IDLE_MINUTES: Final = 10_080
_LONGEST_NAME = 100
_TOO_MANY = (160006, 160007)  # in the server, and among its announcement channels
_BLOCKED_BY_AUTOMOD = (200000, 200001)
_BUCKET = SlowBucket()


class NewThread(NamedTuple):
    id: int

    @property
    def mention(self) -> str:
        return f"<#{self.id}>"


def can_make_thread(channel: object, allowed: discord.Permissions) -> bool:
    """`allowed` is what the bot may do in that channel."""
    return (
        isinstance(channel, discord.TextChannel)
        and allowed.create_public_threads
        and allowed.send_messages_in_threads
    )


async def make_thread(channel: discord.TextChannel, name: str, *fallbacks: str) -> NewThread:
    """The thread, or a Refusal. While AutoMod blocks its name, the next fallback is tried."""
    ask = partial(
        channel.create_thread,
        name=clip(one_line(name), _LONGEST_NAME),
        type=ChannelType.news_thread if channel.is_news() else ChannelType.public_thread,
        auto_archive_duration=IDLE_MINUTES,
    )
    try:
        return NewThread(await _BUCKET.make(channel.id, ask))
    except UNDELIVERED as error:
        if fallbacks and getattr(error, "code", None) in _BLOCKED_BY_AUTOMOD:
            return await make_thread(channel, *fallbacks)
        raise Refusal(_cause(error), code="no-thread") from None


def _cause(error: Exception) -> str:
    if isinstance(error, discord.RateLimited):
        return msg(
            "Discord limits how many threads the bot may make. "
            "Try again in {wait}, or use another channel.",
            wait=replies.wait_for(error),
        )
    if not isinstance(error, discord.HTTPException) or error.status >= 500:
        return msg("Discord could not make a thread just now. Try again in a moment.")
    if error.code in _TOO_MANY:
        return msg(
            "This server has as many active threads as Discord allows. "
            "Use another channel, or ask a moderator to close some threads."
        )
    if error.code in _BLOCKED_BY_AUTOMOD:
        return msg(
            "This server's AutoMod blocked the thread's name. "
            "Use another channel, or ask a moderator to allow it."
        )
    if isinstance(error, discord.Forbidden):
        return msg("The bot is not allowed to make a thread in this channel.")
    return msg(
        "Discord would not make a thread here (error {code}). Use another channel.",
        code=error.code or error.status,
    )
