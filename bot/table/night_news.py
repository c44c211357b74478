"""Offers a pub night's news to whatever is staked on it."""

from bot.contests.kind import EventNews
from bot.contests.registry import Contests
from bot.table.news import Happening, News
from rules.games.game import in_rounds
from rules.pools import Event, Why, actions
from rules.table import Table
from storage.database import Transaction


async def pass_on(contests: Contests, tx: Transaction, news: News) -> None:
    table = news.sitting.table if news.sitting else None
    if table is None or table.terms.night:
        await contests.tell(
            tx, news.server, Event("night", news.number), _as_told(news.what, table)
        )


def _as_told(what: Happening, table: Table | None) -> EventNews:
    if table is None or (what is Happening.CLOSED and table.result is None):
        return actions.CallOff(Why.EVENT_CALLED_OFF)
    if what is Happening.SEATS_CHANGED:
        return actions.PlayersChanged(tuple(table.people))
    if what is Happening.STARTED:
        return actions.EventStarted(table.seats[-1].entropy)
    return actions.EventFinished(tuple(table.winners), _winning_total(table))


def _winning_total(table: Table) -> int | None:
    position = in_rounds(table.game_on.position)
    return min((position.total(table.own_seat(player)) for player in table.winners), default=None)
