"""A card's buttons: making picks, filling in results, and seeing everybody's picks."""

from discord import Interaction

from cogs.kit import replies
from cogs.kit.presses import UnknownPress, number, on_press, picked
from cogs.pools import slips
from cogs.pools.base import Asker, PoolsCog, powers
from cogs.pools.slips import SAVE, Slip
from rules.pools import Kind, actions, card, entries, posting


class CardButtons(PoolsCog):
    @on_press("card-pick")
    async def pick_pressed(
        self, interaction: Interaction, pool: int, changes: str, at: int
    ) -> None:
        slip = await self._picks(interaction, pool, changes)
        is_in = slip.saved != card.blank(slip.pool)
        is_ready = is_in or at == SAVE or card.BLANK not in slip.signs
        if is_ready and slip.signs != slip.saved:
            picks = None, 0, 0, changes
            await self.act(interaction, pool, actions.Enter, *picks, in_place=True, fixture=at)
        else:
            await replies.update(interaction, slips.picking(slip.at_next_blank(at)))

    @on_press("card-pick-at")
    async def pick_chosen(self, interaction: Interaction, pool: int, changes: str) -> None:
        slip = _at_the_chosen(interaction, await self._picks(interaction, pool, changes))
        await replies.update(interaction, slips.picking(slip))

    @on_press("card-result")
    async def result_pressed(
        self, interaction: Interaction, pool: int, changes: str, at: int
    ) -> None:
        slip, in_part = await self._results(interaction, pool, changes)
        if card.BLANK in slip.signs:
            is_ready = in_part and slip.signs != slip.saved
        else:  # Nobody posts a result that somebody else filled in after their slip was drawn.
            is_ready = at == SAVE or (card.BLANK in slip.saved and changes == slip.signs)
        if is_ready:
            results = changes, *powers(interaction)
            await self.act(interaction, pool, actions.FillIn, *results, in_place=True, fixture=at)
        else:
            await replies.update(interaction, slips.filling_in(slip.at_next_blank(at)))

    @on_press("card-result-at")
    async def result_chosen(self, interaction: Interaction, pool: int, changes: str) -> None:
        slip, _ = await self._results(interaction, pool, changes)
        await replies.update(interaction, slips.filling_in(_at_the_chosen(interaction, slip)))

    @on_press("card-picks")
    async def everybodys_picks(self, interaction: Interaction, pool: int) -> None:
        shown, player, _, _ = await self._card(interaction, pool)
        if shown.pool.closed_at is None:
            raise UnknownPress
        await replies.say(interaction, slips.everybodys(shown, player))

    async def _picks(self, interaction: Interaction, pool: int, changes: str) -> Slip:
        asker = await self._card(interaction, pool)
        entries.check_may_enter(asker.view.pool, asker.unbarred(), None, self.bot.now())
        return slips.of_picks(asker.view.pool, asker.player, changes)

    async def _results(
        self, interaction: Interaction, pool: int, changes: str
    ) -> tuple[Slip, bool]:
        """And whether they may put some of them on the card before they have all."""
        asker = await self._card(interaction, pool)
        state, trial = asker.view.pool, actions.FillIn(asker.unbarred(), "", *powers(interaction))
        role = posting.check_may_settle(state, trial, self.bot.now())
        return slips.of_results(state, changes), posting.may_post_in_part(state, role)

    async def _card(self, interaction: Interaction, pool: int) -> Asker:
        asker = await self.asker(interaction, pool)
        if asker.view.pool.terms.kind is not Kind.CARD:
            raise UnknownPress
        return asker


def _at_the_chosen(interaction: Interaction, slip: Slip) -> Slip:
    if not 0 <= (at := number(picked(interaction))) < len(slip.signs):
        raise UnknownPress
    return slip._replace(at=at)
