"""Noting whom a slow game must call back, since nobody sits and watches one."""

from dataclasses import dataclass

from bot.context import Context
from rules.table import Table, actions
from storage.database import Transaction
from storage.due import outbox
from storage.table.sitting import Sitting

_LEFT_AT_THE_REMINDER = 0.25
"""Of the timer."""

Wait = tuple[int, int, int]
"""One running of a seat's timer: the seat, the turn, and the seat's presses. A stored format."""


@dataclass(frozen=True)
class TimeRunningOut(outbox.Act):
    """Noted as the timers start. It comes to nothing for those who have moved since."""

    table: int
    waits: tuple[Wait, ...]


@dataclass(frozen=True)
class SlowGameOver(outbox.Act):
    table: int
    absent: tuple[int, ...]


async def note(
    tx: Transaction, before: Sitting, action: actions.Action, after: Table, now: float
) -> None:
    timer, was = after.terms.allowance, before.table
    if timer < after.terms.tuning.slow_timer:
        return
    if not after.terms.untimed and (started := sorted(waits(after) - waits(was))):
        reminder = TimeRunningOut(after.number, tuple(started))
        await outbox.add(tx, before.server, reminder, reminder_at(after, now + timer))
    if after.match and not after.is_running and (absent := _absent(after, action)):
        due_at = now + outbox.HEAD_START if after.terms.untimed else now
        await outbox.add(tx, before.server, SlowGameOver(after.number, absent), due_at)


async def put_off(
    context: Context, reminder: TimeRunningOut, waiting: outbox.Waiting, until: float
) -> None:
    """An outage has moved the deadline, so a reminder that is unsent moves with it."""
    async with context.database.write(waiting.server) as tx:
        await outbox.remove(tx, waiting)
        await outbox.add(tx, waiting.server, reminder, until)


def reminder_at(table: Table, deadline: float) -> float:
    return deadline - table.terms.timer * _LEFT_AT_THE_REMINDER


def waits(table: Table) -> set[Wait]:
    """The people's timers that are running. On a pub night, one covers the whole round."""
    if not (table.match and table.is_running):
        return set()
    return {
        (n, table.match.position.turn, 0 if table.terms.night else seat.presses)
        for n, seat in enumerate(table.seats)
        if seat.deadline is not None and not seat.level
    }


def _absent(table: Table, action: actions.Action) -> tuple[int, ...]:
    """All but whoever ended the game, and those who chose to leave it earlier."""
    if isinstance(action, actions.Play | actions.PlayTurn) and len(table.people) == 1:
        return ()  # they moved only moments before the computer did
    present = action.player if isinstance(action, actions.Play) else None
    left = {n for n in table.game_on.forfeited if not table.ran_out_of_time(n)}
    if isinstance(action, actions.Leave):
        present = action.player
    return tuple(
        seat.player
        for n, seat in enumerate(table.seats)
        if not seat.level and n not in left and seat.player != present
    )
