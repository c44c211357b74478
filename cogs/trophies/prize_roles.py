"""`/admin roles`."""

from collections.abc import Mapping
from functools import partial
from typing import Literal

import discord
from discord import Interaction, app_commands

from bot.trophies import prize_roles
from cogs.kit import replies, text
from cogs.kit.checklist_line import Line, OnTheChecklist
from cogs.kit.moderator_base import ModeratorCog, moderator_of
from cogs.kit.presses import on_press, snowflake
from cogs.kit.role_question import question
from cogs.kit.screen import Screen
from cogs.kit.voice import tr, translate
from rules.refusal import Refusal
from rules.text.messages import Role, msg
from storage import roles
from storage.roles import SyncRole, Use

_PRIZES = {
    Use.CHAMPION: msg("Last season's champion"),
    Use.LEADER: msg("The League's leader"),
    Use.BOX: msg("The holder of the box"),
}


class PrizeRoles(ModeratorCog, OnTheChecklist):
    place_in_checklist = 40

    async def cog_load(self) -> None:
        self.offer("roles", msg("Give roles as prizes."), self.choose)
        self.bot.clock.register(roles.DUE, partial(prize_roles.attend, self.context))

    @app_commands.describe(
        champion=_PRIZES[Use.CHAMPION],
        leader=_PRIZES[Use.LEADER],
        box=_PRIZES[Use.BOX],
        off=msg("Stop giving this one."),
    )
    async def choose(
        self,
        interaction: Interaction,
        champion: discord.Role | None = None,
        leader: discord.Role | None = None,
        box: discord.Role | None = None,
        off: Literal["champion", "leader", "box", "all"] | None = None,
    ) -> None:
        moderator = moderator_of(interaction)
        chosen: dict[Use, int | None] = {use: None for use in _PRIZES if off in (use, "all")}
        for use, role in zip(_PRIZES, (champion, leader, box), strict=True):
            if role is None:
                continue
            if use in chosen:
                raise Refusal(
                    msg("Give `{prize}` a role or turn it `off`, but not both.", prize=use.value),
                    code="role-on-and-off",
                )
            chosen[use] = role.id
        if chosen:
            await self._choose(interaction, chosen)
            return
        await prize_roles.retry_failed(self.context, moderator.server)
        await replies.say(interaction, Screen(await self._overview(interaction)))
        await self.bot.outbox.flush(moderator.server, SyncRole)

    @on_press("admin-roles")
    async def confirmed(
        self, interaction: Interaction, champion: str, leader: str, box: str, answered: int
    ) -> None:
        """Each prize has a role, 0 to turn it off, or nothing to leave it as it is."""
        packed = zip(_PRIZES, (champion, leader, box), strict=True)
        chosen = {use: snowflake(role) or None for use, role in packed if role}
        await self._choose(interaction, chosen, answered)

    async def _choose(
        self, interaction: Interaction, chosen: Mapping[Use, int | None], answered: int = 0
    ) -> None:
        moderator, answer = moderator_of(interaction), replies.update if answered else replies.say
        packed = [(chosen[use] or 0) if use in chosen else "" for use in _PRIZES]
        wanted = {use: role for use, role in chosen.items() if role}
        asking = await question(
            self.database, interaction, wanted, answered, "admin-roles", *packed
        )
        if asking:
            await answer(interaction, asking)
            return
        done = await prize_roles.choose(self.context, moderator, chosen)
        overview = await self._overview(interaction)
        await self.confirm(interaction, done, overview, in_place=bool(answered))
        await self.bot.outbox.flush(moderator.server, SyncRole)

    async def checklist_line(self, server: int) -> Line:
        purpose = tr("The champion, the League's leader and the box's holder can each wear a role.")
        line = Line(tr("Prize roles"), "admin roles", purpose)
        for use, role in (await self._chosen(server)).items():
            if role and (trouble := self.bot.roles.advice(server, role)):
                line.troubles.append(translate(trouble))
            elif role:
                line.set_to.append(f"{translate(_PRIZES[use])} · {Role(role)}")
        return line

    async def _chosen(self, server: int) -> dict[Use, int | None]:
        async with self.database.read() as tx:
            return {use: await roles.role_for(tx, server, use) for use in _PRIZES}

    async def _overview(self, interaction: Interaction) -> str:
        server = interaction.guild_id or 0
        lines = ["### " + tr("Prize roles")]
        for use, role in (await self._chosen(server)).items():
            lines.append(f"**{translate(_PRIZES[use])}** · {Role(role) if role else tr('No role')}")
            if role and (trouble := self.bot.roles.advice(server, role)):
                lines.append("⚠️ " + translate(trouble))
        return text.lines(
            *lines,
            "-# " + tr("Choose one with `champion`, `leader` or `box`, or stop it with `off`."),
        )
