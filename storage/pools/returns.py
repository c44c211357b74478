"""What each entry came to, which is listed beside it once its pool has paid."""

from collections import defaultdict
from typing import NamedTuple

from rules.pools import Kind, Phase, Pool, card
from storage.database import Transaction
from storage.sql import marks


class Return(NamedTuple):
    """The fields are columns of `pool_entries`."""

    paid: int
    won: int
    """The winner of a free card is paid nothing."""
    right_picks: int | None
    out_of: int | None
    """How many of a card's fixtures were not void."""


COLUMNS = ", ".join(Return._fields)


def of(pool: Pool) -> dict[int, Return]:
    if pool.phase is not Phase.SETTLED:
        return {}
    rights, out_of = {}, None
    if pool.terms.kind is Kind.CARD:
        results = card.results_of(pool)
        rights, out_of = card.rights_at(pool, results), len(results) - results.count(card.VOID)
    return {
        player: Return(
            pool.paid.get(player, 0), int(player in pool.paid), rights.get(player), out_of
        )
        for player in pool.stakes
    }


async def save(tx: Transaction, server: int, pool: Pool) -> None:
    """Entries that came to the same share a statement, so a crowd takes only a few."""
    alike: defaultdict[Return, list[int]] = defaultdict(list)
    for player, returned in of(pool).items():
        alike[returned].append(player)
    for returned, players in alike.items():
        await tx.run_soon(
            f"UPDATE pool_entries SET ({COLUMNS}) = ({marks(returned)}) "
            f"WHERE server_id = ? AND pool = ? AND player IN ({marks(players)})",
            *(*returned, server, pool.number, *players),
        )


async def listed(tx: Transaction, server: int, number: int) -> dict[int, Return]:
    rows = await tx.rows(
        f"SELECT player, {COLUMNS} FROM pool_entries "
        "WHERE server_id = ? AND pool = ? AND paid IS NOT NULL",
        *(server, number),
    )
    return {row[0]: Return(*row[1:]) for row in rows}
