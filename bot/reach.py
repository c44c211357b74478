"""What cannot work in a channel that the bot reaches only through players' presses."""

from bot.visitor import Place
from rules.refusal import Refusal
from rules.text.messages import Duration, msg

LONGEST_TIMER = 5 * 60
"""A press lets the bot in for 15 minutes, which must cover a timeout and the turn after it."""


class OutOfReach(Refusal):
    code = "out-of-reach"


async def as_it_seems(place: Place) -> bool:
    """Whether a channel is within reach, for a landlord who has no way to ask Discord."""
    return place.can_view


def timer_too_long() -> OutOfReach:
    return OutOfReach(
        msg(
            "The bot cannot reach this channel by itself, so a `timer` here can be at most "
            "{most}. Choose a shorter one, or let the bot in: a mention adds it to a private "
            "thread, and `/admin check` names any permission that it lacks.",
            most=Duration(LONGEST_TIMER),
        )
    )
