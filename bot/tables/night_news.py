"""Offers a pub night's news to whatever is staked on it."""

from collections.abc import Callable

from bot.tables.news import Happening, News
from rules.game import in_rounds
from rules.table import Table
from storage import events
from storage.database import Transaction
from storage.event_offers import Event


async def pass_on(now: Callable[[], float], tx: Transaction, news: News) -> None:
    table = news.sitting.table if news.sitting else None
    if table and not table.terms.night:
        return
    night = tx, news.server, Event("night", news.number)
    if table is None or (news.what is Happening.CLOSED and table.result is None):
        await events.called_off(*night, now())
    elif news.what is Happening.SEATS_CHANGED:
        await events.players_changed(*night, table.people, now())
    elif news.what is Happening.STARTED:
        await events.started(*night, table.seats[-1].entropy, now())
    else:
        await events.finished(*night, table.winners, now(), _winning_total(table))


def _winning_total(table: Table) -> int | None:
    position = in_rounds(table.game_on.position)
    return min((position.total(table.own_seat(player)) for player in table.winners), default=None)
