"""A table's tokens. Transfers are derived from its state, so no action can forget one."""

from collections import Counter
from dataclasses import replace

from rules import pots
from rules.table.state import Phase, Result, Table, Why
from rules.tokens import Account, Reason, Transfer, wallet


def call_off(table: Table, why: Why) -> Table:
    return replace(
        table, phase=Phase.CALLED_OFF, why=why, nudge_at=None, asked=frozenset(), ready_by=None
    )


def settle(table: Table) -> Table:
    match = table.game_on
    places = match.places
    winners = [seat.player for seat, place in zip(table.seats, places, strict=True) if place == 1]
    result = Result(
        places,
        pots.share_pot(table.pot, places, match.forfeited, table.terms.percents),
        pots.share_pool(table.bets, winners),
    )
    return replace(table, phase=Phase.SETTLED, result=result, nudge_at=None)


def pot_of(table: Table) -> Account:
    return Account("pot", table.number)


def pool_of(table: Table) -> Account:
    return Account("pool", table.number)


def transfers(before: Table, after: Table) -> tuple[Transfer, ...]:
    """What moves when a table goes from one state to the next. Refunds come first."""
    if before.phase is after.phase is Phase.PLAYING:
        return ()
    was, now = _paid_in(before), _paid_in(after)
    refunds = [
        Transfer(escrow, wallet(player), amount, Reason.REFUND)
        for (player, escrow), amount in (was - now).items()
    ]
    stakes = [
        Transfer(
            wallet(player), escrow, amount, Reason.ANTE if escrow.kind == "pot" else Reason.BET
        )
        for (player, escrow), amount in (now - was).items()
    ]
    return (*refunds, *stakes, *(() if before.result else payouts(after)))


def payouts(table: Table) -> tuple[Transfer, ...]:
    if table.result is None:
        return ()
    prizes = (
        Transfer(pot_of(table), wallet(seat.player), amount, Reason.PRIZE)
        for seat, amount in zip(table.seats, table.result.prizes, strict=True)
    )
    bets = (
        Transfer(pool_of(table), wallet(bet.punter), amount, Reason.BET_PAID)
        for bet, amount in zip(table.bets, table.result.bets_paid, strict=True)
    )
    return tuple(transfer for transfer in (*prizes, *bets) if transfer.amount)


def _paid_in(table: Table) -> Counter[tuple[int, Account]]:
    if table.phase is Phase.CALLED_OFF:
        return Counter()
    pot, pool, ante = pot_of(table), pool_of(table), table.ante
    antes = {(seat.player, pot): ante for seat in table.seats}
    return Counter(antes | {(bet.punter, pool): bet.amount for bet in table.bets})


def held(table: Table) -> dict[Account, int]:
    """What its accounts must hold."""
    pot, bets = (table.pot, sum(bet.amount for bet in table.bets)) if table.is_running else (0, 0)
    return {pot_of(table): pot, pool_of(table): bets}
