"""Works out a computer's turn during the pause before it, so that thinking adds nothing to that.

The whole turn is one job, because a trip to the worker takes longer than a decision does.
"""

import asyncio
from collections import OrderedDict
from contextlib import suppress

from bot.tables import _jobs
from bot.tables.workers import Workers
from rules.coach import Level
from rules.dice import Dice
from rules.game import Move, Position
from rules.table import Table, actions
from storage.database import NO_SERVER, Transaction
from storage.sitting import Sitting

_MOST_CHOICES = 2_000


class Forethought:
    """A choice depends only on the position, so one that is missing is simply made afresh."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._choices = OrderedDict[_jobs.Question, Move]()
        self._thinking: dict[asyncio.Task[None], int] = {}
        """Each with its server."""

    async def choose(
        self, game: str, position: Position, seat: int, level: Level, *, server: int = NO_SERVER
    ) -> Move:
        question = _jobs.question(position, seat, level)
        ahead = [task for task, its_server in self._thinking.items() if its_server == server]
        while ahead and question not in self._choices:
            await asyncio.wait([ahead.pop(0)])
        if move := self._choices.get(question):
            return move
        return await self._workers.choose(game, position, seat, level, server=server)

    async def note(
        self, tx: Transaction, before: Sitting, action: actions.Action, after: Table, now: float
    ) -> None:
        """For `Landlord.after_each_action`. It only starts the work."""
        match, earlier = after.match, before.table.match
        if not (match and after.is_open and (due := match.due & match.computers)):
            return
        # Where all play at once, the position will have changed by the time that it is needed.
        if after.rules.together or (earlier and earlier.position.turn == match.position.turn):
            return
        task = asyncio.create_task(self._think(before.server, after, min(due), before.dice))
        self._thinking[task] = before.server
        task.add_done_callback(self._thinking.pop)

    async def _think(self, server: int, table: Table, seat: int, dice: Dice) -> None:
        game, level = table.terms.game_name, table.seats[seat].level
        assert level
        with suppress(Exception):  # the move itself will meet the same fault, and report it
            self._choices |= await self._workers.foresee(
                game, table.game_on, seat, level, dice, server=server
            )
        while len(self._choices) > _MOST_CHOICES:
            self._choices.popitem(last=False)
