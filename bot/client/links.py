"""Where the bot's owner sends players, from `/help`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Links:
    privacy: str | None = None
    support: str | None = None
