"""Whatever must keep in step with the boards, in the transaction that changes them.

A follower only writes rows, such as an act for the outbox. It is listed here, and not by a cog,
so that a change made from the terminal is followed too.
"""

from collections.abc import Awaitable, Callable

from storage import box, live_boards, roles, roll_calls, season_plans
from storage.badges import awarding
from storage.changes import Change
from storage.cups import waking
from storage.database import Transaction

Follower = Callable[[Transaction, Change], Awaitable[None]]

FOLLOWERS: list[Follower] = [
    live_boards.follow,
    waking.follow,
    awarding.follow,
    box.follow,
    roles.follow,
    roll_calls.follow,
    season_plans.follow,
]


async def tell(tx: Transaction, change: Change) -> None:
    for follower in FOLLOWERS:
        await follower(tx, change)
