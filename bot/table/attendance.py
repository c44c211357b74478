"""Who is there at a table, and calling back those who are not."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from bot.recent import Recent
from bot.visitor import Visitor
from rules.table import Phase, Table, actions, lobby, play
from storage.database import Transaction
from storage.due import outbox
from storage.table import tables
from storage.table.sitting import Sitting

THERE_FOR = 3 * 60

_Starter = actions.Start | actions.Ready | actions.Join | actions.TimeUp


@dataclass(frozen=True)
class CalledBack(outbox.Act):
    """They are to be pinged, because their game waits for them or their night has started."""

    table: int
    players: tuple[int, ...]


@dataclass(frozen=True)
class GuestJoined(outbox.Act):
    table: int
    host: int
    guest: int


class Attendance:
    """The tables' logs already say who has acted, so a move costs nothing more.

    A press that changes nothing is only remembered. If a restart forgets it, its player is asked.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._glances = Recent[float](THERE_FOR, now)

    def note_glance(self, visitor: Visitor) -> None:
        self._glances.put((visitor.place.channel, visitor.user_id), self._now())

    async def tell(
        self, tx: Transaction, sitting: Sitting, action: actions.Action
    ) -> actions.Action:
        """The action, saying who is away if it could start the game or call its host."""
        table = sitting.table
        if isinstance(action, actions.Nudge) and table.terms.untimed:
            # It is put off, not dropped, since they may have left a moment ago.
            is_needed = await self.away(tx, sitting, play.idlers(table))
            return action if is_needed else actions.Nudge(put_off=THERE_FOR)
        if not (isinstance(action, _Starter) and _turns_on_absence(table, action)):
            return action
        players = {*table.people, *table.reserved} - {actions.presser(action)}
        return replace(action, away=await self.away(tx, sitting, players)) if players else action

    async def away(
        self, tx: Transaction, sitting: Sitting, players: Iterable[int]
    ) -> frozenset[int]:
        """Those of them who are not there."""
        now = self._now()
        since = now - THERE_FOR
        quiet = {*players} - await tables.pressed_in(
            tx, sitting.server, sitting.channel, since, now
        )
        return frozenset(p for p in quiet if not since < self._last_glance(sitting, p) <= now)

    def _last_glance(self, sitting: Sitting, player: int) -> float:
        return self._glances.get((sitting.channel, sitting.people[player].user_id)) or 0


def _turns_on_absence(table: Table, action: _Starter) -> bool:
    if table.phase is not Phase.LOBBY:
        return False
    if isinstance(action, actions.Join):
        return table.absent == (action.player,) or lobby.would_call_host(table)
    return table.terms.starts_at is not None if isinstance(action, actions.TimeUp) else True


async def note(
    tx: Transaction, before: Sitting, action: actions.Action, after: Table, now: float
) -> None:
    if players := (after.asked - before.table.asked) | (after.called - before.table.called):
        # Out of the bot's reach, only the answer to the press lets the ping in.
        due_at = now + outbox.HEAD_START if actions.presser(action) else now
        await outbox.add(
            tx, before.server, CalledBack(after.number, tuple(sorted(players))), due_at
        )
    if isinstance(action, actions.Join) and (host := _host_to_tell(before.table, action, after)):
        joined = GuestJoined(after.number, host, action.player)
        await outbox.add(tx, before.server, joined, now + outbox.HEAD_START)


def _host_to_tell(before: Table, join: actions.Join, after: Table) -> int | None:
    """Nobody watches a slow game's lobby, so its host hears of each guest, but only once."""
    if after.terms.timer >= after.terms.tuning.slow_timer:
        return None if join.player in before.visitors else before.host
    return before.host if after.host_called and not before.host_called else None
