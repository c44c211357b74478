"""Reading and writing a pool, its entries and its log."""

import secrets
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.dice import DerivedDice
from rules.pools import Entry, Event, Outcome, Pool, Stake, actions, due_at
from storage import live_messages
from storage.codec import Unreadable
from storage.database import Transaction
from storage.due import Shards
from storage.inserting import insert
from storage.live_messages import FALLS_BEHIND, REDRAW_AFTER, Shown
from storage.pools._codec import decode_action, decode_pool, encode_action, encode_pool
from storage.servers import ServerSettings, decode_settings
from storage.tables import decode_dice

KIND = "pools"
"""Among the kinds of live message, and of stake."""
WRITTEN_OFF = "written-off"
"""The phase of a pool that was too damaged to be refunded by the rules."""
THE_POOL = "server_id = ? AND number = ?"

_LIVE = "server_id = ? AND closed_at IS NULL"
_CROWD, _CROWDS_REMEMBERED = 50, 32
_NO_STAKE = Stake(0, 0)

Entries = tuple[dict[int, Stake], frozenset[int]]
"""A pool's `stakes` and `former`."""

_crowds: OrderedDict[int, Entries] = OrderedDict()
"""By stamp. A stamp that was rolled back is never read again, so none of these can be stale."""


@dataclass(frozen=True)
class StoredPool:
    server: int
    channel: int
    pool: Pool
    dice: DerivedDice
    settings: ServerSettings
    message: int | None = None
    stamp: int = 0
    owed: float = 0
    failed_redraws: int = 0

    @property
    def number(self) -> int:
        return self.pool.number


class Listing(NamedTuple):
    """A live pool, without its entries."""

    number: int
    channel: int
    message: int | None
    pool: Pool | None
    """None if it is damaged."""


async def load(tx: Transaction, server: int, number: int) -> StoredPool | None:
    row = await tx.row(
        "SELECT channel_id, state, secret, settings, message_id, stamp, owed, failed_redraws "
        f"FROM pools JOIN servers ON servers.id = server_id WHERE {THE_POOL} AND phase <> ?",
        *(server, number, WRITTEN_OFF),
    )
    if row is None:
        return None
    channel, state, secret, settings, message, stamp, owed, failed_redraws = row
    stakes, former = _crowds.get(stamp) or await entries(tx, server, number)
    pool = replace(decode_pool(state), stakes=stakes, former=former)
    _remember(stamp, pool)
    return StoredPool(
        *(server, channel, pool, decode_dice(secret), decode_settings(settings)),
        *(message, stamp, owed, failed_redraws),
    )


async def entries(tx: Transaction, server: int, number: int) -> Entries:
    rows = await tx.rows(
        "SELECT player, turn, amount, choice, entropy, given_up FROM pool_entries "
        "WHERE server_id = ? AND pool = ? ORDER BY turn",
        *(server, number),
    )
    stakes = {
        player: Stake(turn, amount, choice, entropy, bool(given_up))
        for player, turn, amount, choice, entropy, given_up in rows
        if amount
    }
    return stakes, frozenset(row[0] for row in rows if row[0] not in stakes)


async def live(tx: Transaction, server: int) -> list[Listing]:
    rows = await tx.rows(
        f"SELECT number, channel_id, message_id, state FROM pools WHERE {_LIVE} ORDER BY number",
        server,
    )
    return [Listing(n, channel, message, _readable(state)) for n, channel, message, state in rows]


async def count_live(tx: Transaction, server: int) -> int:
    return int(await tx.value(f"SELECT COUNT(*) FROM pools WHERE {_LIVE}", server))


async def live_on(tx: Transaction, server: int, event: Event) -> list[int]:
    rows = await tx.rows(
        f"SELECT number FROM pools WHERE {_LIVE} AND event_kind = ? AND event_number = ?",
        *(server, event.kind, event.number),
    )
    return sorted(number for (number,) in rows)


async def log(tx: Transaction, server: int, number: int) -> list[Entry]:
    rows = await tx.rows(
        "SELECT action, at FROM pool_moves WHERE server_id = ? AND pool = ? ORDER BY version",
        *(server, number),
    )
    return [Entry(decode_action(action), at) for action, at in rows]


async def opened_at(tx: Transaction, server: int, number: int) -> float:
    sql = "SELECT at FROM pool_moves WHERE server_id = ? AND pool = ? AND version = 0"
    return float(await tx.value(sql, server, number))


async def create(tx: Transaction, stored: StoredPool, opening: actions.Open, now: float) -> None:
    pool, event = stored.pool, stored.pool.terms.event
    await tx.run(
        """
        INSERT INTO pools (server_id, number, channel_id, host, event_kind, event_number, phase,
                           version, stamp, due_at, unseen_since, redraw_at, secret, state)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        *(stored.server, pool.number, stored.channel, pool.host),
        *(event and event.kind, event and event.number, pool.phase.value, pool.version),
        *(stored.stamp, due_at(pool), now, now + REDRAW_AFTER),
        *(stored.dice.secret.hex(), encode_pool(pool)),
    )
    await _log(tx, stored, opening, pool.host, now)


async def save(
    tx: Transaction,
    before: StoredPool,
    outcome: Outcome,
    action: actions.Action,
    now: float,
) -> StoredPool:
    """Write the next version of a pool, and the action that made it."""
    pool = outcome.pool
    stamp = secrets.randbits(63) if outcome.changed else before.stamp
    after = replace(before, pool=pool, stamp=stamp, owed=0)
    # Whoever takes a press also redraws. Any other change is left to the clock.
    redraw_at = now + REDRAW_AFTER if isinstance(action, actions.Press) else now
    # If the pool has somehow changed since it was read, the log refuses a second such version.
    await tx.run_soon(
        f"""
        UPDATE pools SET version = ?, phase = ?, state = ?, stamp = ?, closed_at = ?, due_at = ?,
            owed = 0, {FALLS_BEHIND}
        WHERE {THE_POOL} AND version = ?
        """,
        *(pool.version, pool.phase.value, encode_pool(pool), stamp),
        *(None if pool.is_live else now, due_at(pool), now, redraw_at),
        *(after.server, pool.number, before.pool.version),
    )
    await _log(tx, after, action, getattr(action, "player", None), now)
    if outcome.changed:
        await _save_entries(tx, after, outcome.changed)
        _remember(stamp, pool)
    if pool.paid:
        entered = "server_id = ? AND pool = ? AND amount > 0"
        await tx.run(f"UPDATE pool_entries SET paid = 0 WHERE {entered}", after.server, pool.number)
        await tx.run_many(
            f"UPDATE pool_entries SET paid = ? WHERE {entered} AND player = ?",
            [(paid, after.server, pool.number, player) for player, paid in pool.paid.items()],
        )
    return after


async def write_off(tx: Transaction, server: int, number: int, now: float) -> bool:
    """End a pool without reading its state. False if it had ended already."""
    changed = await tx.run(
        "UPDATE pools SET phase = ?, closed_at = ?, due_at = NULL, unseen_since = NULL, "
        f"redraw_at = NULL, failed_redraws = 0 WHERE {THE_POOL} AND closed_at IS NULL",
        *(WRITTEN_OFF, now, server, number),
    )
    return bool(changed)


async def replace_secret(tx: Transaction, server: int, number: int, secret: bytes) -> None:
    await tx.run(f"UPDATE pools SET secret = ? WHERE {THE_POOL}", secret.hex(), server, number)


async def note_shown(tx: Transaction, shown: Sequence[Shown]) -> None:
    """One that has changed meanwhile is due at once, since no press may be there to redraw it."""
    await _owe_unseen(tx, shown)
    await live_messages.note_shown(tx, KIND, shown)
    await tx.run_many(
        f"UPDATE pools SET redraw_at = unseen_since WHERE {THE_POOL} AND message_id = ?",
        [(each.server, each.number, each.message) for each in shown],
    )


async def owe_silence(tx: Transaction, shards: Shards, since: float, now: float) -> None:
    """An outage is taken from nobody's time to settle or to dispute."""
    if since < now:
        await tx.run(
            "UPDATE pools SET owed = owed + ?, due_at = ? WHERE closed_at IS NULL "
            "AND (phase = 'closed' AND due_at IS NOT NULL OR due_at <= ?) "
            f"AND {shards.where()}",
            *(now - since, now, now),
        )


async def forgive(tx: Transaction, stored: StoredPool) -> StoredPool:
    """The time that it was owed turns out to move no deadline."""
    await tx.run(
        f"UPDATE pools SET owed = 0, due_at = ? WHERE {THE_POOL}",
        *(due_at(stored.pool), stored.server, stored.number),
    )
    return replace(stored, owed=0)


async def _owe_unseen(tx: Transaction, shown: Sequence[Shown]) -> None:
    """Nobody can dispute a result that Discord would not show, so that time is given back."""
    await tx.run_many(
        f"UPDATE pools SET owed = owed + (? - unseen_since), due_at = ? WHERE {THE_POOL} "
        "AND message_id = ? AND phase = 'closed' AND due_at IS NOT NULL "
        "AND failed_redraws > 0 AND unseen_since < ?",
        [(s.at, s.at, s.server, s.number, s.message, s.at) for s in shown],
    )


async def _save_entries(tx: Transaction, stored: StoredPool, players: tuple[int, ...]) -> None:
    stakes = {player: stored.pool.stakes.get(player, _NO_STAKE) for player in players}
    await insert(
        tx,
        """
        INSERT INTO pool_entries (server_id, pool, player, turn, amount, choice, entropy, given_up)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (server_id, pool, player) DO UPDATE SET turn = excluded.turn,
            amount = excluded.amount, choice = excluded.choice, entropy = excluded.entropy,
            given_up = excluded.given_up
        """,
        [
            (stored.server, stored.number, p, s.order, s.amount, s.on, s.entropy, int(s.given_up))
            for p, s in stakes.items()
        ],
    )


async def _log(
    tx: Transaction,
    stored: StoredPool,
    action: actions.Open | actions.Action,
    player: int | None,
    now: float,
) -> None:
    await tx.run_soon(
        "INSERT INTO pool_moves (server_id, pool, version, player, action, at) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        *(stored.server, stored.number, stored.pool.version, player, encode_action(action), now),
    )


def _remember(stamp: int, pool: Pool) -> None:
    """Without this, each of a thousand entrants would read the entries of all the others."""
    if len(pool.stakes) >= _CROWD:
        _crowds[stamp] = pool.stakes, pool.former
        _crowds.move_to_end(stamp)
        if len(_crowds) > _CROWDS_REMEMBERED:
            _crowds.popitem(last=False)


def _readable(state: str) -> Pool | None:
    try:
        return decode_pool(state)
    except Unreadable:
        return None
