"""How a feature gets its own entries into `/games`: its cog also inherits `ListsOpenGames`."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from storage.database import Transaction


class OpenGame(NamedTuple):
    """A table, or anything else that a player has a part in. Its text is in the current voice."""

    title: str
    """It becomes the text of a link, so escape any of it that a user typed."""
    state: str
    """What it is waiting for, in a few words."""
    channel: int
    message: int | None = None
    waits_for_me: bool = False
    deadline: float | None = None
    """The soonest come first."""


class ListsOpenGames:
    place_in_games: ClassVar[int] = 100
    """Where deadlines are the same, the lowest comes first."""

    async def open_games(self, tx: Transaction, server: int, player: int) -> Iterable[OpenGame]:
        """`player` is the number of whoever asked."""
        raise NotImplementedError
