"""`Resign`, which asks first."""

from discord import ButtonStyle, Interaction

from cogs.kit import replies, text
from cogs.kit.base import visitor_of
from cogs.kit.presses import on_press
from cogs.kit.screen import GREY, Screen, button, rows
from cogs.kit.voice import tr, tr_in
from cogs.table.base import TableCog
from rules.table import Table, actions, apply
from rules.text.messages import Tokens


class Resign(TableCog):
    @on_press("resign")
    async def _ask(self, interaction: Interaction, table: int) -> None:
        sitting = await self.table_behind(interaction, table)
        person = sitting.person_of(interaction.user.id)
        player = person.number if person else 0
        # Trying it shows what it would cost, and refuses somebody who has nothing to resign.
        after = apply(sitting.table, _resigning(player), sitting.dice, self.bot.now()).table
        choices = [
            button(tr_in("button", "Resign"), "resign-yes", table, style=ButtonStyle.danger),
            button(tr_in("button", "Keep playing"), "resign-no"),
        ]
        question = text.lines(
            "### " + tr("Resign this game?"), *(f"- {cost}" for cost in _costs(after, player))
        )
        await replies.say(interaction, Screen(question, *rows(choices), accent=GREY))

    @on_press("resign-yes")
    async def _confirmed(self, interaction: Interaction, table: int) -> None:
        sitting = await self.landlord.press(visitor_of(interaction), table, _resigning)
        await replies.update(interaction, tr("You have resigned."))
        self.messenger.keep_token(interaction)
        await self.painter.refresh(sitting)

    @on_press("resign-no")
    async def _declined(self, interaction: Interaction) -> None:
        await replies.update(interaction, tr("You have not resigned."))


def _resigning(player: int) -> actions.Leave:
    return actions.Leave(player, may_forfeit=True)


def _costs(after: Table, player: int) -> list[str]:
    if not (after.is_running or after.result):
        return [tr("The game will end, and nothing will be recorded.")]
    if len(after.seats) == 1 and after.hinted and after.stood is None:
        return [tr("The game will end, and count on no leaderboard.")]
    if len(after.seats) == 1:
        return [tr("The game will end, and be scored as it stands.")]
    costs = [tr("You will finish behind everybody who is still playing.")]
    if after.ante:
        costs.append(tr("You will lose your ante of {ante}.", ante=Tokens(after.ante, bold=True)))
    if bet := after.bet_of(player):
        stake = Tokens(bet, bold=True)
        costs.append(tr("Your bet of {bet} will be lost if anybody backed the winner.", bet=stake))
    if len(after.people) > 1 and not after.hinted:
        costs.append(tr("Your rating can fall, as after any other loss."))
    return costs
