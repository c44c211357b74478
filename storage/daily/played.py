"""An attempt with all that is needed to draw it."""

from dataclasses import dataclass

from rules.daily import Run
from rules.refusal import Refusal
from rules.text.messages import msg
from storage import players
from storage.daily import attempts, days
from storage.daily.attempts import Attempt
from storage.daily.days import Day
from storage.database import Transaction
from storage.players import Person


@dataclass(frozen=True)
class Played:
    server: int
    box: Day
    """Holds the secret, which nobody may see before the day has ended."""
    attempt: Attempt
    run: Run
    person: Person


async def of(tx: Transaction, server: int, box: Day, attempt: Attempt) -> Played:
    people = await players.numbered(tx, server, [attempt.player])
    return Played(server, box, attempt, attempt.run(box), people[attempt.player])


async def revealed(tx: Transaction, server: int, number: int) -> Played:
    """The one way to an attempt for replaying, reviewing or proving it."""
    attempt = await attempts.load(tx, server, number)
    if attempt is None:
        raise no_such_attempt()
    box = await days.load(tx, server, attempt.box)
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
