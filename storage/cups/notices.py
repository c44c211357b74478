"""What a cup has to say in Discord once a change has been stored. These go through the outbox."""

from dataclasses import dataclass

from storage.due import outbox


@dataclass(frozen=True)
class MatchOpened(outbox.Act):
    cup: int
    table: int


@dataclass(frozen=True)
class CupEnded(outbox.Act):
    cup: int
