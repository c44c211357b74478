"""Reading and writing a pool, its entries and its log."""

import secrets
from collections import OrderedDict
from dataclasses import replace
from typing import NamedTuple, get_args

from rules.pools import REDUCER, Event, Pool, Stake, actions
from rules.pools.stakes import ACCOUNT_KIND
from storage.contests.codec import Unreadable, of_dataclasses
from storage.contests.rows import THE_ROW, Rows, Stored
from storage.database import Transaction

ROWS = Rows(
    name="pools",
    noun="pool",
    log_table="pool_moves",
    log_column="pool",
    accounts={ACCOUNT_KIND: "the account of pool"},
    reducer=REDUCER,
    # The entries have rows of their own.
    codec=of_dataclasses(Pool, (actions.Open, *get_args(actions.Action)), ("stakes", "former")),
    secret_in_use="phase = 'open'",
    timed="phase = 'closed' AND due_at IS NOT NULL",
    needs_a_look="TRUE",
    changes_unattended=True,
)
KIND = ROWS.name
ENTERED = "(amount > 0 OR picks <> '')"
"""Of a row of `pool_entries`, which stays when its entry is withdrawn."""

_LIVE = "server_id = ? AND closed_at IS NULL"
_CROWD, _CROWDS_REMEMBERED = 50, 32
_NO_STAKE = Stake(0, 0)

Entries = tuple[dict[int, Stake], frozenset[int]]
"""A pool's `stakes` and `former`."""

_crowds: OrderedDict[int, Entries] = OrderedDict()
"""By stamp. A stamp that was rolled back is never read again, so none of these can be stale."""


class StoredPool(Stored[Pool]):
    @property
    def pool(self) -> Pool:
        return self.state


class Listing(NamedTuple):
    """A live pool, without its entries."""

    number: int
    channel: int
    message: int | None
    pool: Pool | None
    """None if it is damaged."""


async def load(tx: Transaction, server: int, number: int) -> StoredPool | None:
    if (row := await ROWS.row(tx, server, number, "stamp")) is None:
        return None
    fields, stamp = ROWS.read(row), row[-1]
    stakes, former = _crowds.get(stamp) or await entries(tx, server, number)
    fields["state"] = replace(fields["state"], stakes=stakes, former=former)
    _remember(stamp, fields["state"])
    return StoredPool(**fields)


async def entries(tx: Transaction, server: int, number: int) -> Entries:
    rows = await tx.rows(
        "SELECT player, turn, amount, choice, entropy, given_up, picks FROM pool_entries "
        "WHERE server_id = ? AND pool = ? ORDER BY turn",
        *(server, number),
    )
    stakes = {
        player: Stake(turn, amount, choice, entropy, bool(given_up), picks)
        for player, turn, amount, choice, entropy, given_up, picks in rows
        if amount or picks
    }
    return stakes, frozenset(row[0] for row in rows if row[0] not in stakes)


async def live(tx: Transaction, server: int) -> list[Listing]:
    rows = await tx.rows(
        f"SELECT number, channel_id, message_id, state FROM pools WHERE {_LIVE} ORDER BY number",
        server,
    )
    return [Listing(n, channel, message, readable(state)) for n, channel, message, state in rows]


async def count_live(tx: Transaction, server: int) -> int:
    return int(await tx.value(f"SELECT COUNT(*) FROM pools WHERE {_LIVE}", server))


async def live_on(tx: Transaction, server: int, event: Event) -> list[int]:
    """Some may have ended in this transaction. A crowd that joins the event asks only once."""
    rows = await tx.rows_at_first(
        f"SELECT number FROM pools WHERE {_LIVE} AND event_kind = ? AND event_number = ?",
        *(server, event.kind, event.number),
    )
    return sorted(number for (number,) in rows)


async def opened_at(tx: Transaction, server: int, number: int) -> float:
    sql = "SELECT at FROM pool_moves WHERE server_id = ? AND pool = ? AND version = 0"
    return float(await tx.value(sql, server, number))


async def save_entries(tx: Transaction, stored: StoredPool, changed: tuple[int, ...]) -> None:
    """Those of these players."""
    pool, key = stored.pool, (stored.server, stored.number)
    if changed:
        stamp = secrets.randbits(63)
        await tx.run_soon(f"UPDATE pools SET stamp = ? WHERE {THE_ROW}", stamp, *key)
        await _save_entries(tx, stored, changed)
        _remember(stamp, pool)


async def _save_entries(tx: Transaction, stored: StoredPool, players: tuple[int, ...]) -> None:
    key = stored.server, stored.number
    stakes = {player: stored.pool.stakes.get(player, _NO_STAKE) for player in players}
    await tx.run_many(
        """
        INSERT INTO pool_entries
            (server_id, pool, player, turn, amount, choice, entropy, given_up, picks)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (server_id, pool, player) DO UPDATE SET turn = excluded.turn,
            amount = excluded.amount, choice = excluded.choice, entropy = excluded.entropy,
            given_up = excluded.given_up, picks = excluded.picks
        """,
        [
            (*key, p, s.order, s.amount, s.on, s.entropy, int(s.given_up), s.picks)
            for p, s in stakes.items()
        ],
    )


def _remember(stamp: int, pool: Pool) -> None:
    """Without this, each of a thousand entrants would read the entries of all the others."""
    if len(pool.stakes) >= _CROWD:
        _crowds[stamp] = pool.stakes, pool.former
        _crowds.move_to_end(stamp)
        if len(_crowds) > _CROWDS_REMEMBERED:
            _crowds.popitem(last=False)


def readable(state: str) -> Pool | None:
    try:
        return ROWS.codec.decode_state(state)
    except Unreadable:
        return None
