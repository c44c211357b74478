"""`/admin season`."""

from functools import partial
from typing import Literal

import discord
from discord import ButtonStyle, Interaction, app_commands

from bot.leaderboards import roll_call
from bot.seasons import (
    SeasonEnded,
    SeasonEnding,
    SeasonTimedOut,
    arrange,
    attend,
    can_end,
    end_now,
    stop,
)
from bot.visitor import Place
from cogs.kit import replies
from cogs.kit.audience import server_voice
from cogs.kit.checklist_line import Line, OnTheChecklist
from cogs.kit.moderator_base import ModeratorCog, moderator_of
from cogs.kit.moderator_wording import describe
from cogs.kit.presses import on_press
from cogs.kit.screen import Screen, button, rows
from cogs.kit.voice import speaking, tr
from cogs.leaderboards.champions import MOST_NAMED, announcement, last_day
from rules.refusal import Refusal
from rules.text.messages import Channel, Code, Moment, Tokens, msg
from storage import seasons, servers
from storage.due.outbox import Waiting
from storage.leaderboards import Board, Measure, Span, ranking
from storage.seasons import plans
from storage.seasons.plans import Every, Plan
from storage.servers import ServerSettings


class Seasons(ModeratorCog, OnTheChecklist):
    place_in_checklist = 20

    async def cog_load(self) -> None:
        self.offer("season", msg("End the season, or schedule its end."), self.ask)
        self.bot.outbox.register(SeasonEnded, self._announce)
        self.bot.outbox.register(SeasonTimedOut, self._announce)
        self.bot.outbox.register(SeasonEnding, self._warn)
        for due in (plans.DUE_IN_PLAY, plans.DUE):
            self.bot.clock.register(due, partial(attend, self.bot))

    @app_commands.describe(
        every=msg("How often they end."),
        channel=msg("Where to announce them."),
        prize=msg("For the champion."),
    )
    async def ask(
        self,
        interaction: Interaction,
        every: Literal["week", "month", "quarter", "off"] | None = None,
        channel: discord.TextChannel | None = None,
        prize: int | None = None,
    ) -> None:
        moderator = moderator_of(interaction)
        if every == "off":
            if channel or prize:
                raise Refusal(
                    msg("With `every:off` there is no `channel` or `prize` to set."),
                    code="season-off-and-on",
                )
            await self.confirm(interaction, await stop(self.context, moderator))
        elif every or channel or prize is not None:
            await self._arrange(interaction, Every(every) if every else None, channel, prize)
        else:
            await self._offer_to_end(interaction, moderator.server)

    async def checklist_line(self, server: int) -> Line:
        purpose = tr("Choose `every` to crown a champion each week, month or quarter.")
        line = Line(tr("Seasons"), "admin season", purpose)
        async with self.database.read() as tx:
            plan = await plans.load(tx, server)
        if plan:
            words = tr(
                "They end every {period}, in {channel}.",
                period=Code(plan.every.value),
                channel=Channel(plan.channel),
            )
            line.set_to.append(words)
            await line.needs_channel(self.bot, server, plan.channel)
        return line

    async def _arrange(
        self,
        interaction: Interaction,
        every: Every | None,
        channel: discord.TextChannel | None,
        prize: int | None,
    ) -> None:
        moderator = moderator_of(interaction)
        async with self.database.read() as tx:
            is_new = await plans.load(tx, moderator.server) is None
        if channel:
            allowed = channel.permissions_for(channel.guild.me) if channel.guild.me else None
            place = Place(moderator.server, channel.id)
            if not (allowed and allowed.send_messages and await self.context.can_reach(place)):
                raise _cannot_announce(channel.id)
        elif is_new and not await self.context.can_reach(moderator.place):
            raise _cannot_announce(moderator.place.channel)
        where = channel.id if channel else None
        done, plan = await arrange(self.context, moderator, every, where, prize)
        await self.confirm(interaction, done, _next_end(plan, done.settings))

    async def _offer_to_end(self, interaction: Interaction, server: int) -> None:
        async with self.database.read() as tx:
            number = await seasons.ended(tx, server) + 1
            plan, settings = await plans.load(tx, server), await servers.settings(tx, server)
            has_play = await can_end(tx, server, self.bot.now())
        next_end = _next_end(plan, settings) if plan else None
        if not has_play:
            empty = tr(
                "No game has been played in season {season} yet, so it cannot end.", season=number
            )
            await replies.say(interaction, Screen(empty, next_end))
            return
        question = tr(
            "End season {season}? Its champions are announced in this channel, and the "
            "season's leaderboards start afresh. Wallets and all-time figures stay. It "
            "cannot be undone.",
            season=number,
        )
        end = button(
            tr("End season {season}", season=number),
            "admin-season",
            number,
            style=ButtonStyle.danger,
        )
        await replies.say(
            interaction,
            Screen(
                question,
                next_end,
                tr("Ending it now pays the prize of {prize}.", prize=Tokens(plan.prize))
                if plan and plan.prize
                else None,
                *rows([end, button(tr("Not yet"), "admin-wait")]),
            ),
        )

    @on_press("admin-season")
    async def end_pressed(self, interaction: Interaction, number: int) -> None:
        moderator = moderator_of(interaction)
        await roll_call.before_crowning(self.bot, moderator.server)
        done, _ = await end_now(self.context, moderator, number)
        try:
            await replies.update(interaction, describe(done))
            self.messenger.keep_token(interaction)
        finally:
            await self.bot.outbox.flush(moderator.server, SeasonEnded)
            await self.copy_to_log(done, interaction)

    @on_press("admin-wait")
    async def wait_pressed(self, interaction: Interaction) -> None:
        moderator_of(interaction)
        await replies.update(interaction, tr("Nothing was changed."))

    async def _announce(self, ended: SeasonEnded | SeasonTimedOut, waiting: Waiting) -> None:
        async with self.database.read() as tx:
            season = await seasons.load(tx, waiting.server, ended.season)
            settings = await servers.settings(tx, waiting.server)
            prize = await plans.prize_paid(tx, waiting.server, ended.season)
        assert season
        with speaking(server_voice(settings)):
            screen = announcement(season, prize)
        await self.messenger.send(waiting.server, ended.channel, screen, nonce=waiting.nonce)

    async def _warn(self, ending: SeasonEnding, waiting: Waiting) -> None:
        server, league = waiting.server, Board(Measure.LEAGUE)
        async with self.database.read() as tx:
            plan, settings = await plans.load(tx, server), await servers.settings(tx, server)
            if not (plan and plan.warned) or await seasons.ended(tx, server) >= ending.season:
                return
            best = await ranking.leaders(
                tx, server, league, Span.SEASON, ending.season, MOST_NAMED + 1
            )
        leaders = [line.person for line in best if league.honours(line.figure)]
        with speaking(server_voice(settings)):
            screen = last_day(ending.season, plan.ends_at(settings.zone), leaders, plan.prize)
        await self.messenger.send(server, plan.channel, screen, nonce=waiting.nonce)


def _next_end(plan: Plan, settings: ServerSettings) -> str:
    return tr("This season ends by itself on {day}.", day=Moment(plan.ends_at(settings.zone), "F"))


def _cannot_announce(channel: int) -> Refusal:
    return Refusal(
        msg(
            "The bot cannot post in {channel} by itself, so it could not announce the champions "
            "there. Choose another `channel`, or let the bot in.",
            channel=Channel(channel),
        ),
        code="season-out-of-reach",
    )
