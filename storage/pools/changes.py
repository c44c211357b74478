"""The one way in which a stored pool changes, whoever asks: a player, the clock or an event."""

import logging
from contextlib import suppress

from rules.dice import DerivedDice
from rules.pools import Event, Outcome, Phase, Why, actions, apply, timing
from rules.pools.stakes import ACCOUNT_KIND
from rules.pools.terms import WAITS
from rules.refusal import Stale
from rules.tokens import Account
from storage import credits, ledger, live_messages, outbox, write_offs
from storage.codec import Unreadable
from storage.database import Transaction
from storage.pools import notices, personal, rows
from storage.pools.rows import StoredPool
from storage.standings import Board, Measure

log = logging.getLogger(__name__)

_WORDS_OUTLAST_A_POOL_BY = 24 * 60 * 60
"""An erased host's words are needed for as long as the result may still have to be posted."""


async def carry_out(
    tx: Transaction, stored: StoredPool, action: actions.Action, now: float
) -> StoredPool:
    return await write(tx, stored, action, apply(stored.pool, action, stored.dice, now), now)


async def write(
    tx: Transaction, before: StoredPool, action: actions.Action, outcome: Outcome, now: float
) -> StoredPool:
    """Write the pool, its log, its tokens, its standings and its notices.

    The caller has checked that an entry is affordable.
    """
    server, pool, name = before.server, outcome.pool, f"pool:{before.number}"
    # This comes first because it reads, and all of an entry's writes can then go with the commit.
    if isinstance(action, actions.Enter) and not before.pool.has_entered(action.player):
        await credits.note_entry(tx, server, name, action.player, now)
    after = await rows.save(tx, before, outcome, action, now)
    # A payout's key leaves out the version, so that the database refuses a second one.
    key = f"{name}:{pool.version if pool.is_live else 'payout'}"
    await ledger.post_all(tx, server, outcome.transfers, key=key, now=now, covered=True)
    if pool.phase is Phase.SETTLED:
        scores = [
            credits.Score(player, Board(Measure.NET), pool.paid.get(player, 0) - stake.amount)
            for player, stake in pool.stakes.items()
        ]
        await credits.add(tx, server, name, scores, now)
    await outbox.add_all(tx, server, notices.called_for(before.pool, action, outcome), now)
    if not pool.is_live:
        await _forget_erased_host(tx, server, pool.number, now)
    return after


async def bring_up_to_date(tx: Transaction, stored: StoredPool, now: float) -> StoredPool:
    """Give it the time that it is owed, and today's rules. This comes before any other action."""
    if stored.owed:
        try:
            stored = await carry_out(tx, stored, actions.GiveTime(stored.owed), now)
        except Stale:
            stored = await rows.forgive(tx, stored)
    if stored.pool.is_live and stored.pool.terms.waits is None:
        opened_at = await rows.opened_at(tx, stored.server, stored.number)
        stored = await carry_out(tx, stored, actions.Adopt(WAITS, opened_at), now)
    return stored


async def act(
    tx: Transaction, server: int, number: int, action: actions.Action, now: float
) -> None:
    """For what nobody can be refused. A damaged pool is refunded, and holds nothing else up."""
    try:
        stored = await rows.load(tx, server, number)
    except Unreadable as error:
        log.error("Pool %d of server %d is written off: %s.", number, server, error)
        await write_off(tx, server, number, now)
        return
    if stored:
        with suppress(Stale):
            await carry_out(tx, await bring_up_to_date(tx, stored, now), action, now)


async def wait_for_ping(tx: Transaction, stored: StoredPool, now: float) -> StoredPool:
    """A result's wait starts again for as long as Discord is refusing one of its pings."""
    posted = stored.pool.hearing.posted
    if posted and stored.pool.is_live and not stored.pool.disputed and posted.pays_at <= now:
        refused = await outbox.pending(tx, stored.server, notices.PoolNotice, failures=1)
        if any(notice.announces(stored.pool) for notice in refused):
            return await carry_out(tx, stored, timing.whole_wait_again(posted, now), now)
    return stored


async def note_late_ping(
    tx: Transaction, server: int, notice: notices.PoolNotice, now: float
) -> None:
    """Those who are told late get as long to answer as anybody."""
    stored = await rows.load(tx, server, notice.pool)
    if stored and (posted := stored.pool.hearing.posted) and notice.announces(stored.pool):
        await act(tx, server, notice.pool, timing.whole_wait_again(posted, now), now)


async def hear(
    tx: Transaction, server: int, event: Event, news: actions.News | actions.CallOff, now: float
) -> None:
    for number in await rows.live_on(tx, server, event):
        await act(tx, server, number, news, now)


async def refund(tx: Transaction, server: int, number: int, why: Why, now: float) -> None:
    await act(tx, server, number, actions.CallOff(why), now)


async def withdraw_everywhere(tx: Transaction, server: int, player: int, now: float) -> None:
    """For an erasure: open entries come back, and closed ones are left to the house."""
    for number in sorted(await personal.part_in(tx, server, player)):
        await act(tx, server, number, actions.Erase(player), now)
    # Any pool may also name them as its host, its settler or one of its outcomes.
    for found in await live_messages.open_in(tx, [rows.KIND], server):
        await live_messages.note_behind(tx, found.key, now)


async def reseal(tx: Transaction, server: int, number: int, secret: bytes, now: float) -> None:
    """Have a new secret make the draw, if that is still to come."""
    commitment = DerivedDice(secret).commitment
    await act(tx, server, number, actions.Reseal(commitment), now)
    stored = await rows.load(tx, server, number)
    if stored and stored.pool.commitment == commitment:
        await rows.replace_secret(tx, server, number, secret)


async def write_off(tx: Transaction, server: int, number: int, now: float) -> None:
    """End a damaged pool, and refund it by the ledger alone."""
    if await rows.write_off(tx, server, number, now):
        await _forget_erased_host(tx, server, number, now)
        await write_offs.refund(tx, server, Account(ACCOUNT_KIND, number), now)


async def _forget_erased_host(tx: Transaction, server: int, number: int, now: float) -> None:
    if host := await personal.erased_host(tx, server, number):
        await outbox.add(tx, server, notices.ForgetHost(host), now + _WORDS_OUTLAST_A_POOL_BY)
