"""Where a season ends: by a moderator's word in `end_now`, or by itself in `attend`."""

from dataclasses import dataclass, replace
from datetime import datetime

from bot import action_log
from bot.action_log import Done
from bot.context import Context
from bot.leaderboards import roll_call
from bot.pubbot import PubBot
from bot.visitor import Visitor
from rules.refusal import Refusal
from rules.text.messages import Number, msg
from rules.tokens import MOST_AT_ONCE
from storage import seasons, servers
from storage.admin.actions import Action, ActionKind
from storage.database import Transaction
from storage.due import outbox
from storage.pools import counting
from storage.seasons import Season, plans
from storage.seasons.plans import Every, Plan

_WAITS_FOR_DISCORD = 60 * 60
"""How long an end may be put off because Discord will not say who has left."""
_ASKS_AGAIN_AFTER = 5 * 60


@dataclass(frozen=True)
class SeasonEnding(outbox.Act):
    """Warn that this is its last day."""

    can_wait = True
    season: int


@dataclass(frozen=True)
class SeasonTimedOut(outbox.Act):
    """Announce its champions."""

    can_wait = True
    season: int
    channel: int


@dataclass(frozen=True)
class SeasonEnded(outbox.Act):
    """Announce its champions."""

    can_wait = True
    season: int
    channel: int


async def end_now(context: Context, moderator: Visitor, number: int) -> tuple[Done, Season]:
    """Naming the season makes a double press harmless."""
    async with context.serving(moderator.server) as tx:
        if number != await seasons.ended(tx, moderator.server) + 1:
            raise Refusal(
                msg("Season {season} has already ended.", season=number),
                code="season-already-ended",
            )
        done = await action_log.record(
            context, tx, moderator, ActionKind.SEASON, {"season": number}
        )
        announcement = SeasonEnded(number, moderator.place.channel)
        await outbox.add(tx, moderator.server, announcement, context.now() + outbox.HEAD_START)
        await counting.finish(tx, moderator.server, context.now())
        return done, await seasons.end(tx, moderator.server, context.now())


async def can_end(tx: Transaction, server: int, now: float) -> bool:
    """A pool that has yet to be counted may be all that the season has had."""
    uncounted = await outbox.pending(tx, server, counting.CountPool)
    return bool(uncounted) or not await seasons.is_empty(tx, server, now)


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
        old, zone = await plans.load(tx, server), (await servers.settings(tx, server)).zone
        if (every := every or (old.every if old else None)) is None:
            raise Refusal(
                msg("Seasons do not end by themselves here yet. Say how often with `every`."),
                code="season-needs-every",
            )
        last_day = every.last_day(datetime.fromtimestamp(context.now(), zone).date())
        plan = old or Plan(every, moderator.place.channel, 0, last_day)
        if every is not plan.every:
            same_end = plan.last_day == last_day
            plan = (
                replace(plan, every=every)
                if same_end
                else Plan(every, plan.channel, plan.prize, last_day)
            )
        plan = replace(
            plan, channel=channel or plan.channel, prize=plan.prize if prize is None else prize
        )
        details = {"every": every.value, "channel": plan.channel, "prize": plan.prize}
        done = await action_log.record(context, tx, moderator, ActionKind.SEASON_PLAN, details)
        await plans.save(tx, server, plan, plan.due_at(zone))
        return done, plan


async def stop(context: Context, moderator: Visitor) -> Done:
    async with context.serving(moderator.server) as tx:
        await plans.remove(tx, moderator.server)
        return await action_log.record(
            context, tx, moderator, ActionKind.SEASON_PLAN, {"every": None}
        )


async def attend(bot: PubBot, server: int, _: int) -> None:
    """The plan moves on in the transaction that warns or ends, so each happens once."""
    async with bot.database.read() as tx:
        plan, zone = await plans.load(tx, server), (await servers.settings(tx, server)).zone
    is_over = plan is not None and plan.ends_at(zone) <= bot.now()
    roll_called = is_over and await roll_call.before_crowning(bot, server)
    async with bot.database.write(server) as tx:
        plan, zone = await plans.load(tx, server), (await servers.settings(tx, server)).zone
        if plan is None:
            return
        now = bot.now()
        if (late := now - plan.ends_at(zone)) >= 0:
            if not roll_called and late < _WAITS_FOR_DISCORD:
                await plans.save(tx, server, plan, now + _ASKS_AGAIN_AFTER)
                return
            await _end(tx, server, plan, now)
            plan = plan.following(datetime.fromtimestamp(now, zone).date())
        elif plan.due_at(zone) <= now:
            plan = replace(plan, warned=True)
            if not await seasons.is_empty(tx, server, now):
                await outbox.add(tx, server, SeasonEnding(await seasons.ended(tx, server) + 1), now)
        await plans.save(tx, server, plan, plan.due_at(zone))


async def _end(tx: Transaction, server: int, plan: Plan, now: float) -> None:
    """A season in which nothing was played runs on."""
    await counting.finish(tx, server, now)
    if not await seasons.is_empty(tx, server, now):
        number = (await seasons.end(tx, server, now)).number
        await outbox.add(tx, server, SeasonTimedOut(number, plan.channel), now)
        ending = Action(ActionKind.SEASON, now, details={"season": number})
        await action_log.write(tx, server, ending, f"season:{number}")
