"""Quietly awarding the badges that results from before there were any already prove."""

from contextlib import suppress
from dataclasses import replace

from rules.games.coach import Level
from rules.ranking import badges
from rules.ranking.badges import Badge, Deed
from storage import players
from storage.contests.codec import Unreadable
from storage.database import Database, Transaction
from storage.leaderboards import careers
from storage.leaderboards.result import Result
from storage.table import tables
from storage.trophies.badges import backlog, deeds, rows
from storage.trophies.badges.rows import Earned


async def catch_up(database: Database, server: int, now: float) -> None:
    """One batch, so that play goes on between them."""
    async with database.write(server) as tx:
        if results := await backlog.take_some(tx, server, now):
            await _award(tx, server, results)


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
