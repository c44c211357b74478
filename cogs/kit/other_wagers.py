"""How a feature answers `/bet` where there is no lobby: its cog also inherits `OffersWagers`."""

from discord import Interaction

from cogs.kit.screen import Row


class OffersWagers:
    async def other_wagers(self, interaction: Interaction) -> list[str | Row]:
        """Words and buttons for what they could bet on here, and for nothing that is refused."""
        raise NotImplementedError
