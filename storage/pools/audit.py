"""Whatever is wrong with one pool, for `pubdice check`."""

from collections import Counter
from dataclasses import replace

from rules.dice import DerivedDice
from rules.pools import Phase, Pool, due_at, replay, stakes
from rules.tokens import Account, Transfer
from storage import ledger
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
    return found + await _history(tx, server, pool, dice)


def _returns(pool: Pool) -> dict[int, int]:
    return {p: pool.paid.get(p, 0) for p in pool.stakes} if pool.phase is Phase.SETTLED else {}


async def _listed_returns(tx: Transaction, server: int, number: int) -> dict[int, int]:
    found = await tx.rows(
        "SELECT player, paid FROM pool_entries "
        "WHERE server_id = ? AND pool = ? AND paid IS NOT NULL",
        *(server, number),
    )
    return {row[0]: row[1] for row in found}


async def _history(tx: Transaction, server: int, pool: Pool, dice: DerivedDice) -> list[str]:
    log = await rows.log(tx, server, pool.number)
    replayed, expected = None, Counter[Transfer]()
    try:
        for outcome in replay(log, dice):
            replayed = outcome.pool
            expected.update(outcome.transfers)
    except Exception:
        return [f"its log stops making sense at action {replayed.version + 1 if replayed else 0}"]
    if replayed != pool:
        return ["its log does not replay to its stored state"]
    if Counter(await ledger.through(tx, server, stakes.account_of(pool))) != expected:
        return ["the tokens that went in and out of it are not those of its log"]
    return []
