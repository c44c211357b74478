"""The button that opens How to play, from a table or from the daily box."""

from cogs.kit.screen import Button, button
from cogs.kit.voice import tr_in

DAILY_BOX = "daily"


def how_to_play(subject: int | str) -> Button:
    """`subject` is a table's number, or `DAILY_BOX`."""
    return button(tr_in("button", "How to play"), "how", subject)
