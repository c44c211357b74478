"""What a stored result shows, in the terms that `rules.ranking.badges` tests."""

from collections.abc import Collection
from dataclasses import replace

from rules.daily import SEAT, Run
from rules.games import GAMES
from rules.games.game import Feat
from rules.ranking import badges
from rules.ranking.badges import Deed
from rules.table import replay
from storage.daily.attempts import Attempt
from storage.database import Transaction
from storage.leaderboards import Board, Measure
from storage.leaderboards.result import Result
from storage.sql import marks
from storage.table import tables
from storage.table.sitting import Sitting

CUPS = Board(Measure.CUPS).key
_COLUMNS_WORTH_A_REPLAY = 3


def of_result(result: Result) -> Deed:
    """As much as the row proves without its table."""
    if result.walkover or not result.tallied:
        return Deed()
    if result.place is None:
        return Deed(bet_returned=1 + result.net / result.staked if result.staked else 0)
    has_busts = Feat.BUSTS in GAMES[result.game].feats
    return Deed(
        won=result.won,
        people=result.people,
        boxes_shut=result.boxes_shut,
        turns_without_a_bust=result.turns if has_busts and not result.busts else 0,
    )


async def at_table(tx: Transaction, sitting: Sitting, result: Result) -> Deed:
    table, deed = sitting.table, of_result(result)
    seat = table.seat_of(result.player)
    if seat is None or result.hinted or result.walkover:
        return deed
    at_the_last, earlier = badges.columns_taken(table, seat)
    deed = replace(deed, columns_in_a_turn=at_the_last)
    if earlier >= _COLUMNS_WORTH_A_REPLAY:
        outcomes = replay(await tables.ROWS.log(tx, sitting.server, sitting.number), sitting.dice)
        steps = (step for outcome in outcomes for step in outcome.steps)
        deed = replace(deed, columns_in_a_turn=badges.most_columns_in_a_turn(steps, seat))
    if result.place != 1:
        return deed
    return replace(
        deed, came_back=badges.came_back(table, seat), beat_expert=badges.beat_expert(table, seat)
    )


def at_daily_box(attempt: Attempt, run: Run) -> Deed:
    if (verdict := attempt.verdict) is None or attempt.total is None:
        return Deed()
    return Deed(
        boxes_shut=run.match.position.tally(SEAT).boxes_shut,
        perfect_daily=0 < verdict.best == verdict.choices,
        beat_expert_at_daily=attempt.total < verdict.expert,
        daily_streak=attempt.streak,
    )


async def in_pool(
    tx: Transaction, server: int, pool: int, players: Collection[int]
) -> dict[int, Deed]:
    """Of those of `players` whom it has paid."""
    rows = await tx.rows(
        "SELECT player, amount, paid FROM pool_entries WHERE server_id = ? AND pool = ? "
        f"AND player IN ({marks(players)}) AND amount > 0 AND paid > 0",
        *(server, pool, *players),
    )
    return {player: Deed(pool_returned=paid / amount) for player, amount, paid in rows}


async def in_cup(tx: Transaction, server: int, cup: int, player: int) -> Deed:
    """Only a cup whose final was played is credited."""
    won = await tx.value(
        "SELECT amount FROM credits WHERE server_id = ? AND key = ? AND player = ? AND board = ?",
        *(server, f"cup:{cup}", player, CUPS),
    )
    return Deed(won_cup=bool(won))
