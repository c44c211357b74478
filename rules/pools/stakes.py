"""A pool's tokens. Transfers are derived from its state, so no action can forget one."""

from dataclasses import replace

from rules.pools.state import Phase, Pool, Why
from rules.tokens import HOUSE, Account, Reason, Transfer, wallet

ACCOUNT_KIND = "wager"
"""The kind `pool` is a table's side pool."""


def account_of(pool: Pool) -> Account:
    return Account(ACCOUNT_KIND, pool.number)


def held(pool: Pool) -> int:
    """What its account must hold."""
    return pool.total if pool.is_running else 0


def refund(pool: Pool, why: Why) -> Pool:
    return replace(pool, phase=Phase.REFUNDED, why=why, nudge_at=None)


def changed(before: Pool, after: Pool) -> tuple[int, ...]:
    """The players whose entries were removed, and then those whose were made or altered."""
    was, now = before.stakes, after.stakes
    if was is now:
        return ()
    removed = [player for player in was if player not in now]
    altered = [p for p, stake in now.items() if (old := was.get(p)) is not stake and old != stake]
    return (*removed, *altered)


def transfers(before: Pool, after: Pool, players: tuple[int, ...]) -> tuple[Transfer, ...]:
    """What moves when a pool goes from one state to the next, and these entries change."""
    escrow, emptied = account_of(after), after.phase is Phase.REFUNDED

    def pay(player: int, amount: int, reason: Reason) -> Transfer:
        if (after.stakes.get(player) or before.stakes[player]).given_up:
            return Transfer(escrow, HOUSE, amount, Reason.ERASED)
        return Transfer(escrow, wallet(player), amount, reason)

    moved = []
    for player in before.stakes if emptied else players:
        more = (0 if emptied else after.stake_of(player)) - before.stake_of(player)
        if more > 0:
            moved.append(Transfer(wallet(player), escrow, more, Reason.BET))
        elif more < 0:
            moved.append(pay(player, -more, Reason.REFUND))
    return (*moved, *(pay(p, won, Reason.BET_PAID) for p, won in after.paid.items() if won))
