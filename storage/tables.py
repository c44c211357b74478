"""Tables, their logs of moves, and who has a stake at them."""

from collections.abc import Iterable
from dataclasses import replace

from rules.dice import DerivedDice
from rules.table import Entry, Phase, Table, actions, apply, timing
from storage import players
from storage.badges import rows as badges
from storage.codec import Unreadable, decode_action, decode_table, encode_action, encode_table
from storage.database import Row, Transaction
from storage.due import Shards
from storage.live_messages import FALLS_BEHIND
from storage.live_messages import REDRAW_AFTER as REDRAW_AFTER
from storage.players import Person
from storage.servers import decode_settings
from storage.sitting import Sitting
from storage.standings.result import SELECT_RESULTS, Result

KIND = "tables"
"""Among the kinds of live message."""
A_NIGHT = 12 * 60 * 60
MOST_GAMES_A_NIGHT = 30
WRITTEN_OFF = "written-off"
"""The phase of a table that was too damaged to be called off by the rules."""

THE_TABLE = "server_id = ? AND number = ?"
_COLUMNS = (
    "server_id, channel_id, state, secret, settings, can_attach, message_id, rematch, owed, "
    "unseen_since, failed_redraws, closed_at"
)
_FROM = "FROM tables JOIN servers ON servers.id = server_id"
_SELECT = f"SELECT {_COLUMNS} {_FROM}"
_WIDTH, _PERSONS_WIDTH = len(_COLUMNS.split(",")), len(players._SELECT.split(","))
# A row for the table, and one for each person with a stake at it: one trip to the database.
_WITH_PEOPLE = f"""
    SELECT {_COLUMNS}{", NULL" * _PERSONS_WIDTH} {_FROM} WHERE {THE_TABLE} AND phase <> ?
    UNION ALL
    SELECT {"NULL, " * _WIDTH}people.* FROM (
        {players._SELECT}
        AND number IN (SELECT player FROM stakes WHERE server_id = ? AND table_number = ?)
    ) people
"""


async def load(tx: Transaction, server: int, number: int) -> Sitting | None:
    # The state of a table that was written off still says that it is open.
    rows = await tx.rows(_WITH_PEOPLE, server, number, WRITTEN_OFF, server, server, number)
    table = next((row[:_WIDTH] for row in rows if row[0] is not None), None)
    staked = [players._person(row[_WIDTH:]) for row in rows if row[0] is None]
    return None if table is None else await _sitting(tx, table, staked)


async def open_in(tx: Transaction, server: int, channel: int) -> Sitting | None:
    row = await tx.row(
        f"{_SELECT} WHERE server_id = ? AND channel_id = ? AND closed_at IS NULL", server, channel
    )
    return None if row is None else await _sitting(tx, row)


async def last_settled_in(tx: Transaction, server: int, channel: int) -> Sitting | None:
    row = await tx.row(
        f"{_SELECT} WHERE server_id = ? AND channel_id = ? AND closed_at IS NOT NULL "
        "AND phase = 'settled' ORDER BY closed_at DESC, number DESC LIMIT 1",
        *(server, channel),
    )
    return None if row is None else await _sitting(tx, row)


async def open_channels(tx: Transaction, server: int) -> dict[int, int]:
    """The channel of each open table, by the table's number."""
    rows = await tx.rows(
        "SELECT number, channel_id FROM tables WHERE server_id = ? AND closed_at IS NULL", server
    )
    return {row[0]: row[1] for row in rows}


async def message_in(tx: Transaction, server: int, channel: int) -> tuple[int, int | None]:
    """The number and the message of a channel's open table."""
    row = await tx.row(
        "SELECT number, message_id FROM tables "
        "WHERE server_id = ? AND channel_id = ? AND closed_at IS NULL",
        *(server, channel),
    )
    return (0, None) if row is None else (row[0], row[1])


async def count_open(tx: Transaction, server: int) -> int:
    sql = "SELECT COUNT(*) FROM tables WHERE server_id = ? AND closed_at IS NULL"
    return int(await tx.value(sql, server))


async def count_open_on(tx: Transaction, shards: Shards) -> int:
    sql = f"SELECT COUNT(*) FROM tables WHERE closed_at IS NULL AND {shards.where()}"
    return int(await tx.value(sql))


async def channel_playing_for_the_box(tx: Transaction, server: int) -> int | None:
    channel: int | None = await tx.value(
        "SELECT channel_id FROM tables "
        "WHERE server_id = ? AND closed_at IS NULL AND for_the_box = 1",
        server,
    )
    return channel


async def stakes_of(tx: Transaction, server: int, player: int) -> dict[int, int]:
    """What a player has at stake at each open table where they sit or bet, by its number."""
    rows = await tx.rows(
        "SELECT table_number, amount FROM stakes WHERE server_id = ? AND player = ?", server, player
    )
    return {row[0]: row[1] for row in rows}


async def log(tx: Transaction, server: int, number: int) -> list[Entry]:
    rows = await tx.rows(
        "SELECT action, at FROM moves WHERE server_id = ? AND table_number = ? ORDER BY version",
        *(server, number),
    )
    return [Entry(decode_action(action), at) for action, at in rows]


async def pressed_in(
    tx: Transaction, server: int, channel: int, since: float, now: float
) -> set[int]:
    """The people who have acted at any of a channel's tables in that time."""
    rows = await tx.rows(
        """
        SELECT DISTINCT player FROM (
            SELECT number FROM tables WHERE server_id = ? AND channel_id = ? AND closed_at IS NULL
            UNION ALL
            SELECT number FROM tables WHERE server_id = ? AND channel_id = ? AND closed_at > ?
        ) lately CROSS JOIN moves
        WHERE server_id = ? AND table_number = lately.number AND at > ? AND at <= ?
        """,
        *(server, channel, server, channel, since, server, since, now),
    )
    return {player for (player,) in rows if player}


async def create(tx: Transaction, sitting: Sitting, opening: actions.Open, now: float) -> None:
    table = sitting.table
    await tx.run(
        """
        INSERT INTO tables (server_id, number, channel_id, can_attach, night, for_the_box, phase,
                            version, changed_at, due_at, unseen_since, redraw_at, secret, state)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        *(sitting.server, table.number, sitting.channel, int(sitting.can_attach)),
        *(int(table.terms.night), int(table.terms.for_the_box), table.phase.value, table.version),
        *(now, timing.due_at(table), now, now + REDRAW_AFTER),
        *(sitting.dice.secret.hex(), encode_table(table)),
    )
    await _log(tx, sitting, opening, now)


async def save(
    tx: Transaction, before: Sitting, table: Table, action: actions.Action, now: float
) -> Sitting:
    """Write the next version of a table, and the action that made it."""
    after = replace(before, table=table, owed=0, lags=True)
    # If the table has somehow changed since it was read, the log refuses a second such version.
    await tx.run_soon(
        f"""
        UPDATE tables SET version = ?, phase = ?, state = ?, closed_at = ?, due_at = ?, owed = 0,
            can_attach = ?, changed_at = ?, {FALLS_BEHIND}
        WHERE {THE_TABLE} AND version = ?
        """,
        *(table.version, table.phase.value, encode_table(table), None if table.is_open else now),
        *(timing.due_at(table), int(after.can_attach), now, now, now + REDRAW_AFTER),
        *(after.server, table.number, before.table.version),
    )
    await _log(tx, after, action, now)
    if before.table.phase is Phase.LOBBY or not table.is_open:
        await _save_stakes(tx, after.server, before.table, table)
    return await _with_earlier_tonight(tx, after, now)


async def reseal(tx: Transaction, sitting: Sitting, secret: bytes, now: float) -> None:
    """Have a new secret take over. Nobody has acted, so the table is owed the time that it was."""
    key = sitting.server, sitting.number
    action = actions.Reseal(DerivedDice(secret).commitment)
    await save(tx, sitting, apply(sitting.table, action, sitting.dice, now).table, action, now)
    used = (sitting.dice.secret, *sitting.dice.later) if sitting.table.match else ()
    await tx.run(
        f"UPDATE tables SET secret = ?, owed = ?, due_at = due_at + ? WHERE {THE_TABLE}",
        *(",".join(map(bytes.hex, (*used, secret))), sitting.owed, sitting.owed, *key),
    )


async def note_rematch(tx: Transaction, server: int, number: int, rematch: int) -> None:
    await tx.run(f"UPDATE tables SET rematch = ? WHERE {THE_TABLE}", rematch, server, number)


async def write_off(tx: Transaction, server: int, number: int, now: float) -> bool:
    """Close a table without reading its state. False if it had closed already."""
    await tx.run("DELETE FROM stakes WHERE server_id = ? AND table_number = ?", server, number)
    changed = await tx.run(
        "UPDATE tables SET phase = ?, closed_at = ?, due_at = NULL "
        f"WHERE {THE_TABLE} AND closed_at IS NULL",
        *(WRITTEN_OFF, now, server, number),
    )
    return bool(changed)


def decode_dice(secret: str) -> DerivedDice:
    try:
        first, *later = map(bytes.fromhex, secret.split(","))
        return DerivedDice(first, tuple(later))
    except (AttributeError, TypeError, ValueError):
        raise Unreadable("its secret cannot be read") from None


async def _log(
    tx: Transaction, sitting: Sitting, action: actions.Open | actions.Action, now: float
) -> None:
    await tx.run_soon(
        "INSERT INTO moves (server_id, table_number, version, action, at, player) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        *(sitting.server, sitting.number, sitting.table.version, encode_action(action), now),
        actions.presser(action),
    )


async def _save_stakes(tx: Transaction, server: int, before: Table, after: Table) -> None:
    was = {(player, before.stake_of(player)) for player in before.involved}
    now = {(player, after.stake_of(player)) for player in after.involved if after.is_open}
    if gone := was - now:
        await tx.run_many(
            "DELETE FROM stakes WHERE server_id = ? AND table_number = ? AND player = ?",
            [(server, after.number, player) for player, _ in gone],
        )
    if new := now - was:
        await tx.run_many(
            "INSERT INTO stakes (server_id, table_number, player, amount) VALUES (?, ?, ?, ?)",
            [(server, after.number, player, amount) for player, amount in new],
        )


async def _people(
    tx: Transaction, server: int, table: Table, at_hand: Iterable[Person]
) -> dict[int, Person]:
    numbers = table.involved.union(table.reserved)
    people = {person.number: person for person in at_hand}
    if people.keys() >= numbers:
        return players.told_apart({number: people[number] for number in sorted(numbers)})
    return await players.numbered(tx, server, numbers)


async def _sitting(tx: Transaction, row: Row, people: Iterable[Person] = ()) -> Sitting:
    server, channel, state, secret, settings, can_attach, message, rematch, *rest = row
    owed, unseen_since, failed_redraws, closed_at = rest
    table = decode_table(state)
    sitting = Sitting(
        server=server,
        channel=channel,
        table=table,
        dice=decode_dice(secret),
        people=await _people(tx, server, table, people),
        settings=decode_settings(settings),
        can_attach=bool(can_attach),
        message=message,
        rematch=rematch,
        owed=owed,
        lags=unseen_since is not None,
        failed_redraws=failed_redraws,
    )
    if table.result:
        rows = await tx.rows(f"{SELECT_RESULTS} AND table_number = ?", server, table.number)
        earned = await badges.new_at(tx, server, f"table:{table.number}")
        sitting = replace(sitting, results=tuple(Result(*row) for row in rows), new_badges=earned)
    return await _with_earlier_tonight(tx, sitting, closed_at)


async def _with_earlier_tonight(tx: Transaction, sitting: Sitting, closed_at: float) -> Sitting:
    if not (sitting.table.terms.night and sitting.table.result):
        return sitting
    rows = await tx.rows(
        """
        SELECT state FROM tables
        WHERE server_id = ? AND channel_id = ? AND closed_at > ? AND number < ?
            AND night = 1 AND phase = 'settled'
        ORDER BY closed_at DESC LIMIT ?
        """,
        *(sitting.server, sitting.channel, closed_at - A_NIGHT, sitting.number),
        MOST_GAMES_A_NIGHT - 1,
    )
    earlier = tuple(decode_table(state) for (state,) in rows)
    others = await players.numbered(tx, sitting.server, {n for t in earlier for n in t.people})
    return replace(sitting, earlier_tonight=earlier, people={**others, **sitting.people})
