"""`/admin import` and `/admin reset`."""

import asyncio
from dataclasses import dataclass, replace
from itertools import islice

import discord
from discord import ButtonStyle, Interaction, SelectOption, app_commands, ui

from bot.action_log import Done
from bot.client.undelivered import UNDELIVERED
from bot.wallets import balances_csv, fresh_starts, sheets
from bot.wallets.balances_csv import Balances, Table
from bot.wallets.fresh_starts import ImportPlan, ResetPlan
from bot.wallets.resets import Resets
from cogs.kit import replies, text
from cogs.kit.escaping import clip, one_line
from cogs.kit.moderator_base import ModeratorCog, moderator_of
from cogs.kit.moderator_wording import describe
from cogs.kit.presses import UnknownPress, all_picked, number, on_press, picked
from cogs.kit.screen import GOLD, MENU_SIZE, Button, Row, Screen, button, custom_id, download, rows
from cogs.kit.voice import tr, tr_n, translate
from rules.refusal import Refusal
from rules.text.messages import Number, Tokens, User, msg
from rules.text.typed import quoted
from storage.admin import actions
from storage.admin.actions import Action

_ROWS_SHOWN = 5
_SAMPLES_SHOWN = 3
_FILES_A_MESSAGE = 10
_WAITS_FOR = 15 * 60
_MOST_WAITING = 20


@dataclass(frozen=True)
class _Draft:
    """What one screen of an import showed. Its buttons and menus act on that alone."""

    data: bytes
    ids: int | None = None
    columns: frozenset[int] = frozenset()
    balances: Balances | None = None
    repeats: int = 0
    until: float = 0


class FreshStarts(ModeratorCog):
    async def cog_load(self) -> None:
        # Only in memory, so that nobody's id is stored unless the import goes ahead.
        self._drafts: dict[tuple[int, str], _Draft] = {}
        self._resets = Resets(self.bot)
        await self._resets.recall()
        self.offer("import", msg("Set wallets from a CSV or JSON file."), self.ask_import)
        self.offer("reset", msg("Start every wallet afresh."), self.ask_reset)

    @app_commands.describe(file=msg("Discord ids and amounts, in up to 10,000 rows."))
    async def ask_import(self, interaction: Interaction, file: discord.Attachment) -> None:
        moderator = moderator_of(interaction)
        sheets.check_limits(size=file.size)
        self.bot.costly.spend(moderator.user_id)
        await replies.acknowledge(interaction)
        try:
            data = await file.read()
        except UNDELIVERED:
            raise _not_fetched() from None
        await replies.say(interaction, await self._next_question(interaction, _Draft(data)))

    @on_press("admin-import-ids")
    async def ids_picked(self, interaction: Interaction, key: str, page: int) -> None:
        draft = replace(self._draft(interaction, key), ids=number(picked(interaction)))
        await self._ask_again(interaction, draft)

    @on_press("admin-import-amounts")
    async def amounts_ticked(self, interaction: Interaction, key: str, page: int) -> None:
        draft = self._draft(interaction, key)
        elsewhere = {column for column in draft.columns if column // MENU_SIZE != page}
        columns = frozenset({*elsewhere, *map(number, all_picked(interaction))})
        await self._ask_again(interaction, replace(draft, columns=columns))

    @on_press("admin-import")
    async def import_pressed(self, interaction: Interaction, key: str) -> None:
        moderator, draft = moderator_of(interaction), self._draft(interaction, key)
        if draft.balances is None:
            raise UnknownPress
        done = await fresh_starts.import_balances(
            self.context, moderator, draft.balances, draft.repeats
        )
        await self._tell(interaction, done)

    async def ask_reset(self, interaction: Interaction) -> None:
        server = moderator_of(interaction).server
        async with self.database.read() as tx:
            plan = await fresh_starts.plan_reset(tx, server)
        await replies.say(interaction, _reset_question(plan))

    @on_press("admin-reset")
    async def reset_pressed(self, interaction: Interaction, number: int, amount: int) -> None:
        done = await self._resets.reset(moderator_of(interaction), number, amount)
        await self._tell(interaction, done)

    @on_press("admin-earlier")
    async def earlier_pressed(self, interaction: Interaction, entry: int) -> None:
        """From `/admin log`, for when the answer was lost or has been dismissed."""
        moderator = moderator_of(interaction)
        self.bot.costly.spend(moderator.user_id)
        async with self.database.read() as tx:
            found = await actions.up_to(tx, moderator.server, entry, 1)
        if not (found and "before" in found[0].details):
            raise UnknownPress
        for screen in await self._earlier_balances(interaction, found[0]):
            await replies.say(interaction, screen)

    def _draft(self, interaction: Interaction, key: str) -> _Draft:
        self._forget_old()
        if (draft := self._drafts.get((moderator_of(interaction).server, key))) is None:
            raise Refusal(
                msg("The bot no longer has that file. Send it again with `/admin import`."),
                code="import-forgotten",
            )
        return draft

    async def _ask_again(self, interaction: Interaction, draft: _Draft) -> None:
        self.bot.costly.spend(interaction.user.id)
        await replies.update(interaction, await self._next_question(interaction, draft))

    async def _next_question(self, interaction: Interaction, draft: _Draft) -> Screen:
        """Which columns to take, and once that is known, whether to go ahead."""
        server, key = moderator_of(interaction).server, str(interaction.id)
        table = await asyncio.to_thread(balances_csv.survey, draft.data)
        ids = draft.ids if table.ids[1:] else table.ids[0]
        columns = sorted(draft.columns) if table.amounts[1:] else table.amounts
        if ids not in (None, *table.ids) or not {*columns} <= {*table.amounts}:
            raise UnknownPress
        draft = _Draft(draft.data, ids, frozenset(columns), until=self.bot.now() + _WAITS_FOR)
        menus = _menus(table, draft, key)
        if ids is None or not columns:
            screen = Screen(tr("### Which columns should be imported?"), *menus, accent=GOLD)
        else:
            try:
                balances, plan = await self._plan(server, table, ids, columns)
            except Refusal as refusal:
                if not menus:
                    raise
                # Other columns may do, so the menus stay.
                screen = Screen(translate(refusal.message), *menus, accent=GOLD)
            else:
                draft = replace(draft, balances=balances, repeats=plan.repeats)
                screen = _import_question(plan, key, _source(table, ids, columns), *menus)
        others = {each: old for each, old in self._drafts.items() if old.data is not draft.data}
        self._drafts = others | {(server, key): draft}
        self._forget_old()
        return screen

    async def _plan(
        self, server: int, table: Table, ids: int, columns: list[int]
    ) -> tuple[Balances, ImportPlan]:
        async with self.database.read() as tx:
            most = await fresh_starts.largest_wallet(tx, server)
        balances = await asyncio.to_thread(balances_csv.read, table, ids, columns, most)
        async with self.database.read() as tx:
            plan = await fresh_starts.plan_import(tx, server, balances)
        await self._check_not_rounded(balances, plan)
        return balances, plan

    async def _check_not_rounded(self, balances: Balances, plan: ImportPlan) -> None:
        """An id that merely ends in zeros is somebody's, and a rounded one is nobody's."""
        faults = []
        for user, row in balances.doubtful.items():
            if user in plan.amounts and user not in plan.present:
                try:
                    await self.bot.fetch_user(user)
                except discord.NotFound:
                    faults.append(balances_csv.rounded(row, user))
                except UNDELIVERED:
                    raise _not_fetched() from None
            if len(faults) == balances_csv.FAULTS_SHOWN:
                break
        if faults:
            raise balances_csv.BadRows(faults)

    def _forget_old(self) -> None:
        fresh = [each for each in self._drafts.items() if each[1].until > self.bot.now()]
        self._drafts = dict(fresh[-_MOST_WAITING:])

    async def _tell(self, interaction: Interaction, done: Done) -> None:
        try:
            first, *more = await self._earlier_balances(interaction, done.action, describe(done))
            await replies.update(interaction, first)
            for screen in more:
                await replies.say(interaction, screen)
        finally:
            await self.copy_to_log(done, interaction)

    async def _earlier_balances(
        self, interaction: Interaction, action: Action, news: str | None = None
    ) -> list[Screen]:
        moderator = moderator_of(interaction)
        if not moderator.place.can_attach:
            words = tr(
                "For the balances as they were, type `/admin log` in a channel where the bot has "
                "the Attach Files permission."
            )
            return [Screen(news, words)]
        await replies.acknowledge(interaction)  # An upload can outlast Discord's three seconds.
        async with self.database.read() as tx:
            found = await fresh_starts.earlier_balances(tx, moderator.server, action)
        if not found:
            return [Screen(news, tr("There is no balance to put back."))]
        files = [(f"before-{action.kind}-{n}.csv", data) for n, data in enumerate(found, 1)]
        words = tr_n(
            "To put the balances back as they were, send this file with `/admin import`.",
            "To put the balances back as they were, send each of these {count} files with "
            "`/admin import`.",
            len(files),
        )
        parts = (files[n : n + _FILES_A_MESSAGE] for n in range(0, len(files), _FILES_A_MESSAGE))
        return [
            Screen(*(() if n else (news, words)), *map(download, part), files=part)
            for n, part in enumerate(map(dict, parts))
        ]


def _not_fetched() -> Refusal:
    return Refusal(
        msg("Discord did not answer the bot, so nothing was imported. Try again."),
        code="import-not-fetched",
    )


def _name(table: Table, column: int) -> str:
    return one_line(table.header.at(column)) or tr("Column {number}", number=column + 1)


def _source(table: Table, ids: int, columns: list[int]) -> str:
    id_name, *names = (quoted(_name(table, column)) for column in (ids, *columns))
    amounts = " + ".join(names if len(names) <= MENU_SIZE else [*names[:MENU_SIZE], "…"])
    return tr("Ids: {ids}\nAmounts: {amounts}", ids=id_name, amounts=amounts)


def _menus(table: Table, draft: _Draft, key: str) -> list[Row]:
    """Only where there is a choice. A file that is too wide for one menu gets several."""

    def option(column: int, adds_up: bool) -> SelectOption:
        samples = islice(filter(None, (row.at(column) for row in table.rows)), _SAMPLES_SHOWN)
        return SelectOption(
            label=clip(_name(table, column), 50),
            value=str(column),
            description=clip(one_line(" · ".join(samples)), 50) or None,
            default=column in draft.columns if adds_up else column == draft.ids,
        )

    menus: list[Row] = []
    for verb, columns, prompt, adds_up in (
        ("admin-import-ids", table.ids, tr("Choose the players' ids"), False),
        ("admin-import-amounts", table.amounts, tr("Tick the amounts to add up"), True),
    ):
        for page in sorted({column // MENU_SIZE for column in columns}) if columns[1:] else ():
            options = [option(each, adds_up) for each in columns if each // MENU_SIZE == page]
            select: ui.Select[ui.LayoutView] = ui.Select(
                custom_id=custom_id(verb, key, page),
                placeholder=prompt,
                options=options,
                min_values=0 if adds_up else 1,
                max_values=len(options) if adds_up else 1,
            )
            menus.append(ui.ActionRow(select))
    return menus


def _import_question(plan: ImportPlan, key: str, source: str, *menus: Row) -> Screen:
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
        tr("Other wallets and all stakes stay as they are."),
        tr("⚠️ These same balances have been imported before. `/admin log` shows when.")
        if plan.repeats
        else None,
    ]
    return _question(
        tr_n(
            "Set {count} wallet, to {total}?",
            "Set {count} wallets, to {total} in all?",
            count,
            total=Tokens(sum(plan.amounts.values())),
        ),
        source,
        *menus,
        text.lines(
            *(tr("- {player}: {amount}", player=User(u), amount=Number(n)) for u, n in first),
            "- " + tr_n("and {count} more", "and {count} more", count - _ROWS_SHOWN)
            if count > _ROWS_SHOWN
            else None,
        ),
        text.lines(*notes),
        yes=button(tr("Import"), "admin-import", key, style=ButtonStyle.danger),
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
            "Every table, pool and cup that holds a stake is called off for good. Past results and "
            "the roles that players have bought stay. You get a file of the balances as they were."
        ),
        yes=button(
            tr("Reset every wallet"),
            *("admin-reset", plan.number, plan.amount),
            style=ButtonStyle.danger,
        ),
    )


def _question(heading: str, *parts: Row | str, yes: Button) -> Screen:
    no = button(tr("Not yet"), "admin-wait")
    return Screen(f"### {heading}", *parts, *rows([yes, no]), accent=GOLD)
