"""Who may be shown a cup."""

from discord import Interaction

from cogs.base import visitor_of
from cogs.kit.visibility import can_see
from rules.cups import Cup
from storage.players import Person


def is_in_sight(interaction: Interaction, channel: int) -> bool:
    """Whoever is in a match's thread can see the channel of its cup."""
    return channel == visitor_of(interaction).place.parent or can_see(interaction, channel)


def may_see(interaction: Interaction, person: Person | None, cup: Cup, channel: int) -> bool:
    """Those who were in its draw may still look, even once its channel has gone."""
    return is_in_sight(interaction, channel) or (person is not None and person.number in cup.seeds)
