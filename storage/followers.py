"""Whatever must keep in step with the boards, in the transaction that changes them.

A follower only writes rows, such as an act for the outbox. It is listed here, and not by a cog,
so that a change made from the terminal is followed too.
"""

from collections.abc import Awaitable, Callable

from storage import roles
from storage.cups import waking
from storage.database import Transaction
from storage.leaderboards import live_boards, roll_calls
from storage.leaderboards.changes import Change
from storage.seasons import plans
from storage.trophies import reigns
from storage.trophies.badges import awarding

Follower = Callable[[Transaction, Change], Awaitable[None]]

FOLLOWERS: list[Follower] = [
    live_boards.follow,
    waking.follow,
    awarding.follow,
    reigns.follow,
    roles.follow,
    roll_calls.follow,
    plans.follow,
]


async def tell(tx: Transaction, change: Change) -> None:
    for follower in FOLLOWERS:
        await follower(tx, change)
