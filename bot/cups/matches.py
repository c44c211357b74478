"""What a cup's rules need to know of its players and their tables."""

from bot.table.news import Happening, News
from rules import table as table_rules
from rules.contest import Entry
from rules.cups import actions
from rules.ranking.ratings import Rating
from rules.table import walkover
from storage.contests.codec import Unreadable
from storage.cups.rows import StoredCup
from storage.database import Transaction
from storage.leaderboards import ratings
from storage.table import tables


async def ratings_of(tx: Transaction, stored: StoredCup) -> dict[int, float]:
    cup = stored.cup
    found = await ratings.of(tx, stored.server, cup.terms.each_game.game_name, cup.players)
    return {player: found.get(player, Rating()).points for player in cup.players}


async def is_contested(tx: Transaction, stored: StoredCup, player: int) -> bool:
    """Whether they are in a game that would be more than a walkover if they left it now."""
    match = stored.cup.next_match(player)
    if match is None or match.table is None:
        return False
    try:
        sitting = await tables.load(tx, stored.server, match.table)
        entries = await tables.ROWS.log(tx, stored.server, match.table)
    except Unreadable:
        return False
    if sitting is None or sitting.table.match is None or sitting.table.why:
        return False
    if sitting.table.is_running:
        leaving = table_rules.actions.Leave(player, may_forfeit=True)
        entries.append(Entry(leaving, entries[-1].at))
    outcomes = list(table_rules.replay(entries, sitting.dice))
    return not walkover.is_walkover(outcomes[-1].table, (s for o in outcomes for s in o.steps))


def as_action(news: News) -> actions.News:
    if news.sitting is None:
        return actions.TableCalledOff(news.number)
    table, results = news.sitting.table, news.sitting.results
    if news.what is Happening.SEATS_CHANGED:
        return actions.Seated(table.number, table.people)
    if table.why is table_rules.Why.LAPSED:
        return actions.WaitOver(table.number)
    if table.why:
        return actions.TableCalledOff(table.number, table.why is table_rules.Why.NOBODY_PLAYED)
    return actions.GameOver(table.number, table.winners, bool(results[0].walkover))
