"""The ways in which Discord can fail to take something."""

import aiohttp
import discord

UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""Whatever a request can raise. `RateLimited` is no `HTTPException`."""


class CannotShow(Exception):
    """Discord would not take it. It may later."""


class ChannelGone(CannotShow):
    """It never will."""
