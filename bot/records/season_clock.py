"""Seasons that run themselves: a warning on the last day, and then the end."""

from dataclasses import dataclass, replace
from datetime import datetime

from bot import action_log
from bot.action_log import Done
from bot.client import PubBot
from bot.context import Context
from bot.records import roll_call
from bot.visitor import Visitor
from rules.messages import Number, msg
from rules.refusal import Refusal
from rules.tokens import MOST_AT_ONCE
from storage import outbox, season_plans, seasons, servers
from storage.actions import Action, Kind
from storage.database import Transaction
from storage.season_plans import Every, Plan

_WAITS_FOR_DISCORD = 60 * 60
"""How long an end may be put off because Discord will not say who has left."""
_ASKS_AGAIN_AFTER = 5 * 60


@dataclass(frozen=True)
class SeasonEnding(outbox.Act):
    """Warn that this is its last day."""

    season: int


@dataclass(frozen=True)
class SeasonTimedOut(outbox.Act):
    """Announce its champions."""

    season: int
    channel: int


async def arrange(
    context: Context,
    moderator: Visitor,
    every: Every | None,
    channel: int | None,
    prize: int | None,
) -> tuple[Done, Plan]:
    """What is not given stays as it was. A first plan is announced in the moderator's channel."""
    if prize is not None and not 0 <= prize <= MOST_AT_ONCE:
        raise Refusal(
            msg("`prize` must be a whole number from 0 to {most}.", most=Number(MOST_AT_ONCE)),
            code="prize-out-of-range",
        )
    server = moderator.server
    async with context.serving(server) as tx:
        old, zone = await season_plans.load(tx, server), (await servers.settings(tx, server)).zone
        if (every := every or (old.every if old else None)) is None:
            raise Refusal(
                msg("Seasons do not end by themselves here yet. Say how often with `every`."),
                code="season-needs-every",
            )
        last_day = every.last_day(datetime.fromtimestamp(context.now(), zone).date())
        plan = old or Plan(every, moderator.place.channel, 0, last_day)
        if every is not plan.every:
            warned = plan.warned and plan.last_day == last_day
            plan = replace(plan, every=every, last_day=last_day, warned=warned)
        plan = replace(
            plan, channel=channel or plan.channel, prize=plan.prize if prize is None else prize
        )
        details = {"every": every.value, "channel": plan.channel, "prize": plan.prize}
        done = await action_log.record(context, tx, moderator, Kind.SEASON_PLAN, details)
        await season_plans.save(tx, server, plan, plan.due_at(zone))
        return done, plan


async def stop(context: Context, moderator: Visitor) -> Done:
    async with context.serving(moderator.server) as tx:
        await season_plans.remove(tx, moderator.server)
        return await action_log.record(context, tx, moderator, Kind.SEASON_PLAN, {"every": None})


async def attend(bot: PubBot, server: int, _: int) -> None:
    """The plan moves on in the transaction that warns or ends, so each happens once."""
    async with bot.database.read() as tx:
        plan, zone = await season_plans.load(tx, server), (await servers.settings(tx, server)).zone
    is_over = plan is not None and plan.ends_at(zone) <= bot.now()
    roll_called = is_over and await roll_call.before_crowning(bot, server)
    async with bot.database.write(server) as tx:
        plan, zone = await season_plans.load(tx, server), (await servers.settings(tx, server)).zone
        if plan is None:
            return
        now = bot.now()
        if (late := now - plan.ends_at(zone)) >= 0:
            if not roll_called and late < _WAITS_FOR_DISCORD:
                await season_plans.save(tx, server, plan, now + _ASKS_AGAIN_AFTER)
                return
            await _end(tx, server, plan, now)
            today = datetime.fromtimestamp(now, zone).date()
            plan = replace(plan, last_day=plan.every.last_day(today), warned=False)
        elif plan.due_at(zone) <= now:
            plan = replace(plan, warned=True)
            if await seasons.games_so_far(tx, server, now):
                await outbox.add(tx, server, SeasonEnding(await seasons.ended(tx, server) + 1), now)
        await season_plans.save(tx, server, plan, plan.due_at(zone))


async def _end(tx: Transaction, server: int, plan: Plan, now: float) -> None:
    """A season in which nothing was played runs on."""
    if await seasons.games_so_far(tx, server, now):
        number = (await seasons.end(tx, server, now)).number
        await outbox.add(tx, server, SeasonTimedOut(number, plan.channel), now)
        ending = Action(Kind.SEASON, now, details={"season": number})
        await action_log.write(tx, server, ending, f"season:{number}")
