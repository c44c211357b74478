"""What a solo game is measured against: par, and its player's best."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import replace

from bot.limits import Busy
from bot.table.workers import Workers
from rules.games.game import Position
from rules.refusal import Refusal
from storage.database import Database
from storage.table import solo
from storage.table.sitting import Sitting

_MOST_PARS_KEPT = 500


class Yardsticks:
    """Each par is worked out once, by a coach."""

    def __init__(self, database: Database, workers: Callable[[], Workers]) -> None:
        self._database, self._workers = database, workers
        self._pars: dict[Position, float | None] = {}

    async def added_to(self, sitting: Sitting) -> Sitting:
        """Call it outside any transaction. It costs nothing for any other table."""
        if not solo.played_out(sitting.table):
            return sitting
        async with self._database.read() as tx:
            best = None if sitting.table.hinted else await solo.best_before(tx, sitting)
        return replace(sitting, par=await self._par(sitting), earlier_best=best)

    async def _par(self, sitting: Sitting) -> float | None:
        table = sitting.table
        start = table.rules.begin(1, 0)
        if start not in self._pars:
            if len(self._pars) >= _MOST_PARS_KEPT:
                self._pars.clear()
            # A result is worth showing without its par.
            with suppress(Busy, Refusal, BrokenExecutor):
                game, workers = table.terms.game_name, self._workers()
                self._pars[start] = await workers.par(game, start, server=sitting.server)
        par = self._pars.get(start)
        if par is None or solo.is_race(table):
            return par
        return par * table.game_on.position.tally(0).turns
