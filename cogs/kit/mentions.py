"""What Discord sends as a code, such as a member or an emoji, put back into words."""

import re
from contextlib import suppress
from datetime import datetime, tzinfo

from babel.dates import format_date, format_time
from discord import Interaction

from bot.client.undelivered import UNDELIVERED
from cogs import locales
from cogs.kit.visibility import can_see
from cogs.kit.voice import current

_CODE = re.compile(
    r"<(?:@!?(?P<member>\d{1,20})|@&(?P<role>\d{1,20})|#(?P<channel>\d{1,20})"
    r"|t:(?P<time>-?\d{1,11})(?::(?P<style>[a-zA-Z]))?"
    r"|a?(?P<emoji>:\w+:)\d{1,20}|(?P<command>/[\w -]+):\d{1,20})>"
)
_MOST_LOOKED_UP = 64
"""Each member costs a request."""


async def spelt_out(interaction: Interaction, texts: list[str], zone: tzinfo) -> list[str]:
    """Buttons and menus show no codes, so users' text is kept with names in their place.

    A code for something unknown, or for a channel that they cannot see, stays as it is.
    """
    codes = {found[0]: found for text in texts for found in _CODE.finditer(text)}
    members = [found["member"] for found in codes.values() if found["member"]]
    names = {n: await _member(interaction, n) for n in members[:_MOST_LOOKED_UP]}
    words = {
        code: names.get(found["member"]) or await _other(interaction, found, zone) or code
        for code, found in codes.items()
    }
    return [_CODE.sub(lambda found: words[found[0]], text) for text in texts]


async def _member(interaction: Interaction, user_id: str) -> str | None:
    if interaction.guild:
        with suppress(*UNDELIVERED):
            return (await interaction.guild.fetch_member(int(user_id))).display_name
    return None


async def _other(interaction: Interaction, found: re.Match[str], zone: tzinfo) -> str | None:
    guild = interaction.guild
    if found["time"]:
        return _time(int(found["time"]), found["style"] or "f", zone)
    if found["role"] and guild and (role := guild.get_role(int(found["role"]))):
        return role.name
    if found["channel"] and guild:
        channel = guild.get_channel_or_thread(int(found["channel"]))
        return f"#{channel.name}" if channel and can_see(interaction, channel.id) else None
    return found["emoji"] or found["command"]


def _time(seconds: int, style: str, zone: tzinfo) -> str | None:
    """By the server's clock. "In two hours" would not stay true, so it becomes a date too."""
    try:
        moment = datetime.fromtimestamp(seconds, zone)
    except (OverflowError, OSError, ValueError):
        return None
    language = current().language
    locale = language.replace("-", "_") if language in locales.available() else locales.ENGLISH
    day, hour = format_date(moment, "long", locale), format_time(moment, "short", zone, locale)
    return day if style in "dD" else hour if style in "tT" else f"{day} {hour}"
