"""Counting on the boards what is no table's result. `pubdice check` recounts it from these rows."""

from collections.abc import Sequence
from typing import NamedTuple

from storage import followers, new_accounts, players, servers
from storage.changes import Credited
from storage.database import Transaction
from storage.standings import Board, Measure, calendar, league, lines, listing
from storage.standings.boards import ALL_GAMES
from storage.standings.credit import COLUMNS, Credit
from storage.standings.sql import marks

_INSERT = f"INSERT INTO credits (server_id, {COLUMNS}) VALUES (?, {marks(Credit._fields)})"
_A_BATCH = 500


class Score(NamedTuple):
    player: int
    board: Board
    amount: int
    replaces: bool = False
    """Whether it becomes the player's figure, and is not added to it."""


async def add(
    tx: Transaction,
    server: int,
    key: str,
    scores: Sequence[Score],
    now: float,
    *,
    day: int | None = None,
) -> None:
    """`key` names the event, as `pool:3`. The database refuses it twice for a player and board.

    `day` is the one that it counts for, if that need not be today.
    """
    today = await _today(tx, server, now)
    today = today._replace(day=day or today.day)
    for first in range(0, len(scores), _A_BATCH):
        await _write(tx, server, key, scores[first : first + _A_BATCH], today, now)


async def note_entry(tx: Transaction, server: int, key: str, player: int, now: float) -> None:
    """They have entered a pool, which lists them on the Tokens board. Safe to repeat."""
    if not await tx.value(
        "SELECT 1 FROM credits WHERE server_id = ? AND key = ? AND player = ? AND board = ?",
        *(server, key, player, listing.TOKENS.key),
    ):
        await add(tx, server, key, [Score(player, listing.TOKENS, 0)], now)


async def add_match(
    tx: Transaction, server: int, key: str, game: str, winner: int, loser: int, now: float
) -> int:
    """Score a match as one win in the League, and return its points.

    Its games are recorded with `for_the_league=False`. A match that was a walkover is not added.
    """
    if new_accounts.is_new((await players.numbered(tx, server, [loser]))[loser], now):
        return 0
    today = await _today(tx, server, now)
    points = await league.add_match(tx, server, winner, loser, today.day)
    scores = [Score(winner, Board(Measure.LEAGUE, name), points) for name in (ALL_GAMES, game)]
    await _write(tx, server, key, scores, today, now, beaten=loser)
    return points


async def _today(tx: Transaction, server: int, now: float) -> calendar.Today:
    return await calendar.today(tx, server, (await servers.settings(tx, server)).zone, now)


async def _write(
    tx: Transaction,
    server: int,
    key: str,
    scores: Sequence[Score],
    today: calendar.Today,
    now: float,
    beaten: int | None = None,
) -> None:
    first = await servers.next_number(tx, "credits", server)
    credits = [
        Credit(
            *(number, today.games, key, now, today.day, today.season),
            *(score.player, score.board.key, score.amount, int(score.replaces)),
            rival=beaten if number == first else None,
        )
        for number, score in enumerate(scores, first)
    ]
    await tx.run_many(_INSERT, [(server, *credit) for credit in credits])
    people = await players.numbered(tx, server, {score.player for score in scores})
    hidden = {number for number, person in people.items() if person.hidden}
    await lines.add(tx, server, [each for each in credits if people[each.player].user_id], hidden)
    entered = {score.player for score in scores if score.board == listing.TOKENS}
    await listing.note_played(tx, server, entered - hidden, now)
    await followers.tell(tx, Credited(server, now, credits))
