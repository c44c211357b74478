"""Checks an attempt at the daily box. A finding never quotes a move or a die."""

from collections.abc import AsyncIterator

from rules.refusal import Refusal
from rules.tokens import HOUSE, Reason, wallet
from storage.daily import attempts, days
from storage.daily.endings import key_of
from storage.database import Transaction
from storage.leaderboards import Board, Measure


async def findings(tx: Transaction, server: int, number: int) -> AsyncIterator[str]:
    attempt = await attempts.load(tx, server, number)
    assert attempt
    box = await days.load(tx, server, attempt.box)
    try:
        run = attempt.run(box)
    except (Refusal, LookupError, ValueError):
        yield "its log does not replay"
        return
    if attempt.total != (run.total if run.match.over else None):
        yield "its total is not that of its log"
    if box.closed and attempt.total is None:
        yield "it is unfinished, and its day has closed"
    earlier = await attempts.streak_before(tx, server, box, attempt.player)
    if attempt.streak != (earlier + 1 if attempt.verdict else 0):
        yield "its streak does not follow from the day before"
    credited = await tx.value(
        "SELECT amount FROM credits WHERE server_id = ? AND key = ? AND player = ? AND board = ?",
        *(server, key_of(attempt), attempt.player, Board(Measure.DAILY).key),
    )
    if credited != (attempt.total if attempt.verdict else None):
        yield "what it counted on the day's board is not its total"
    paid = attempt.pay.amount if attempt.pay and attempt.verdict else 0
    owed = [(*HOUSE, *wallet(attempt.player), paid, Reason.DAILY_BOX)] if paid else []
    posted = await tx.rows(
        "SELECT source_kind, source_owner, target_kind, target_owner, amount, reason "
        "FROM transfers WHERE server_id = ? AND key = ?",
        *(server, key_of(attempt)),
    )
    if [*map(tuple, posted)] != owed:
        yield "what it paid is not what the ledger says"


async def stray_payments(tx: Transaction, server: int) -> AsyncIterator[str]:
    sql = "SELECT COUNT(*) FROM transfers WHERE server_id = ? AND reason = ?"
    payments = await tx.value(sql, server, Reason.DAILY_BOX.value)
    sql = "SELECT COUNT(*) FROM daily_attempts WHERE server_id = ? AND paid > 0"
    if payments > await tx.value(sql, server):
        yield "the daily box has made a payment that no attempt earned"
