"""The ways in which Discord can fail to take something."""

import aiohttp
import discord

UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""Whatever a request can raise. `RateLimited` is no `HTTPException`."""


class CannotShow(Exception):
    """Discord would not take it. It may later."""


class ChannelGone(CannotShow):
    """It never will."""


class Asleep(CannotShow):
    """The bot cannot speak in this chat until somebody presses, and that press will redraw it."""
