"""What each Discord role is used for, and why each player is owed one.

A player may be granted one role for several reasons, and keeps it while any of them stands.
Each change leaves an act in the outbox, by which `bot.roles.giving` makes Discord agree.
"""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from rules.refusal import Refusal
from rules.text.messages import Role, msg
from storage import players
from storage.database import Transaction
from storage.due import DueRows, outbox
from storage.leaderboards.changes import Change
from storage.roles import given_roles

DUE = DueRows("role_uses", number="0", can_wait=True)
"""The servers whose prizes may have changed hands."""

_THE_HOLDING = "server_id = ? AND player = ? AND role_id = ?"
_THE_GRANT = f"{_THE_HOLDING} AND purpose = ? AND ref = ?"


class Use(StrEnum):
    """A stored format."""

    CHAMPION = "champion"
    LEADER = "leader"
    BOX = "box"
    SHOP = "shop"
    MODERATOR = "moderator"


PRIZES = (Use.CHAMPION, Use.LEADER, Use.BOX)


class State(StrEnum):
    """A stored format."""

    OWED = "owed"
    GIVEN = "given"
    FAILED = "failed"


class Grant(NamedTuple):
    player: int
    role: int
    use: Use
    ref: int = 0
    """Tells apart the grants of one use, such as two purchases."""


@dataclass(frozen=True)
class SyncRole(outbox.Act):
    """Give the role if a grant of it stands by then. If none does, take it if the bot gave it."""

    can_wait = True
    player: int
    role: int
    erased_user: int | None = None
    """Somebody who has been erased can be found by nothing else."""


async def add_use(tx: Transaction, server: int, role: int, use: Use) -> None:
    """Refuses to let the moderators' role be won or bought, whichever comes first."""
    if use is Use.MODERATOR:
        sql = "SELECT 1 FROM role_grants WHERE server_id = ? AND role_id = ? AND state <> ? LIMIT 1"
        granted = await tx.value(sql, server, role, State.FAILED.value)
        if granted or await uses_of(tx, server, role) - {Use.MODERATOR}:
            raise Refusal(
                msg(
                    "Players can win or buy {role}, or already have, so it cannot be the "
                    "`moderator-role`.",
                    role=Role(role),
                ),
                code="role-is-handed-out",
            )
    elif Use.MODERATOR in await uses_of(tx, server, role):
        raise Refusal(
            msg("{role} is the `moderator-role`, so it cannot be won or bought.", role=Role(role)),
            code="role-is-for-moderators",
        )
    await tx.run(
        "INSERT INTO role_uses (server_id, role_id, purpose) VALUES (?, ?, ?) "
        "ON CONFLICT DO NOTHING",
        *(server, role, use.value),
    )


async def drop_use(tx: Transaction, server: int, role: int, use: Use) -> None:
    """Its grants stand until they are released."""
    sql = "DELETE FROM role_uses WHERE server_id = ? AND role_id = ? AND purpose = ?"
    await tx.run(sql, server, role, use.value)


async def set_use(tx: Transaction, server: int, role: int | None, use: Use) -> None:
    """For a use that has one role at most."""
    if role is not None:
        await add_use(tx, server, role, use)
    sql = "DELETE FROM role_uses WHERE server_id = ? AND purpose = ? AND role_id <> ?"
    await tx.run(sql, server, use.value, role or 0)


async def uses_of(tx: Transaction, server: int, role: int) -> set[Use]:
    sql = "SELECT purpose FROM role_uses WHERE server_id = ? AND role_id = ?"
    return {Use(use) for (use,) in await tx.rows(sql, server, role)}


async def handed_out(tx: Transaction, server: int) -> list[int]:
    """The roles that are prizes or on sale."""
    sql = "SELECT DISTINCT role_id FROM role_uses WHERE server_id = ? AND purpose <> ? ORDER BY 1"
    return [role for (role,) in await tx.rows(sql, server, Use.MODERATOR.value)]


async def role_for(tx: Transaction, server: int, use: Use) -> int | None:
    sql = "SELECT MIN(role_id) FROM role_uses WHERE server_id = ? AND purpose = ?"
    role: int | None = await tx.value(sql, server, use.value)
    return role


async def review_prizes(tx: Transaction, server: int, now: float) -> None:
    """Have the clock do it, so that no game ever waits on a role."""
    await tx.run_soon(
        "UPDATE role_uses SET due_at = ? "
        "WHERE server_id = ? AND purpose IN (?, ?, ?) AND due_at IS NULL",
        *(now, server, *(use.value for use in PRIZES)),
    )


async def note_prizes_reviewed(tx: Transaction, server: int) -> None:
    await tx.run("UPDATE role_uses SET due_at = NULL WHERE server_id = ?", server)


async def follow(tx: Transaction, change: Change) -> None:
    await review_prizes(tx, change.server, change.now)


async def grant(tx: Transaction, server: int, owed: Grant, now: float) -> None:
    """Safe to repeat, which also tries a failed one again."""
    await tx.run(
        "INSERT INTO role_grants (server_id, player, role_id, purpose, ref, state) "
        "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        *(server, *_key(owed), State.OWED.value),
    )
    await move(tx, server, owed, State.FAILED, State.OWED)
    await outbox.add(tx, server, SyncRole(owed.player, owed.role), now)


async def release(tx: Transaction, server: int, held: Grant, now: float) -> None:
    """The role is taken unless another grant of it stands. Safe to repeat."""
    if await _delete(tx, server, held):
        await outbox.add(tx, server, SyncRole(held.player, held.role), now)


async def grants(tx: Transaction, server: int, use: Use) -> dict[Grant, State]:
    rows = await tx.rows(
        "SELECT player, role_id, ref, state FROM role_grants WHERE server_id = ? AND purpose = ? "
        "ORDER BY player",
        *(server, use.value),
    )
    return {Grant(player, role, use, ref): State(state) for player, role, ref, state in rows}


async def standing(tx: Transaction, server: int, player: int, role: int) -> dict[Grant, State]:
    """A player's reasons to have a role."""
    rows = await tx.rows(
        f"SELECT purpose, ref, state FROM role_grants WHERE {_THE_HOLDING} AND state <> ? "
        "ORDER BY purpose, ref",
        *(server, player, role, State.FAILED.value),
    )
    return {Grant(player, role, Use(use), ref): State(state) for use, ref, state in rows}


async def move(tx: Transaction, server: int, owed: Grant, old: State, new: State) -> bool:
    """False if the grant has gone, or was in another state."""
    sql = f"UPDATE role_grants SET state = ? WHERE {_THE_GRANT} AND state = ?"
    return bool(await tx.run(sql, new.value, server, *_key(owed), old.value))


async def export(tx: Transaction, server: int, player: int) -> AsyncIterator[list[dict[str, Any]]]:
    rows = await tx.rows(
        "SELECT role_id, purpose, state FROM role_grants WHERE server_id = ? AND player = ? "
        "ORDER BY role_id, purpose, ref",
        *(server, player),
    )
    if rows:
        yield [{"role_id": str(role), "purpose": use, "state": state} for role, use, state in rows]


async def forget(tx: Transaction, server: int, player: int, now: float) -> None:
    """Take every role that the bot gave a player. Call it while they still have a user id."""
    await tx.run("DELETE FROM role_grants WHERE server_id = ? AND player = ?", server, player)
    for role in sorted(await given_roles.of(tx, server, player)):
        person = (await players.numbered(tx, server, [player]))[player]
        await given_roles.remove(tx, server, player, role)
        await outbox.add(tx, server, SyncRole(player, role, person.user_id), now)


async def _delete(tx: Transaction, server: int, held: Grant) -> bool:
    """True if the player may have the role by it."""
    state = await tx.value(f"SELECT state FROM role_grants WHERE {_THE_GRANT}", server, *_key(held))
    await tx.run(f"DELETE FROM role_grants WHERE {_THE_GRANT}", server, *_key(held))
    return state in (State.OWED, State.GIVEN)


def _key(of: Grant) -> tuple[int, int, str, int]:
    return of.player, of.role, of.use.value, of.ref
