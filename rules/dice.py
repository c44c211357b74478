"""Dice derived from a secret, so that a finished game can prove that they were fair."""

import hashlib
import hmac
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol

SECRET_BYTES = 32
THE_TABLE = -1
"""Stands for the seat in the draw for who starts."""


class Dice(Protocol):
    def die(self, salt: str, seat: int, number: int, sides: int = 6) -> int:
        """The face, from 1, of a seat's die with this number, from 0."""


@dataclass(frozen=True)
class DerivedDice:
    secret: bytes = field(repr=False)

    @property
    def commitment(self) -> str:
        """Shown in the lobby: it fixes the secret without giving it away."""
        return hashlib.sha256(self.secret).hexdigest()

    def die(self, salt: str, seat: int, number: int, sides: int = 6) -> int:
        # Bytes past the last whole multiple of `sides` would favour the low faces.
        fair = 256 - 256 % sides
        stream = (
            byte
            for block in count()
            for byte in hmac.digest(
                self.secret, f"{salt}:{seat}:{number}:{block}".encode(), "sha256"
            )
        )
        return next(byte for byte in stream if byte < fair) % sides + 1


def salt_from(interaction_ids: Iterable[int]) -> str:
    """Made of numbers that nobody knew when the secret was drawn, so none can be shopped for."""
    return hashlib.sha256(",".join(map(str, interaction_ids)).encode()).hexdigest()[:32]
