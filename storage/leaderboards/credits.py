"""Counting on the boards what is no table's result. `pubdice check` recounts it from these rows."""

from collections.abc import Sequence
from typing import NamedTuple
from zoneinfo import ZoneInfo

from storage import followers, players, servers
from storage.database import Transaction, lineage
from storage.leaderboards import Board, Measure, calendar, league, lines, listing, new_accounts
from storage.leaderboards.boards import ALL_GAMES
from storage.leaderboards.changes import Credited, CreditsTakenBack
from storage.leaderboards.credit import COLUMNS, SELECT_CREDITS, Credit
from storage.players import Person
from storage.sql import marks

_INSERT = f"INSERT INTO credits (server_id, {COLUMNS}) VALUES (?, {marks(Credit._fields)})"
_OF_EVENT = "credits WHERE server_id = ? AND key = ? AND board = ?"
_NEXT = (
    f"SELECT {servers.past_any_restore_sql('credits')}, "
    f"(SELECT settings FROM servers WHERE id = ?), {calendar.LATEST}"
)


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
    first, today = await _next(tx, server, now)
    credits = _numbered(first, key, scores, today._replace(day=day or today.day), now)
    await _count(tx, server, credits, now)


async def given(tx: Transaction, server: int, key: str, board: Board) -> dict[int, int]:
    """What an event has brought each player on a board."""
    rows = await tx.rows(f"SELECT player, amount FROM {_OF_EVENT}", server, key, board.key)
    return {row[0]: row[1] for row in rows}


async def last_player(tx: Transaction, server: int, key: str, board: Board) -> int:
    """The highest number among those whom an event has credited on a board, or 0."""
    return await tx.value(f"SELECT MAX(player) FROM {_OF_EVENT}", server, key, board.key) or 0


async def take_back(
    tx: Transaction, server: int, key: str, board: Board, now: float, most: int
) -> bool:
    """Leave up to `most` players as if the event had never counted. False if none was left.

    Their lines are counted again from their other credits, so the board must count no results.
    """
    event = server, key, board.key
    rows = await tx.rows(f"SELECT player FROM {_OF_EVENT} ORDER BY player LIMIT ?", *event, most)
    if not (losers := [player for (player,) in rows]):
        return False
    await tx.run_soon(f"DELETE FROM {_OF_EVENT} AND player <= ?", *event, losers[-1])
    await lines.remove(tx, server, losers, board)
    rows = await tx.rows(
        f"{SELECT_CREDITS} AND player IN ({marks(losers)}) AND board = ? ORDER BY player, number",
        *(server, *losers, board.key),
    )
    await _add_lines(tx, server, [Credit(*row) for row in rows])
    await followers.tell(tx, CreditsTakenBack(server, now))
    return True


async def note_entry(
    tx: Transaction, server: int, key: str, person: Person, zone: ZoneInfo, now: float
) -> None:
    """They have entered a pool, which lists them on the Tokens board. Safe to repeat.

    It reads nothing, because a crowd on a distant database can afford only one trip each.
    """
    await tx.run_soon(
        "INSERT INTO credits "
        "(server_id, key, at, player, board, amount, replaces, number, serial, season, day) "
        f"VALUES (?, ?, ?, ?, ?, 0, 0, {servers.past_any_restore_sql('credits')}, {calendar.NOW}) "
        "ON CONFLICT (server_id, key, player, board) DO NOTHING",
        *(server, key, now, person.number, listing.TOKENS.key, lineage.FLOOR, server),
        *calendar.for_now(server, zone, now),
    )
    await listing.note_played(tx, server, [] if person.hidden else [person.number], now)
    await followers.tell(tx, Credited(server, now, ()))


async def add_match(
    tx: Transaction, server: int, key: str, game: str, winner: int, loser: int, now: float
) -> int:
    """Score a match as one win in the League, and return its points.

    Its games score nothing there. A match that was a walkover is not added.
    """
    if new_accounts.is_new((await players.numbered(tx, server, [loser]))[loser], now):
        return 0
    first, today = await _next(tx, server, now)
    points = await league.add_match(tx, server, winner, loser, today.day)
    scores = [Score(winner, Board(Measure.LEAGUE, name), points) for name in (ALL_GAMES, game)]
    overall, at_the_game = _numbered(first, key, scores, today, now)
    await _count(tx, server, [overall._replace(rival=loser), at_the_game], now)
    return points


async def _next(tx: Transaction, server: int, now: float) -> tuple[int, calendar.Today]:
    """The next credit's number, and the day."""
    servers_in_it = (server,) * (_NEXT.count("?") - 1)
    ((number, settings, *latest),) = await tx.rows(_NEXT, lineage.FLOOR, *servers_in_it)
    return number, calendar.today_after(latest, servers.decode_settings(settings or "{}").zone, now)


def _numbered(
    first: int, key: str, scores: Sequence[Score], today: calendar.Today, now: float
) -> list[Credit]:
    return [
        Credit(
            *(number, today.games, key, now, today.day, today.season),
            *(score.player, score.board.key, score.amount, int(score.replaces)),
        )
        for number, score in enumerate(scores, first)
    ]


async def _count(tx: Transaction, server: int, credits: Sequence[Credit], now: float) -> None:
    hidden = await _add_lines(tx, server, credits)
    await tx.insert_many(_INSERT, [(server, *credit) for credit in credits])
    entered = {each.player for each in credits if each.board == listing.TOKENS.key}
    await listing.note_played(tx, server, entered - hidden, now)
    await followers.tell(tx, Credited(server, now, credits))


async def _add_lines(tx: Transaction, server: int, credits: Sequence[Credit]) -> set[int]:
    """Returns those of their players who are hidden."""
    people = await players.numbered(tx, server, {each.player for each in credits})
    hidden = {number for number, person in people.items() if person.hidden}
    await lines.add(tx, server, [each for each in credits if people[each.player].user_id], hidden)
    return hidden
