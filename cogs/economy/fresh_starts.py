"""`/admin import` and `/admin reset`."""

import asyncio
from itertools import islice
from typing import NamedTuple

import discord
from discord import ButtonStyle, Interaction, app_commands

from bot.action_log import Done
from bot.economy import balances_csv, fresh_starts
from bot.economy.balances_csv import Balances
from bot.economy.fresh_starts import ImportPlan, ResetPlan
from cogs.kit import replies, text
from cogs.kit.presses import on_press
from cogs.kit.screen import GOLD, Button, Screen, button, rows
from cogs.kit.voice import tr, tr_n
from cogs.moderator_base import ModeratorCog, moderator_of
from cogs.moderator_wording import describe
from rules.messages import Number, Tokens, User, msg
from rules.refusal import Refusal

_ROWS_SHOWN = 5
_WAITS_FOR = 15 * 60
_MOST_WAITING = 20


class _Waiting(NamedTuple):
    balances: Balances
    until: float


class FreshStarts(ModeratorCog):
    async def cog_load(self) -> None:
        # Only in memory, so that nobody's id is stored unless the import goes ahead.
        self._waiting: dict[tuple[int, str], _Waiting] = {}
        self.offer("import", msg("Set wallets from a CSV file."), self.ask_import)
        self.offer("reset", msg("Start every wallet afresh."), self.ask_reset)

    @app_commands.describe(file=msg("Discord ids and amounts, in up to 10,000 rows."))
    async def ask_import(self, interaction: Interaction, file: discord.Attachment) -> None:
        moderator = moderator_of(interaction)
        balances_csv.check_size(file.size)
        self.bot.costly.spend(moderator.user_id)
        await replies.acknowledge(interaction)
        try:
            balances = await asyncio.to_thread(balances_csv.read, await file.read())
            async with self.database.read() as tx:
                plan = await fresh_starts.plan_import(tx, moderator.server, balances)
            await self._check_not_rounded(balances, plan)
        except replies.UNDELIVERED:
            raise Refusal(
                msg("Discord did not answer the bot, so nothing was imported. Try again."),
                code="import-not-fetched",
            ) from None
        self._forget_old(_MOST_WAITING - 1)
        waiting = _Waiting(balances, self.bot.now() + _WAITS_FOR)
        self._waiting[moderator.server, balances.fingerprint] = waiting
        await replies.say(interaction, _import_question(plan, balances.fingerprint))

    @on_press("admin-import")
    async def import_pressed(self, interaction: Interaction, fingerprint: str) -> None:
        moderator = moderator_of(interaction)
        self._forget_old(_MOST_WAITING)
        if (waiting := self._waiting.get((moderator.server, fingerprint))) is None:
            raise Refusal(
                msg("The bot no longer has that file. Send it again with `/admin import`."),
                code="import-forgotten",
            )
        done = await fresh_starts.import_balances(self.landlord, moderator, waiting.balances)
        await self._tell(interaction, done)

    async def ask_reset(self, interaction: Interaction) -> None:
        server = moderator_of(interaction).server
        async with self.database.read() as tx:
            plan = await fresh_starts.plan_reset(tx, server)
        await replies.say(interaction, _reset_question(plan))

    @on_press("admin-reset")
    async def reset_pressed(self, interaction: Interaction, number: int, amount: int) -> None:
        done = await fresh_starts.reset(self.landlord, moderator_of(interaction), number, amount)
        await self._tell(interaction, done)

    async def _check_not_rounded(self, balances: Balances, plan: ImportPlan) -> None:
        """An id that merely ends in zeros is somebody's, and a rounded one is nobody's."""
        faults = []
        for user, row in balances.doubtful.items():
            if user in plan.amounts and user not in plan.present:
                try:
                    await self.bot.fetch_user(user)
                except discord.NotFound:
                    faults.append(balances_csv.rounded(row, user))
            if len(faults) == balances_csv.FAULTS_SHOWN:
                break
        if faults:
            raise balances_csv.BadRows(faults)

    def _forget_old(self, keep: int) -> None:
        fresh = [each for each in self._waiting.items() if each[1].until > self.bot.now()]
        self._waiting = dict(fresh[-keep:])

    async def _tell(self, interaction: Interaction, done: Done) -> None:
        try:
            await replies.update(interaction, describe(done))
        finally:
            await self.copy_to_log(done, interaction)


def _import_question(plan: ImportPlan, fingerprint: str) -> Screen:
    count, first = len(plan.amounts), islice(plan.amounts.items(), _ROWS_SHOWN)
    held = sum(holding.balance for holding in plan.present.values())
    notes = [
        tr_n(
            "{count} of these players already has a wallet. Its {held} will be replaced.",
            "{count} of these players already have wallets. Their {held} will be replaced.",
            len(plan.present),
            held=Tokens(held),
        )
        if plan.present
        else None,
        tr_n(
            "{count} person in the file has erased their data, and is left out.",
            "{count} people in the file have erased their data, and are left out.",
            plan.erased,
        )
        if plan.erased
        else None,
        tr("Other wallets and all stakes stay as they are. It cannot be undone."),
    ]
    return _question(
        tr_n(
            "Set {count} wallet, to {total}?",
            "Set {count} wallets, to {total} in all?",
            count,
            total=Tokens(sum(plan.amounts.values())),
        ),
        text.lines(
            *(tr("- {player}: {amount}", player=User(u), amount=Number(n)) for u, n in first),
            "- " + tr_n("and {count} more", "and {count} more", count - _ROWS_SHOWN)
            if count > _ROWS_SHOWN
            else None,
        ),
        text.lines(*notes),
        yes=button(tr("Import"), "admin-import", fingerprint, style=ButtonStyle.danger),
    )


def _reset_question(plan: ResetPlan) -> Screen:
    return _question(
        tr("Put every wallet back to {amount}?", amount=Tokens(plan.amount)),
        tr_n(
            "{count} wallet now holds {held}.",
            "{count} wallets now hold {held}.",
            plan.wallets,
            held=Tokens(plan.held),
        ),
        tr(
            "Every table, pool and cup that holds a stake is called off first. Past results and "
            "the roles that players have bought stay. It cannot be undone."
        ),
        yes=button(
            tr("Reset every wallet"),
            *("admin-reset", plan.number, plan.amount),
            style=ButtonStyle.danger,
        ),
    )


def _question(heading: str, *parts: str, yes: Button) -> Screen:
    no = button(tr("Not yet"), "admin-wait")
    return Screen(f"### {heading}", *parts, *rows([yes, no]), accent=GOLD)
