"""A moderator's action and its record are one transaction."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bot.context import Context
from bot.visitor import Visitor
from rules.refusal import Refusal
from rules.text.messages import msg
from storage import players, servers
from storage.admin import actions
from storage.admin.actions import Action, ActionKind
from storage.database import Transaction
from storage.due import outbox
from storage.players import Person
from storage.servers import ServerSettings

LONGEST_REASON = 200


class Done(NamedTuple):
    """A recorded action, with all that is needed to tell of it."""

    action: Action
    people: Mapping[int, Person]
    settings: ServerSettings


@dataclass(frozen=True)
class LogCopy(outbox.Act):
    """Post an action in the log channel."""

    can_wait = True
    action: int
    channel: int


async def record(
    context: Context,
    tx: Transaction,
    moderator: Visitor,
    kind: ActionKind,
    details: Mapping[str, Any] | None = None,
    *,
    player: Person | None = None,
    reason: str = "",
) -> Done:
    """Refuses an interaction that has been recorded before."""
    key = f"interaction:{moderator.interaction}"
    if await actions.is_recorded(tx, moderator.server, key):
        raise Refusal(
            msg("That has already been done. `/admin log` shows it."), code="already-done"
        )
    who = await context.enrol(tx, moderator)
    whom = player.number if player else None
    action = Action(kind, context.now(), who.number, whom, details or {}, _tidy(reason))
    return await write(tx, moderator.server, action, key)


async def write(tx: Transaction, server: int, action: Action, key: str) -> Done:
    await actions.record(tx, server, action, key=key)
    (done,) = await explain(tx, server, [action])
    if done.settings.log_channel:
        await send_copy(tx, server, action, done.settings.log_channel)
    return done


async def send_copy(tx: Transaction, server: int, latest: Action, channel: int) -> None:
    copy = LogCopy(await actions.latest_number(tx, server), channel)
    await outbox.add(tx, server, copy, latest.at + (outbox.HEAD_START if latest.moderator else 0))


async def explain(tx: Transaction, server: int, found: list[Action]) -> list[Done]:
    numbers = {n for action in found for n in (action.moderator, action.player) if n}
    people = await players.numbered(tx, server, numbers)
    settings = await servers.settings(tx, server)
    return [Done(await _noted(tx, server, action, people), people, settings) for action in found]


async def _noted(
    tx: Transaction, server: int, action: Action, people: Mapping[int, Person]
) -> Action:
    """Marks a bar that still stood when its player erased themselves."""
    if action.kind is not ActionKind.BAR or not action.player or people[action.player].user_id:
        return action
    stood = await actions.standing_bar(tx, server, action.player) == action
    return replace(action, details={**action.details, "outlasted_erasure": stood})


def _tidy(reason: str) -> str:
    if len(reason) > LONGEST_REASON:
        raise Refusal(
            msg("`reason` can be at most {most} characters.", most=LONGEST_REASON),
            code="reason-too-long",
        )
    # PostgreSQL cannot store a null character.
    return " ".join(reason.replace("\0", " ").split())
