"""`/admin log` and `/admin export`."""

from datetime import datetime

from discord import Interaction

from bot import action_log
from bot.wallets import ledger_csv
from cogs.kit import replies, text
from cogs.kit.audience import server_voice
from cogs.kit.escaping import MOST_CHARACTERS
from cogs.kit.moderator_base import ModeratorCog, moderator_of
from cogs.kit.moderator_wording import describe
from cogs.kit.presses import UnknownPress, on_press
from cogs.kit.screen import FELT, Button, Screen, button, download, rows
from cogs.kit.voice import speaking, tr, translate
from rules.refusal import Refusal
from rules.text.messages import msg
from storage.admin import actions
from storage.due.outbox import Waiting

ACTIONS_A_PAGE = 10
HEADING = msg("### What moderators have done")


class LogAndExport(ModeratorCog):
    async def cog_load(self) -> None:
        self._exporting: set[int] = set()
        self.bot.outbox.register(action_log.LogCopy, self._post_copy)
        self.offer("log", msg("What moderators have done, newest first."), self.log)
        self.offer("export", msg("Every transfer of tokens, as CSV."), self.export)

    async def log(self, interaction: Interaction) -> None:
        await replies.say(interaction, await self._page(moderator_of(interaction).server, 0))

    @on_press("admin-log")
    async def page_pressed(self, interaction: Interaction, first: int) -> None:
        server = moderator_of(interaction).server
        if first < 0:
            raise UnknownPress
        await replies.update(interaction, await self._page(server, first))

    async def export(self, interaction: Interaction) -> None:
        moderator = moderator_of(interaction)
        server = moderator.server
        if not moderator.place.can_attach:
            raise Refusal(
                msg("The bot needs the Attach Files permission in this channel for that."),
                code="ledger-cannot-attach",
            )
        if server in self._exporting:
            raise Refusal(
                msg("This server's ledger is being exported. Try again when that is done."),
                code="export-under-way",
            )
        self.bot.costly.spend(moderator.user_id)
        self._exporting.add(server)
        try:
            done = await ledger_csv.note_export(self.context, moderator)
            try:
                await self._send_ledger(interaction, server)
            finally:
                await self.copy_to_log(done, interaction)
        finally:
            self._exporting.remove(server)

    async def _post_copy(self, copy: action_log.LogCopy, waiting: Waiting) -> None:
        async with self.database.read() as tx:
            found = await actions.up_to(tx, waiting.server, copy.action, 1)
            (done,) = await action_log.explain(tx, waiting.server, found)
        with speaking(server_voice(done.settings)):
            screen = Screen(describe(done))
        await self.messenger.send(waiting.server, copy.channel, screen, nonce=waiting.nonce)

    async def _send_ledger(self, interaction: Interaction, server: int) -> None:
        # An upload can outlast Discord's three seconds.
        await replies.acknowledge(interaction)
        part = 0
        async for data, is_last in ledger_csv.files(
            self.context, server, interaction.filesize_limit
        ):
            part += 1
            whole = is_last and part == 1
            name = "ledger.csv" if whole else f"ledger-{part}.csv"
            if whole:
                words = tr("The ledger.")
            elif is_last:
                words = tr("The ledger, part {part}: the last.", part=part)
            else:
                words = tr("The ledger, part {part}: more follows.", part=part)
            screen = Screen(words, download(name), files={name: data})
            await replies.say(interaction, screen)

    async def _page(self, server: int, first: int) -> Screen:
        """From the action numbered `first` backwards, or from the newest for 0."""
        async with self.database.read() as tx:
            newest = await actions.latest_number(tx, server)
            first = min(first or newest, newest)
            found = await actions.up_to(tx, server, first, ACTIONS_A_PAGE)
            entries = await action_log.explain(tx, server, found)
        if not entries:
            return Screen(tr("No moderator has done anything here yet."))
        lines = [f"{text.when(done.action.at, 'f')} {describe(done)}" for done in entries]
        heading = translate(HEADING)
        page = text.pages(lines, MOST_CHARACTERS - len(heading))[0]
        older = first - len(page.split("\n"))
        buttons = [
            button(tr("Newest"), "admin-log", 0) if first < newest else None,
            button(tr("Older"), "admin-log", older) if older else None,
        ]
        shown = zip(range(first, older, -1), entries, strict=False)
        earlier = [_earlier_button(*each) for each in shown]
        return Screen(heading, page, *rows(earlier, 2), *rows(buttons), accent=FELT)


def _earlier_button(number: int, done: action_log.Done) -> Button | None:
    """For an import or a reset, it fetches the balances as they were."""
    if "before" not in done.action.details:
        return None
    time = f"{datetime.fromtimestamp(done.action.at, done.settings.zone):%Y-%m-%d %H:%M:%S}"
    return button(tr("Balances before {time}", time=time), "admin-earlier", number)
