"""Whatever is wrong with one pool, for `pubdice check`."""

from dataclasses import replace

from rules.pools import Phase, Pool, due_at, replay, stakes
from rules.tokens import Account
from storage import ledger, replaying
from storage.database import Transaction
from storage.pools import rows
from storage.pools._codec import decode_pool
from storage.tables import decode_dice


async def findings(tx: Transaction, server: int, number: int) -> list[str]:
    row = await tx.row(
        "SELECT phase, version, closed_at, due_at, owed, state, secret FROM pools "
        f"WHERE {rows.THE_POOL}",
        *(server, number),
    )
    assert row
    phase, version, closed_at, falls_due, owed, state, secret = row
    held = await ledger.balance(tx, server, Account(stakes.ACCOUNT_KIND, number))
    if phase == rows.WRITTEN_OFF:
        return [f"it holds {held:,}, and should hold 0"] if held else []
    entered, former = await rows.entries(tx, server, number)
    pool, dice = replace(decode_pool(state), stakes=entered, former=former), decode_dice(secret)
    found = []
    listed = number, phase, version, closed_at is None
    if listed != (pool.number, pool.phase, pool.version, pool.is_live):
        found.append("its number, phase or version is not that of its stored state")
    if not owed and falls_due != due_at(pool):
        found.append("it falls due at another time than its stored state says")
    if held != stakes.held(pool):
        found.append(f"it holds {held:,}, and should hold {stakes.held(pool):,}")
    if await _listed_returns(tx, server, number) != _returns(pool):
        found.append("its list of what each entry returned is wrong")
    if dice.commitment != pool.commitment:
        return [*found, "its secret does not match the seal that it showed"]
    log = await rows.log(tx, server, pool.number)
    replayed = ((outcome.pool, outcome.transfers) for outcome in replay(log, dice))
    escrows = [stakes.account_of(pool)]
    return found + await replaying.findings(tx, server, pool, replayed, escrows, entry="action")


def _returns(pool: Pool) -> dict[int, int]:
    return {p: pool.paid.get(p, 0) for p in pool.stakes} if pool.phase is Phase.SETTLED else {}


async def _listed_returns(tx: Transaction, server: int, number: int) -> dict[int, int]:
    found = await tx.rows(
        "SELECT player, paid FROM pool_entries "
        "WHERE server_id = ? AND pool = ? AND paid IS NOT NULL",
        *(server, number),
    )
    return {row[0]: row[1] for row in found}
