"""Settings and moderators' actions, in words."""

from collections.abc import Mapping
from typing import Any, assert_never

from bot.action_log import Done
from cogs.kit import text
from cogs.kit.voice import tr
from storage.actions import Kind


def setting(name: str, value: Any) -> str:
    """`name` is a field of `ServerSettings`."""
    if name == "channels":
        words = " ".join(f"<#{channel}>" for channel in value) or "any"
    elif name == "log_channel":
        words = f"<#{value}>" if value else "none"
    elif name == "one_token" and not value:
        words = tr("guessed from `token-name`")
    elif isinstance(value, bool):
        words = "on" if value else "off"
    else:
        words = f"{value:,}" if isinstance(value, int) else text.escape(value)
    return f"`{name.replace('_', '-')}` {words}"


def options(chosen: Mapping[str, object]) -> str:
    return " ".join(f"`{name}:{value}`" for name, value in chosen.items()) or "none"


def describe(done: Done) -> str:
    action = done.action
    who = "The bot" if action.moderator is None else _person(done, action.moderator)
    reason = f" Reason: {text.escape(action.reason)}" if action.reason else ""
    return f"{who} {_deed(done)}{reason}"


def _person(done: Done, number: int) -> str:
    """Anyone can take another's name, so the mention goes with it. It pings nobody."""
    person = done.people[number]
    return f"**{text.name(person)}**" + (f" (<@{person.user_id}>)" if person.user_id else "")


def _deed(done: Done) -> str:
    action, details = done.action, done.action.details
    whom = _person(done, action.player) if action.player else ""
    match action.kind:
        case Kind.SETTINGS:
            words = f"set {', '.join(setting(*each) for each in details.items())}."
        case Kind.HOUSE_RULES:
            words = f"set the house rules of {details['game']}: {options(details['rules'])}."
        case Kind.CALL_OFF:
            words = f"called off {_table(details)}. Every stake went back."
            if details.get("own_stake"):
                words += " " + tr(
                    "They had a seat or a bet there, and acted as the server's owner."
                )
        case Kind.REMOVE if details.get("solo"):
            words = f"removed {whom} from {_table(details)}. " + tr(
                "It was a solo game, so it closed."
            )
        case Kind.REMOVE:
            stake = "It counts as a forfeit" if details["forfeit"] else "Any stake went back"
            words = f"removed {whom} from {_table(details)}. {stake}."
        case Kind.BAR:
            words = f"barred {whom}."
            if details.get("outlasted_erasure"):
                words += " " + tr("They have since erased their data, which does not lift a bar.")
        case Kind.UNBAR:
            words = f"unbarred {whom}."
        case Kind.GRANT:
            words = f"granted {text.tokens(details['amount'], done.settings)} to {whom}."
        case Kind.TAKE:
            words = f"took {text.tokens(details['amount'], done.settings)} from {whom}."
        case Kind.EXPORT:
            words = "exported the ledger."
        case Kind.SEASON:
            words = f"ended season {details['season']}."
        case Kind.SCHEDULE:
            words = f"scheduled {_night(details)}."
        case Kind.UNSCHEDULE:
            words = f"cancelled {_night(details)}."
        case Kind.NIGHT_MISSED:
            then = "It will be tried next week" if details["goes_on"] else "It is off the schedule"
            words = f"could not open {_night(details)}. {details['why']} {then}."
        case _:
            assert_never(action.kind)
    return words


def _table(details: Mapping[str, Any]) -> str:
    return f"game {details['game']} in <#{details['channel']}>"


def _night(details: Mapping[str, Any]) -> str:
    often = "weekly from" if details["weekly"] else "on"
    start = text.when(details["starts_at"], "F")
    return f"night {details['night']} in <#{details['channel']}>, {often} {start}"
