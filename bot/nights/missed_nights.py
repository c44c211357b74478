"""Why a scheduled night did not open, as the moderators' log stores it and as it reads."""

from collections.abc import Mapping
from typing import Any

from rules.refusal import Refusal
from rules.text import stored_messages
from rules.text.messages import msg

_CAUSES = {
    "night-channel-gone": msg("Its channel is gone."),
    "night-cannot-post": msg("The bot could not post in its channel."),
    "night-channel-busy": msg("Another table had its channel."),
    "night-too-late": msg("Its time had passed: the bot was down, or the time zone was changed."),
}
"""The codes are a stored format."""


def refused(refusal: Refusal) -> dict[str, Any]:
    """The details to store when the rules or the settings would not have the lobby."""
    if refusal.code in _CAUSES:
        return {"cause": refusal.code}
    return {"cause": refusal.code, "refusal": stored_messages.encode(refusal.message)}


def too_late() -> Refusal:
    return Refusal(_CAUSES["night-too-late"], code="night-too-late")


def cause(details: Mapping[str, Any]) -> str:
    """As a message. 1.0 stored the English, as `why`."""
    if "why" in details:
        english: str = details["why"]
        return next((known for known in _CAUSES.values() if known == english), english)
    if "refusal" in details:
        message: str = stored_messages.decode(details["refusal"])
        return message
    return _CAUSES[details["cause"]]
