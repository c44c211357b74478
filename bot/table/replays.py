"""The moves and reviews of finished games, each worked out once however many ask."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.table.workers import Workers
from rules.games.coach import Review
from rules.games.match import Step
from rules.table.steps import steps_in_parts
from storage.database import Database
from storage.table import tables
from storage.table.sitting import Sitting

MOST_STEPS_KEPT = 15_000
_MOST_GAMES_KEPT = 200


class Moves(NamedTuple):
    """The way to a finished game's moves."""

    server: int
    game_name: str
    key: Hashable
    """Tells it from the server's other games."""
    replay: Callable[[], Awaitable[list[Step]]]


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
        self._games: OrderedDict[tuple[int, Hashable], _Game] = OrderedDict()

    def of_table(self, sitting: Sitting) -> Moves:
        server, number, table = sitting.server, sitting.number, sitting.table

        async def replay() -> list[Step]:
            async with self._database.read() as tx:
                log = await tables.ROWS.log(tx, server, number)
            workers = self._workers()
            return await workers.ask_in_parts(steps_in_parts, log, sitting.dice, server=server)

        return Moves(server, table.terms.game_name, ("table", number, table.commitment), replay)

    def is_kept(self, moves: Moves) -> bool:
        game = self._games.get((moves.server, moves.key))
        return game is not None and game.steps is not None

    async def steps(self, moves: Moves) -> list[Step]:
        return await self._steps(moves, self._game(moves))

    async def review(self, moves: Moves, seat: int) -> Review:
        game = self._game(moves)
        steps = await self._steps(moves, game)
        if seat not in game.reviews:
            async with game.reviewing:
                if seat not in game.reviews:
                    game.reviews[seat] = await self._workers().review(
                        moves.game_name, steps, seat, server=moves.server
                    )
        return game.reviews[seat]

    def _game(self, moves: Moves) -> _Game:
        key = moves.server, moves.key
        game = self._games.setdefault(key, _Game())
        self._games.move_to_end(key)
        return game

    async def _steps(self, moves: Moves, game: _Game) -> list[Step]:
        async with game.replaying:
            if game.steps is None:
                game.steps = await moves.replay()
                self._make_room()
            return game.steps

    def _make_room(self) -> None:
        games = self._games
        while len(games) > _MOST_GAMES_KEPT or (
            len(games) > 1 and sum(len(g.steps or ()) for g in games.values()) > MOST_STEPS_KEPT
        ):
            games.popitem(last=False)
