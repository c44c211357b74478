"""Quietly awarding the badges that results from before there were any already prove."""

from contextlib import suppress
from dataclasses import replace

from rules import badges
from rules.badges import Badge, Deed
from rules.coach import Level
from storage import players, tables
from storage.badges import deeds, rows
from storage.badges.rows import Earned
from storage.contests.codec import Unreadable
from storage.database import Transaction
from storage.due import DueRows
from storage.standings import careers
from storage.standings.result import SELECT_RESULTS, Result

DUE = DueRows("badge_backlog", number="done")
_GAMES_A_BATCH = 250


async def work_through_some(tx: Transaction, server: int) -> None:
    """One batch, so that play goes on between them. The server stays due until the last."""
    row = await tx.row("SELECT done, last_serial FROM badge_backlog WHERE server_id = ?", server)
    if row is None:
        return
    done, last = row
    until = min(done + _GAMES_A_BATCH, last)
    sql = f"{SELECT_RESULTS} AND serial > ? AND serial <= ? ORDER BY serial"
    if results := [Result(*row) for row in await tx.rows(sql, server, done, until)]:
        await _award(tx, server, results)
    if until < last:
        await tx.run("UPDATE badge_backlog SET done = ? WHERE server_id = ?", until, server)
    else:
        await tx.run("DELETE FROM badge_backlog WHERE server_id = ?", server)


async def _award(tx: Transaction, server: int, results: list[Result]) -> None:
    people = await players.numbered(tx, server, {result.player for result in results})
    lives, held = await careers.load(tx, server, people), await rows.held(tx, server, people)
    for result in (result for result in results if people[result.player].user_id):
        player, deed = result.player, deeds.of_result(result)
        if Earned(player, Badge.EXPERT) not in held:
            deed = await _with_the_expert(tx, server, result, deed)
        new = {Earned(player, badge) for badge in badges.earned_by(deed, lives[player])} - held
        source = f"table:{result.table_number}"
        await rows.add(tx, server, sorted(new), source, result.at, quiet=True)
        held |= new


async def _with_the_expert(tx: Transaction, server: int, result: Result, deed: Deed) -> Deed:
    """A result does not say whether first place was shared with it, but its table does."""
    counts = result.place == 1 and not (result.hinted or result.walkover)
    if counts and Level.EXPERT in result.computers.split():
        with suppress(Unreadable):
            if sitting := await tables.load(tx, server, result.table_number):
                seat = sitting.table.own_seat(result.player)
                return replace(deed, beat_expert=badges.beat_expert(sitting.table, seat))
    return deed
