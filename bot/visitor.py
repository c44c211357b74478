"""Who is asking, and where."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Place:
    server: int
    channel: int
    parent: int | None = None
    """The channel of a thread."""
    can_attach: bool = True
    can_view: bool = True
    language: str | None = None
    """Of what is opened here, if the pub has no language of its own."""
    alone: bool = False
    """Whether no other person can ever be here."""


@dataclass(frozen=True)
class Visitor:
    user_id: int
    name: str
    place: Place
    interaction: int
    """Its id, which is unique and cannot be foreseen."""

    @property
    def server(self) -> int:
        return self.place.server
