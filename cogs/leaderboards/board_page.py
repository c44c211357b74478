"""A page of a board, with all that a screen needs to show it."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from cogs.art.podium import podium
from cogs.leaderboards.view import View
from storage import servers
from storage.daily import days
from storage.database import Transaction
from storage.leaderboards import Board, Measure, Span, calendar, movement, ranking, scales
from storage.leaderboards.ranking import Page, RankedPlayer
from storage.servers import ServerSettings

_MOST_STEPS = 5


@dataclass(frozen=True)
class BoardPage:
    view: View
    page: Page
    averages: Mapping[Board, str]
    settings: ServerSettings
    last_week: Mapping[int, int] = field(default_factory=dict)
    """Ranks by player, of those who had one."""
    gap: int | None = None
    """From the caller's figure to the next better one."""
    podium: bytes | None = None

    @property
    def medallists(self) -> list[RankedPlayer]:
        lines = self.page.lines[:_MOST_STEPS] if self.page.number == 0 else []
        return [line for line in lines if line.rank <= 3 and self.view.board.honours(line.figure)]

    def without_picture(self) -> "BoardPage":
        return replace(self, podium=None)

    async def pictured(self) -> "BoardPage":
        """With its podium, if anybody stands on it."""
        if not (best := self.medallists):
            return self
        places = tuple(line.rank for line in best)
        return replace(self, podium=await asyncio.to_thread(podium, places))


async def read_page(
    tx: Transaction,
    server: int,
    views: Sequence[View],
    number: int | None,
    caller: int | None,
    now: float,
) -> BoardPage:
    """Of the first view that has anybody, or else the very first. With no number, the caller's."""
    settings, averages = await servers.settings(tx, server), await scales.played(tx, server)
    today = await calendar.today(tx, server, settings.zone, now)
    week = today.period(Span.WEEK)
    for view in (each.completed(averages) for each in views):
        where = server, view.board, view.span
        period = today.period(view.span)
        if view.board.measure is Measure.DAILY:
            # After a change of zone, a box can outlast its date.
            box = await days.in_play(tx, server, settings.zone, now)
            period = box.day.toordinal() if box else period
        page = await ranking.page(
            tx, *where, period, number=number, caller=caller, now=now, week=week
        )
        if page.players:
            break
    else:
        return BoardPage(views[0].completed(averages), page, averages, settings)
    shown = {line.person.number for line in (*page.lines, page.own) if line}
    last_week = await movement.ranks_last_week(tx, *where, today, shown, page.unmoved)
    gap = page.own and await ranking.gap_to_next(tx, *where, period, page.own.person.number, now)
    return BoardPage(view, page, averages, settings, last_week, gap)
