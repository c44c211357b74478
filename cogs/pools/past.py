"""The pools that are over."""

from discord import Interaction

from bot.pools.kind import NoSuchPool
from cogs.kit.visibility import sight_of
from cogs.pools import view
from cogs.pools.view import PoolView
from storage import players
from storage.database import Transaction
from storage.pools import finding


async def in_sight(tx: Transaction, interaction: Interaction, number: int) -> PoolView:
    """Running or over. One that they may not be shown is refused as if it did not exist."""
    server = interaction.guild_id or 0
    sight = sight_of(interaction, await players.find(tx, server, interaction.user.id))
    if not await finding.is_in_sight(tx, server, number, sight):
        raise NoSuchPool
    return await view.load(tx, server, number)
