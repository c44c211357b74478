"""Finishing and paying an attempt, closing a day, and going on under a new secret."""

from dataclasses import replace

from rules.daily import Run, Verdict, seal_entry
from rules.daily_pay import Pay
from rules.tokens import HOUSE, Reason, Transfer, wallet
from storage import ledger, servers
from storage.daily import attempts, days, recaps
from storage.daily.attempts import Attempt
from storage.daily.days import Day
from storage.database import Transaction
from storage.leaderboards import Board, Measure, credits
from storage.leaderboards.credits import Score
from storage.trophies.badges import awarding, deeds

LAPSES_A_BATCH = 100


def key_of(attempt: Attempt) -> str:
    return f"daily:{attempt.number}"


async def finish(
    tx: Transaction, server: int, box: Day, attempt: Attempt, run: Run, verdict: Verdict, now: float
) -> Attempt:
    player, key = attempt.player, key_of(attempt)
    streak = await attempts.streak_before(tx, server, box, player) + 1
    attempt = replace(attempt, log=run.log, total=run.total, streak=streak, verdict=verdict)
    await attempts.save(tx, server, attempt)
    total = Score(player, Board(Measure.DAILY), run.total, replaces=True)
    await credits.add(tx, server, key, [total], now, day=box.day.toordinal())
    longest = await attempts.longest_streak(tx, server, player)
    streaks = Score(player, Board(Measure.STREAKS), longest, replaces=True)
    await credits.add(tx, server, key, [streaks], now)
    await awarding.award(tx, server, key, {player: deeds.at_daily_box(attempt, run)}, now)
    return attempt


async def pay(tx: Transaction, server: int, attempt: Attempt, due: Pay, now: float) -> Attempt:
    await attempts.save(tx, server, attempt := replace(attempt, pay=due))
    if due.amount:
        transfer = Transfer(HOUSE, wallet(attempt.player), due.amount, Reason.DAILY_BOX)
        await ledger.post(tx, server, transfer, key=key_of(attempt), now=now)
    return attempt


async def close_if_over(tx: Transaction, server: int, box: Day, now: float) -> Day:
    if box.closed or now < box.ends_at((await servers.settings(tx, server)).zone):
        return box
    await _close(tx, server, box, now)
    return replace(box, closed=True)


async def attend(tx: Transaction, server: int, number: int, now: float) -> None:
    """Close a box that has fallen due, unless a change of zone has lengthened its day.

    A crowded one takes several batches, so that other servers can write in between.
    """
    if (box := await days.load(tx, server, number)).closed:
        return
    ends_at = box.ends_at((await servers.settings(tx, server)).zone)
    if now >= ends_at or await attempts.any_lapsed(tx, server, number):
        await _close(tx, server, box, now, LAPSES_A_BATCH)
    else:
        await days.set_due(tx, server, number, ends_at)


async def _close(
    tx: Transaction, server: int, box: Day, now: float, most: int | None = None
) -> None:
    """With more than `most` unfinished attempts, it only ends so many, and is due again."""
    unfinished = await attempts.unfinished(tx, server, box.number)
    for attempt in unfinished[:most]:
        run = attempt.run(box).lapsed(box.dice)
        await attempts.save(tx, server, replace(attempt, log=run.log, total=run.total))
    if most and unfinished[most:]:
        await days.set_due(tx, server, box.number, now)
    else:
        await days.set_due(tx, server, box.number, None)
        await recaps.call_for(tx, server, box.number, now)


async def reseal(tx: Transaction, server: int, number: int, secret: bytes) -> None:
    """Every roll that is still to come is drawn from this secret, as the old one may be known."""
    await days.add_secret(tx, server, number, secret)
    for attempt in await attempts.unfinished(tx, server, number):
        await attempts.save(tx, server, replace(attempt, log=(*attempt.log, seal_entry(secret))))
