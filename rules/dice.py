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
_RESEALED = "/"


class Dice(Protocol):
    def die(self, salt: str, seat: int, number: int, sides: int = 6) -> int:
        """The face, from 1, of a seat's die with this number, from 0."""


@dataclass(frozen=True)
class DerivedDice:
    secret: bytes = field(repr=False)
    later: tuple[bytes, ...] = field(default=(), repr=False)
    """Secrets that took over in the middle of the game. A `resealed` salt says which to use."""

    @property
    def commitment(self) -> str:
        """Shown in the lobby: it fixes the secret without giving it away."""
        return hashlib.sha256(self.secret).hexdigest()

    def die(self, salt: str, seat: int, number: int, sides: int = 6) -> int:
        salt, _, seal = salt.partition(_RESEALED)
        secret = self._sealed_by(seal) if seal else self.secret
        # Bytes past the last whole multiple of `sides` would favour the low faces.
        fair = 256 - 256 % sides
        stream = (
            byte
            for block in count()
            for byte in hmac.digest(secret, f"{salt}:{seat}:{number}:{block}".encode(), "sha256")
        )
        return next(byte for byte in stream if byte < fair) % sides + 1

    def _sealed_by(self, seal: str) -> bytes:
        return {DerivedDice(secret).commitment: secret for secret in self.later}[seal]


def resealed(salt: str, commitment: str) -> str:
    """The salt of a game whose dice come, from now on, from the secret with this hash."""
    return f"{first_salt(salt)}{_RESEALED}{commitment}"


def first_salt(salt: str) -> str:
    return salt.partition(_RESEALED)[0]


def later_seal(salt: str) -> str:
    """The hash of the secret that has taken over, or nothing if none has."""
    return salt.partition(_RESEALED)[2]


def salt_from(interaction_ids: Iterable[int]) -> str:
    """Made of numbers that nobody knew when the secret was drawn, so none can be shopped for."""
    return hashlib.sha256(",".join(map(str, interaction_ids)).encode()).hexdigest()[:32]
