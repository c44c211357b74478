"""The moves and reviews of finished games, each worked out once however many ask."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.tables.workers import Workers
from rules.coach import Review
from rules.match import Step
from rules.table.steps import steps_in_parts
from storage import tables
from storage.daily.sittings import DailySitting
from storage.database import Database
from storage.sitting import Sitting

MOST_STEPS_KEPT = 15_000
_MOST_GAMES_KEPT = 200


@dataclass
class _Game:
    """It names nobody, so nothing here outlives an erasure."""

    steps: list[Step] | None = None
    reviews: dict[int, Review] = field(default_factory=dict)
    replaying: asyncio.Lock = field(default_factory=asyncio.Lock)
    reviewing: asyncio.Lock = field(default_factory=asyncio.Lock)
    """A crowd waits here, and so takes only one place in a worker's queue."""


class Replays:
    """Keeps the games that were last asked about."""

    def __init__(self, database: Database, workers: Callable[[], Workers]) -> None:
        self._database, self._workers = database, workers
        self._games: OrderedDict[tuple[int, int, str], _Game] = OrderedDict()

    def is_kept(self, sitting: Sitting) -> bool:
        game = self._games.get(_key(sitting))
        return game is not None and game.steps is not None

    async def steps(self, sitting: Sitting) -> list[Step]:
        if sitting.table.is_running:
            return await self._replay(sitting)
        return await self._steps(sitting, self._game(sitting))

    async def review(self, sitting: Sitting, seat: int) -> Review:
        game = self._game(sitting)
        steps = await self._steps(sitting, game)
        if seat not in game.reviews:
            async with game.reviewing:
                if seat not in game.reviews:
                    game.reviews[seat] = await self._workers().review(
                        sitting.table.terms.game_name, steps, seat, server=sitting.server
                    )
        return game.reviews[seat]

    def _game(self, sitting: Sitting) -> _Game:
        game = self._games.setdefault(_key(sitting), _Game())
        self._games.move_to_end(_key(sitting))
        return game

    async def _steps(self, sitting: Sitting, game: _Game) -> list[Step]:
        async with game.replaying:
            if game.steps is None:
                game.steps = await self._replay(sitting)
                self._make_room()
            return game.steps

    async def _replay(self, sitting: Sitting) -> list[Step]:
        if isinstance(sitting, DailySitting):
            return list(sitting.steps)
        async with self._database.read() as tx:
            log = await tables.ROWS.log(tx, sitting.server, sitting.number)
        return await self._workers().ask_in_parts(
            steps_in_parts, log, sitting.dice, server=sitting.server
        )

    def _make_room(self) -> None:
        games = self._games
        while len(games) > _MOST_GAMES_KEPT or (
            len(games) > 1 and sum(len(g.steps or ()) for g in games.values()) > MOST_STEPS_KEPT
        ):
            games.popitem(last=False)


def _key(sitting: Sitting) -> tuple[int, int, str]:
    return sitting.server, sitting.number, sitting.table.commitment
