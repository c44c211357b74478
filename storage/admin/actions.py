"""The record of what moderators have done."""

import json
import re
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from storage import bulk, players, servers
from storage.database import Row, Transaction

_SELECT = "SELECT kind, at, moderator, player, details, reason FROM actions WHERE server_id = ?"
_NUMBERED = _SELECT.replace("SELECT", "SELECT number,")


class ActionKind(StrEnum):
    """A stored format."""

    SETTINGS = "settings"
    HOUSE_RULES = "house-rules"
    CALL_OFF = "call-off"
    REMOVE = "remove"
    BAR = "bar"
    UNBAR = "unbar"
    GRANT = "grant"
    TAKE = "take"
    EXPORT = "export"
    SEASON = "season"
    LIVE_BOARD = "live-board"
    LIVE_BOARD_OFF = "live-board-off"
    SEASON_PLAN = "season-plan"
    ROLES = "roles"
    ROLE_FAILED = "role-failed"
    SCHEDULE = "schedule"
    UNSCHEDULE = "unschedule"
    NIGHT_MISSED = "night-missed"
    IMPORT = "import"
    RESET = "reset"
    SHOP_ADD = "shop-add"
    SHOP_REMOVE = "shop-remove"
    CLOSE_POOL = "close-pool"
    SETTLE_POOL = "settle-pool"
    CANCEL_POOL = "cancel-pool"
    WITHDRAW_RULING = "withdraw-ruling"
    EXTEND_POOL = "extend-pool"
    CANCEL_CUP = "cancel-cup"


@dataclass(frozen=True)
class Action:
    kind: ActionKind
    at: float
    moderator: int | None = None
    """None where the bot itself is reporting."""
    player: int | None = None
    """To whom it was done."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """Never about a person, so that erasing one need not look here."""
    reason: str = ""
    """As the moderator typed it."""


async def record(tx: Transaction, server: int, action: Action, *, key: str) -> None:
    """The database refuses a second action with the same key."""
    number = await servers.next_number(tx, "actions", server)
    await tx.run(
        "INSERT INTO actions (server_id, number, key, kind, moderator, player, details, "
        "reason, at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(server, number, key, action.kind.value, action.moderator, action.player),
        *(json.dumps(action.details), action.reason, action.at),
    )


async def is_recorded(tx: Transaction, server: int, key: str) -> bool:
    return await with_key(tx, server, key) is not None


async def with_key(tx: Transaction, server: int, key: str) -> Action | None:
    row = await tx.row(f"{_SELECT} AND key = ?", server, key)
    return None if row is None else _action(row)


async def latest_number(tx: Transaction, server: int) -> int:
    return await servers.next_number(tx, "actions", server) - 1


async def up_to(tx: Transaction, server: int, number: int, most: int) -> list[Action]:
    """Newest first. Actions are numbered from 1, with no gaps."""
    rows = await tx.rows(
        f"{_SELECT} AND number <= ? ORDER BY number DESC LIMIT ?", server, number, most
    )
    return [_action(row) for row in rows]


async def was_set(tx: Transaction, server: int, setting: str) -> bool:
    sql = "SELECT 1 FROM actions WHERE server_id = ? AND kind = ? AND details LIKE ? LIMIT 1"
    return bool(await tx.value(sql, server, ActionKind.SETTINGS.value, f'%"{setting}":%'))


async def who_last_set(tx: Transaction, server: int, setting: str) -> int | None:
    """The moderator's user id."""
    user: int | None = await tx.value(
        "SELECT user_id FROM actions JOIN players ON players.server_id = actions.server_id "
        "AND players.number = moderator WHERE actions.server_id = ? AND kind = ? "
        "AND details LIKE ? ORDER BY actions.number DESC LIMIT 1",
        *(server, ActionKind.SETTINGS.value, f'%"{setting}":%'),
    )
    return user


async def export(tx: Transaction, server: int, player: int) -> AsyncIterator[list[dict[str, Any]]]:
    """What was done by a player or to them, with nothing about anybody else."""
    theirs = f"{_NUMBERED} AND ? IN (moderator, player)"
    async for rows in bulk.pages(tx, theirs, "number", server, player):
        yield [
            {
                "action": action.kind.value,
                "at": action.at,
                "by_you": action.moderator == player,
                "to_you": action.player == player,
                "details": dict(action.details),
                "reason": action.reason if action.player in (player, None) else "",
            }
            for action in (_action(row[1:]) for row in rows)
        ]


async def forget(tx: Transaction, server: int, player: int) -> None:
    """Blank the reasons for what was done to a player. Call it while they still have a name.

    A bar outlasts them, so its reason stays, without their name or id.
    """
    person = (await players.numbered(tx, server, [player])).get(player)
    bar = await _last_bar(tx, server, player) if person and person.barred else None
    await tx.run(
        "UPDATE actions SET reason = '' WHERE server_id = ? AND player = ?", server, player
    )
    if person and bar:
        number, action = bar
        await tx.run(
            "UPDATE actions SET reason = ? WHERE server_id = ? AND number = ?",
            *(_without(person, action.reason), server, number),
        )


async def standing_bar(tx: Transaction, server: int, player: int) -> Action | None:
    """The bar on a player number, unless it was lifted from that number."""
    bar = await _last_bar(tx, server, player)
    return bar[1] if bar else None


async def _last_bar(tx: Transaction, server: int, player: int) -> tuple[int, Action] | None:
    row = await tx.row(
        f"{_NUMBERED} AND player = ? AND kind IN (?, ?) ORDER BY number DESC LIMIT 1",
        *(server, player, ActionKind.BAR.value, ActionKind.UNBAR.value),
    )
    return (row[0], _action(row[1:])) if row and row[1] == ActionKind.BAR else None


def _without(person: players.Person, reason: str) -> str:
    marks = [f"<@!?{person.user_id}>", str(person.user_id)]
    if name := " ".join(person.name.split()):
        marks.append(rf"(?<!\w){re.escape(name)}(?!\w)")
    return re.sub("|".join(marks), "(erased)", reason, flags=re.IGNORECASE)


def _action(row: Row) -> Action:
    kind, at, moderator, player, details, reason = row
    return Action(ActionKind(kind), at, moderator, player, json.loads(details), reason)
