"""Tables, their logs of moves, and who has a stake at them."""

from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules.table import REDUCER, Phase, Table
from storage import players
from storage.contests.codec import Codec, Unreadable, spelt_out
from storage.contests.rows import COLUMNS, THE_ROW, WRITTEN_OFF, Rows
from storage.database import Row, Transaction
from storage.due import Shards
from storage.leaderboards.result import SELECT_RESULTS, Result
from storage.players import Person
from storage.servers.threads import seen_in
from storage.table.codec import decode_action, decode_table, encode_action, encode_table
from storage.table.sitting import Sitting
from storage.trophies.badges import rows as badges

ROWS = Rows(
    name="tables",
    noun="table",
    log_table="moves",
    log_column="table_number",
    accounts={"pot": "the pot of table", "pool": "the pool of table"},
    reducer=REDUCER,
    codec=Codec(encode_table, decode_table, encode_action, decode_action),
    secret_in_use="closed_at IS NULL",
    timed="TRUE",
    needs_a_look="night = 1 AND phase = 'lobby'",
    is_hurried=True,
    remembers=1_000,
)
KIND = ROWS.name
A_NIGHT = 12 * 60 * 60
MOST_GAMES_A_NIGHT = 30
SEEN_IN = f"(SELECT {seen_in('tables')} FROM tables WHERE {THE_ROW})"

_COLUMNS = f"{COLUMNS}, rematch, closed_at, language, alone"
_FROM = "FROM tables JOIN servers ON servers.id = server_id"
_SELECT = f"SELECT {_COLUMNS} {_FROM}"
_WIDTH, _PERSONS_WIDTH = len(_COLUMNS.split(",")), len(players.SELECT.split(","))
# A row for the table, and one for each person with a stake at it: one trip to the database.
_WITH_PEOPLE = f"""
    SELECT {_COLUMNS}{", NULL" * _PERSONS_WIDTH} {_FROM} WHERE {THE_ROW} AND phase <> ?
    UNION ALL
    SELECT {"NULL, " * _WIDTH}people.* FROM (
        {players.SELECT}
        AND number IN (SELECT player FROM stakes WHERE server_id = ? AND table_number = ?)
    ) people
"""


async def load(tx: Transaction, server: int, number: int) -> Sitting | None:
    # The state of a table that was written off still says that it is open.
    rows = await tx.rows(_WITH_PEOPLE, server, number, WRITTEN_OFF, server, server, number)
    table = next((row[:_WIDTH] for row in rows if row[0] is not None), None)
    staked = [players.from_row(row[_WIDTH:]) for row in rows if row[0] is None]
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


async def count_open(tx: Transaction, server: int) -> int:
    sql = "SELECT COUNT(*) FROM tables WHERE server_id = ? AND closed_at IS NULL"
    return int(await tx.value(sql, server))


async def count_open_on(tx: Transaction, shards: Shards) -> int:
    sql = f"SELECT COUNT(*) FROM tables WHERE closed_at IS NULL AND {shards.where()}"
    return int(await tx.value(sql, *shards.values))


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


async def still_staked(tx: Transaction, server: int, player: int) -> dict[int, int]:
    """`stakes_of`, less the games that they have forfeited."""
    found = await stakes_of(tx, server, player)
    for number in [*found]:
        with suppress(Unreadable):  # a damaged table will be refunded
            sitting = await load(tx, server, number)
            match = sitting.table.match if sitting else None
            if sitting and match and sitting.table.seat_of(player) in match.forfeited:
                del found[number]
    return found


async def night_lobbies(tx: Transaction, server: int) -> list[Sitting]:
    found = []
    for row in await tx.rows(
        f"{_SELECT} WHERE server_id = ? AND closed_at IS NULL AND night = 1 AND phase = 'lobby' "
        "ORDER BY number",
        server,
    ):
        with suppress(Unreadable):
            found.append(await _sitting(tx, row))
    return found


async def export(tx: Transaction, server: int, player: int) -> AsyncIterator[list[dict[str, Any]]]:
    async for page in ROWS.actions_of(tx, server, player):
        yield [{"table_number": n, "at": at, **spelt_out(action)} for n, action, at, _ in page]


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


async def note_rematch(tx: Transaction, server: int, number: int, rematch: int) -> None:
    await tx.run(f"UPDATE tables SET rematch = ? WHERE {THE_ROW}", rematch, server, number)


async def drop_stakes(tx: Transaction, server: int, number: int) -> None:
    await tx.run("DELETE FROM stakes WHERE server_id = ? AND table_number = ?", server, number)


async def save_stakes(tx: Transaction, server: int, before: Table, after: Table) -> None:
    if before.phase is not Phase.LOBBY and after.is_running:
        return
    was = {(player, before.stake_of(player)) for player in before.involved}
    now = {(player, after.stake_of(player)) for player in after.involved if after.is_running}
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
    fields, (*_, rematch, closed_at, language, alone) = ROWS.read(row), row
    fields |= {"settings": fields["settings"].in_language(language), "alone": bool(alone)}
    server, table = fields["server"], fields["state"]
    sitting = Sitting(**fields, people=await _people(tx, server, table, people), rematch=rematch)
    if table.result:
        rows = await tx.rows(f"{SELECT_RESULTS} AND table_number = ?", server, table.number)
        earned = await badges.new_at(tx, server, f"table:{table.number}")
        sitting = replace(sitting, results=tuple(Result(*row) for row in rows), new_badges=earned)
    return await with_earlier_tonight(tx, sitting, closed_at)


async def with_earlier_tonight(tx: Transaction, sitting: Sitting, closed_at: float) -> Sitting:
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
