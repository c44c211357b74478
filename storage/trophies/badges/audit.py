"""Checks that each badge is proved by the result that is said to have earned it."""

from collections.abc import AsyncIterator

from rules.ranking.badges import Badge, Deed, earned_by
from storage.contests.codec import Unreadable
from storage.daily import attempts, days
from storage.database import Transaction
from storage.leaderboards import careers
from storage.table import tables
from storage.trophies.badges import deeds


async def findings(tx: Transaction, server: int, player: int) -> AsyncIterator[str]:
    career = (await careers.load(tx, server, [player]))[player]
    sql = "SELECT badge, source FROM badges WHERE server_id = ? AND player = ? ORDER BY badge"
    for badge, source in await tx.rows(sql, server, player):
        try:
            deed = await _deed(tx, server, player, source)
        except Unreadable:
            continue  # the audit of that result reports it
        if Badge(badge) not in earned_by(deed, career):
            yield f"`{Badge(badge)}` is not proved by the result that it was awarded for"


async def _deed(tx: Transaction, server: int, player: int, source: str) -> Deed:
    kind, _, digits = source.partition(":")
    number = int(digits)
    match kind:
        case "table" if sitting := await tables.load(tx, server, number):
            for result in sitting.results:
                if result.player == player:
                    return await deeds.at_table(tx, sitting, result)
        case "daily" if (own := await attempts.load(tx, server, number)) and own.player == player:
            return deeds.at_daily_box(own, own.run(await days.load(tx, server, own.box)))
        case "pool":
            return (await deeds.in_pool(tx, server, number, [player])).get(player, Deed())
        case "cup":
            return await deeds.in_cup(tx, server, number, player)
    return Deed()
