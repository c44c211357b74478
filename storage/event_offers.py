"""A night or a cup that a pool could be opened on. `storage.events` gathers them."""

from typing import NamedTuple

from rules.pools import Event

__all__ = ["Event", "Offer"]


class Offer(NamedTuple):
    event: Event
    channel: int
    players: tuple[int, ...]
