"""The moderators' checklist of what there is to set up. Each feature supplies its own line."""

from discord import Interaction

from cogs.kit import replies, text
from cogs.kit.audience import is_moderator, might_be_moderator
from cogs.kit.base import PubCog
from cogs.kit.checklist_line import Line, OnTheChecklist
from cogs.kit.command_mentions import mention
from cogs.kit.moderator_base import moderator_of
from cogs.kit.presses import on_press
from cogs.kit.screen import FELT, Button, Screen, button
from cogs.kit.voice import tr
from rules.refusal import Refusal
from rules.text.messages import msg


def checklist_button() -> Button:
    return button(tr("Set up this server"), "checklist")


class Checklist(PubCog):
    @on_press("checklist")
    async def _pressed(self, interaction: Interaction) -> None:
        if not (is_moderator(interaction) or might_be_moderator(interaction)):
            raise Refusal(
                msg("Setting up is for moderators. You need none of it to play: just pick a game."),
                code="checklist-is-for-moderators",
            )
        server = moderator_of(interaction).server
        shown = ["### " + tr("Set up this server")]
        for cog in self.bot.cogs_of(OnTheChecklist, lambda cog: cog.place_in_checklist):
            shown += self._rows(await cog.checklist_line(server))
        for page in text.pages(shown):
            await replies.say(interaction, Screen(page, accent=FELT))

    def _rows(self, line: Line) -> list[str]:
        mark = "⚠️" if line.troubles else "✅" if line.set_to else "⬜"
        details = [*line.set_to, *dict.fromkeys(line.troubles)]
        return [
            f"\n{mark} **{line.title}**",
            *(details or [tr("Not set. {purpose}", purpose=line.purpose)]),
            mention(self.bot, line.command),
        ]
