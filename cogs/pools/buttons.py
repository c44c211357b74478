"""A pool's buttons, and the forms that they open."""

from contextlib import suppress

from discord import ButtonStyle, Interaction

from bot.reading.amounts import read_whole_number
from cogs.kit import replies
from cogs.kit.amounts import bet_typed
from cogs.kit.audience import is_moderator
from cogs.kit.presses import UnknownPress, filled_in, number, on_press, picked
from cogs.kit.screen import GREY, Screen, button, rows
from cogs.kit.voice import tr, translate
from cogs.pools import choosing, forms, screen, view
from cogs.pools.base import PoolsCog, powers
from cogs.pools.view import PoolView
from rules.pools import Kind, actions


class PoolButtons(PoolsCog):
    @on_press("pool-enter")
    async def enter_pressed(self, interaction: Interaction, pool: int, outcome: int) -> None:
        await self.offer_entry(interaction, await self.asker(interaction, pool), outcome or None)

    @on_press("pool-entered")
    async def entry_filled_in(self, interaction: Interaction, pool: int, outcome: int) -> None:
        shown, player, has, _ = await self.asker(interaction, pool)
        if shown.pool.terms.kind is Kind.CLOSEST:
            guess = read_whole_number(filled_in(interaction, "guess"), translate)
            await self.enter(interaction, pool, guess, 0)
            return
        typed, staked = filled_in(interaction, "amount").strip(), shown.pool.stake_of(player)
        amount = bet_typed(typed, has, shown.stored.settings, staked) if typed else 0
        await self.enter(interaction, pool, outcome or _chosen(interaction, shown), amount)

    @on_press("pool-withdraw")
    async def withdraw_pressed(self, interaction: Interaction, pool: int) -> None:
        await self.act(interaction, pool, actions.Withdraw)

    @on_press("pool-close")
    async def close_pressed(self, interaction: Interaction, pool: int) -> None:
        asker = await self.asker(interaction, pool)
        self.try_out(asker, actions.Close(asker.unbarred(), 0, is_moderator(interaction)))
        question = tr("Close this pool now? It will take no more entries, and cannot reopen.")
        await _ask(interaction, asker.view, question, tr("Close it"), "pool-close-yes")

    @on_press("pool-close-yes")
    async def close_confirmed(self, interaction: Interaction, pool: int) -> None:
        await self.close(interaction, pool, in_place=True)

    @on_press("pool-cancel")
    async def cancel_pressed(self, interaction: Interaction, pool: int) -> None:
        asker = await self.asker(interaction, pool)
        if self.try_out(asker, actions.Cancel(asker.unbarred(), *powers(interaction))).is_running:
            question = tr("Cancel this pool? That is posted, and waits, like any other result.")
        else:
            question = tr("Cancel this pool for everybody, and refund every stake?")
        await _ask(interaction, asker.view, question, tr("Cancel the pool"), "pool-cancel-yes")

    @on_press("pool-cancel-yes")
    async def cancel_confirmed(self, interaction: Interaction, pool: int) -> None:
        await self.cancel(interaction, pool, in_place=True)

    @on_press("pool-leave-it")
    async def declined(self, interaction: Interaction) -> None:
        await replies.update(interaction, tr("The pool stays as it is."))

    @on_press("pool-view")
    async def view_chosen(self, interaction: Interaction) -> None:
        """A private copy works even where the pool's own channel is out of their reach."""
        async with self.database.read() as tx:
            found = await choosing.which(tx, interaction, number(picked(interaction)))
            shown = await view.load(tx, interaction.guild_id or 0, found.number)
        await replies.say(interaction, screen.public_screen(shown))

    @on_press("pool-settle")
    async def settle_pressed(self, interaction: Interaction, pool: int) -> None:
        await self.offer_settling(interaction, await self.asker(interaction, pool))

    @on_press("pool-settled")
    async def result_filled_in(self, interaction: Interaction, pool: int) -> None:
        shown = (await self.asker(interaction, pool)).view
        if shown.pool.terms.kind is Kind.CLOSEST:
            answers = [read_whole_number(filled_in(interaction, "number"), translate)]
        else:
            places = range(len(shown.pool.terms.prizes))
            answers = [_chosen(interaction, shown, place) for place in places]
        await self.settle(interaction, pool, *answers)

    @on_press("pool-retract")
    async def retract_pressed(self, interaction: Interaction, pool: int) -> None:
        await self.act(interaction, pool, actions.Retract)

    @on_press("pool-agree")
    async def agree_pressed(self, interaction: Interaction, pool: int, posting: int = 0) -> None:
        await self.act(interaction, pool, actions.Agree, posting)

    @on_press("pool-dispute")
    async def dispute_pressed(self, interaction: Interaction, pool: int, posting: int = 0) -> None:
        await self.act(interaction, pool, actions.Dispute, posting)

    @on_press("pool-wait")
    async def keep_waiting_pressed(self, interaction: Interaction, pool: int) -> None:
        await self.act(interaction, pool, actions.KeepWaiting, is_moderator(interaction))


async def _ask(
    interaction: Interaction, shown: PoolView, question: str, label: str, verb: str
) -> None:
    choices = [
        button(label, verb, shown.number, style=ButtonStyle.danger),
        button(tr("Leave it"), "pool-leave-it"),
    ]
    words = f"### {view.question(shown.pool)}\n{question}"
    await replies.say(interaction, Screen(words, *rows(choices), accent=GREY))


def _chosen(interaction: Interaction, shown: PoolView, place: int = 0) -> int:
    """The form had a menu, unless there were too many outcomes for one when it opened."""
    in_a_menu, typed = forms.fields_for(place)
    with suppress(UnknownPress):
        return number(filled_in(interaction, in_a_menu))
    return choosing.outcome_called(shown.pool, shown.people, filled_in(interaction, typed))
