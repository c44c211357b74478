"""One player's part in a server's pools."""

from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from rules.pools import Terms, actions
from storage.contests.codec import Unreadable, spelt_out
from storage.contests.rows import THE_ROW
from storage.database import Transaction
from storage.pools import returns
from storage.pools.rows import ENTERED, ROWS


class Record(NamedTuple):
    """Over the pools that have been settled."""

    entered: int = 0
    won: int = 0
    net: int = 0
    cards: int = 0
    right_picks: int = 0
    out_of: int = 0


async def staked(tx: Transaction, server: int, player: int) -> dict[int, int]:
    """Their entry in each live pool, by its number."""
    return await _entered(tx, server, player, "amount > 0")


async def interests(tx: Transaction, server: int, player: int) -> set[int]:
    """The live pools that they have ever entered."""
    return set(await _entered(tx, server, player))


async def hosting(tx: Transaction, server: int, player: int) -> set[int]:
    sql = "SELECT number FROM pools WHERE server_id = ? AND host = ? AND closed_at IS NULL"
    return {number for (number,) in await tx.rows(sql, server, player)}


async def part_in(tx: Transaction, server: int, player: int) -> set[int]:
    """The live pools that they host, or have an entry in."""
    return {*await _entered(tx, server, player, ENTERED), *await hosting(tx, server, player)}


async def erased_host(tx: Transaction, server: int, number: int) -> int | None:
    host: int | None = await tx.value(
        "SELECT host FROM pools JOIN players "
        "ON players.server_id = pools.server_id AND players.number = host "
        "WHERE pools.server_id = ? AND pools.number = ? AND user_id IS NULL",
        *(server, number),
    )
    return host


async def record(tx: Transaction, server: int, player: int) -> Record:
    row = await tx.row(
        "SELECT COUNT(*), SUM(won), SUM(paid - amount), COUNT(out_of), SUM(right_picks), "
        "SUM(out_of) FROM pool_entries WHERE server_id = ? AND player = ? AND paid IS NOT NULL",
        *(server, player),
    )
    assert row
    return Record(*(int(figure or 0) for figure in row))


async def export(tx: Transaction, server: int, player: int) -> AsyncIterator[list[dict[str, Any]]]:
    """All that they did in any pool, with what each entry returned."""
    async for page in ROWS.actions_of(tx, server, player, "pool_entries", returns.COLUMNS):
        yield [
            {"pool": pool, "at": at, **spelt_out(action), "pool_paid_you": paid}
            | {"you_won": bool(won), "right_picks": right_picks, "out_of": out_of}
            for pool, action, at, paid, won, right_picks, out_of in page
        ]


async def forget(tx: Transaction, server: int, player: int) -> None:
    """Blank what they wrote. A live pool keeps its words, since others have staked on them."""
    for number, state, opening in await tx.rows(
        """
        SELECT number, state, action FROM pools AS p JOIN pool_moves AS m
            ON m.server_id = p.server_id AND m.pool = p.number AND m.version = 0
        WHERE p.server_id = ? AND host = ? AND closed_at IS NOT NULL
        """,
        *(server, player),
    ):
        state_text = opening_text = ""  # what cannot be read cannot be blanked in part
        with suppress(Unreadable):
            pool, action = ROWS.codec.decode_state(state), ROWS.codec.decode_action(opening)
            assert isinstance(action, actions.Open)
            state_text = ROWS.codec.encode_state(replace(pool, terms=_wordless(pool.terms)))
            opening_text = ROWS.codec.encode_action(replace(action, terms=_wordless(action.terms)))
        await tx.run(f"UPDATE pools SET state = ? WHERE {THE_ROW}", state_text, server, number)
        await tx.run(
            "UPDATE pool_moves SET action = ? WHERE server_id = ? AND pool = ? AND version = 0",
            *(opening_text, server, number),
        )


def _wordless(terms: Terms) -> Terms:
    numbers = tuple(str(n) for n, _ in enumerate(terms.outcomes, 1))
    return replace(terms, question="", outcomes=numbers, heading="", times_typed=("", ""))


async def _entered(
    tx: Transaction, server: int, player: int, condition: str = "TRUE"
) -> dict[int, int]:
    rows = await tx.rows(
        "SELECT pool, amount FROM pool_entries "
        f"WHERE server_id = ? AND player = ? AND {condition} AND pool IN "
        "(SELECT number FROM pools WHERE server_id = ? AND closed_at IS NULL) ORDER BY pool",
        *(server, player, server),
    )
    return {row[0]: row[1] for row in rows}
