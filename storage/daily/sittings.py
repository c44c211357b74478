"""An attempt in the shape of a table, so that the table's screens can show it.

Its number there is negative, which no table's is. That is how a button names one.
"""

from dataclasses import dataclass
from datetime import date

from rules.match import Step
from rules.messages import msg
from rules.refusal import Refusal
from storage import players, servers
from storage.daily import attempts, boxes
from storage.daily.attempts import Attempt
from storage.daily.boxes import Box
from storage.database import Transaction
from storage.sitting import Sitting


@dataclass(frozen=True, kw_only=True)
class DailySitting(Sitting):
    day: date
    steps: tuple[Step, ...]


def names_an_attempt(game: int) -> bool:
    return game < 0


async def of(
    tx: Transaction, server: int, box: Box, attempt: Attempt, *, can_attach: bool = True
) -> DailySitting:
    run = attempt.run(box)
    table = run.as_table(-attempt.number, attempt.player, box.dice.commitment)
    people = await players.numbered(tx, server, [attempt.player])
    settings = await servers.settings(tx, server)
    return DailySitting(
        server=server,
        channel=0,
        state=table,
        dice=box.dice,
        people=people,
        settings=settings,
        can_attach=can_attach,
        day=box.day,
        steps=run.steps,
    )


async def revealed(tx: Transaction, server: int, game: int) -> DailySitting:
    """The one way to an attempt for replaying, reviewing or proving it."""
    attempt = await attempts.load(tx, server, -game)
    if attempt is None:
        raise no_such_attempt()
    box = await boxes.load(tx, server, attempt.box)
    if not box.closed:
        raise Refusal(
            msg("The daily box stays secret until its day has ended."), code="daily-sealed"
        )
    return await of(tx, server, box, attempt)


def no_such_attempt() -> Refusal:
    return Refusal(
        msg("That daily box is not here any more. `/play daily` opens today's."),
        code="no-such-daily",
    )
