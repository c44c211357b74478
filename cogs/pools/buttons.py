"""A pool's buttons, and the forms that they open."""

from contextlib import suppress

from discord import Interaction

from bot.reading.amounts import read_whole_number
from cogs.kit.amounts import bet_typed
from cogs.kit.presses import UnknownPress, filled_in, number, on_press
from cogs.kit.voice import translate
from cogs.pools import choosing
from cogs.pools.base import PoolsCog
from cogs.pools.forms import Draft
from cogs.pools.view import PoolView
from rules.pools import Kind, actions


class PoolButtons(PoolsCog):
    @on_press("pool-open")
    async def open_pressed(self, interaction: Interaction) -> None:
        await self.offer_opening(interaction)

    @on_press("pool-opened")
    async def opening_filled_in(self, interaction: Interaction) -> None:
        draft = Draft(*(filled_in(interaction, field) for field in Draft._fields))
        await self.open_pool(interaction, draft)

    @on_press("pool-enter")
    async def enter_pressed(self, interaction: Interaction, pool: int, outcome: int) -> None:
        await self.offer_entry(interaction, await self.asker(interaction, pool), outcome or None)

    @on_press("pool-entered")
    async def entry_filled_in(self, interaction: Interaction, pool: int, outcome: int) -> None:
        shown, player, has = await self.asker(interaction, pool)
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
        await self.close(interaction, pool)

    @on_press("pool-cancel")
    async def cancel_pressed(self, interaction: Interaction, pool: int) -> None:
        await self.cancel(interaction, pool)

    @on_press("pool-settle")
    async def settle_pressed(self, interaction: Interaction, pool: int) -> None:
        await self.offer_settling(interaction, await self.asker(interaction, pool))

    @on_press("pool-settled")
    async def result_filled_in(self, interaction: Interaction, pool: int) -> None:
        shown, _, _ = await self.asker(interaction, pool)
        if shown.pool.terms.kind is Kind.CLOSEST:
            answer = read_whole_number(filled_in(interaction, "number"), translate)
        else:
            answer = _chosen(interaction, shown)
        await self.settle(interaction, pool, answer)

    @on_press("pool-agree")
    async def agree_pressed(self, interaction: Interaction, pool: int) -> None:
        await self.act(interaction, pool, actions.Agree)

    @on_press("pool-dispute")
    async def dispute_pressed(self, interaction: Interaction, pool: int) -> None:
        await self.act(interaction, pool, actions.Dispute)


def _chosen(interaction: Interaction, shown: PoolView) -> int:
    """The form had a menu, unless there were too many players for one when it opened."""
    with suppress(UnknownPress):
        return number(filled_in(interaction, "outcome"))
    return choosing.outcome_called(shown.pool, shown.people, filled_in(interaction, "name"))
