"""A player's attempts, for their export."""

from collections.abc import AsyncIterator
from typing import Any

from storage.daily import attempts, days, venues
from storage.daily.attempts import Attempt
from storage.database import Transaction

_PAGE = 100


async def export(tx: Transaction, server: int, player: int) -> AsyncIterator[list[dict[str, Any]]]:
    after = 0
    while page := await attempts.of_player(tx, server, player, after, _PAGE):
        yield [await _exported(tx, server, attempt) for attempt in page]
        after = page[-1].box


async def _exported(tx: Transaction, server: int, attempt: Attempt) -> dict[str, Any]:
    """Moves give the dice away, and a file can be passed on, so they wait for the day's end."""
    box, verdict = await days.load(tx, server, attempt.box), attempt.verdict
    venue = await venues.of_attempt(tx, server, attempt.number)
    return {
        "number": attempt.number,
        "day": box.day.isoformat(),
        "channel_id": venue and str(venue.channel),
        "parent_channel_id": venue and venue.parent and str(venue.parent),
        "total": attempt.total,
        "streak": attempt.streak,
        "shared": attempt.shared,
        "paid": attempt.pay and attempt.pay.amount,
        "paid_less_because": attempt.pay and attempt.pay.shortfall,
        "expert_total": verdict and verdict.expert,
        "grades": verdict and [[grade.name.lower() for grade in turn] for turn in verdict.grades],
        "moves": attempt.log if box.closed else None,
    }
