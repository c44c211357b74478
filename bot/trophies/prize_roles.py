"""Keeps the roles of the champion, the League's leader and the box's holder where they belong."""

from collections.abc import Mapping

from bot import action_log
from bot.action_log import Done
from bot.context import Context
from bot.visitor import Visitor
from storage import roles, seasons, servers
from storage.admin.actions import ActionKind
from storage.database import Transaction
from storage.leaderboards import Board, Measure, Span, calendar, ranking
from storage.roles import Grant, State, Use
from storage.trophies import reigns


async def choose(context: Context, moderator: Visitor, chosen: Mapping[Use, int | None]) -> Done:
    """Each role must have passed `role_checks.check`."""
    async with context.serving(moderator.server) as tx:
        details = {use.value: role for use, role in chosen.items()}
        done = await action_log.record(context, tx, moderator, ActionKind.ROLES, details)
        for use, role in chosen.items():
            await roles.set_use(tx, moderator.server, role, use)
        await review(tx, moderator.server, context.now(), retry=True)
        return done


async def retry_failed(context: Context, server: int) -> None:
    """A moderator who looks at the roles may just have mended what kept them from being given."""
    async with context.serving(server, acts=False) as tx:
        await review(tx, server, context.now(), retry=True)


async def attend(context: Context, server: int, _: int) -> None:
    async with context.database.write(server) as tx:
        await review(tx, server, context.now())


async def review(tx: Transaction, server: int, now: float, *, retry: bool = False) -> None:
    """A grant that failed is left alone unless asked, or the log would fill with its failures."""
    await roles.note_prizes_reviewed(tx, server)
    for use in roles.PRIZES:
        role, granted = await roles.role_for(tx, server, use), await roles.grants(tx, server, use)
        owed = [Grant(n, role, use) for n in await _winners(tx, server, use, now)] if role else []
        for grant in owed:
            if grant not in granted or (retry and granted[grant] is State.FAILED):
                await roles.grant(tx, server, grant, now)
        for grant in granted.keys() - owed:
            await roles.release(tx, server, grant, now)


async def _winners(tx: Transaction, server: int, use: Use, now: float) -> list[int]:
    if use is Use.BOX:
        return [reign.player] if (reign := await reigns.holder(tx, server, now)) else []
    today = await calendar.today(tx, server, (await servers.settings(tx, server)).zone, now)
    if use is Use.CHAMPION:
        last = await seasons.load(tx, server, today.season - 1)
        return [person.number for person in last.champions if not person.hidden] if last else []
    league, most = Board(Measure.LEAGUE), seasons.MOST_SHARING
    best = await ranking.leaders(tx, server, league, Span.SEASON, today.season, most + 1)
    return [
        line.person.number for line in best if len(best) <= most and league.honours(line.figure)
    ]
