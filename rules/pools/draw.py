"""A sweepstake's draw, and the record from which anyone can make it again."""

from collections.abc import Mapping
from typing import Any

from rules.dice import SECRET_BYTES, DerivedDice, Dice, salt_from
from rules.pools.state import Draw, Pool
from rules.refusal import Refusal
from rules.shuffle import MOST_LOTS, shuffled
from rules.text.messages import msg

FORMAT = "pubdice-draw"
VERSION = 1


class Unreadable(Refusal):
    """The record is malformed, which is not the same as a draw that was changed."""


def deal(outcomes: int, entrants: int, dice: Dice, salt: str) -> tuple[int, ...]:
    """For each outcome, which entrant holds it. Both count from 0.

    The dice of seat 0 shuffle the outcomes, and those of seat 1 the entrants, so that entering
    early earns no spare outcome. The outcomes are then dealt round like cards.
    """
    pack = shuffled(range(outcomes), dice, salt, seat=0)
    circle = shuffled(range(entrants), dice, salt, seat=1)
    return tuple(circle[pack.index(outcome) % entrants] for outcome in range(outcomes))


def make(pool: Pool, entropy: int, dice: Dice) -> Draw:
    entrants, outcomes = tuple(pool.stakes), pool.outcomes
    salt = salt_from([*(stake.entropy for stake in pool.stakes.values()), entropy])
    holders = tuple(entrants[n] for n in deal(len(outcomes), len(entrants), dice, salt))
    return Draw(salt, entrants, outcomes, holders)


def record_of(pool: Pool, secret: bytes) -> dict[str, Any]:
    """It gives the secret away, which is safe once the draw is made. It names nobody.

    `holders` has a number for each outcome as listed: 1 is the earliest entrant.
    """
    draw = pool.draw
    if draw is None:
        raise Refusal(
            msg("This pool has had no draw. Only a sweepstake has one, when it closes."),
            code="no-draw",
        )
    return {
        "format": FORMAT,
        "version": VERSION,
        "commitment": pool.commitment,
        "secret": secret.hex(),
        "salt": draw.salt,
        "entrants": len(draw.entrants),
        "holders": [draw.entrants.index(holder) + 1 for holder in draw.holders],
    }


def verify(record: Mapping[str, Any]) -> None:
    """Refuses a record unless its secret has its hash, and deals the outcomes as it says."""
    dice, salt, entrants, holders = _read(record)
    if dice.commitment != record["commitment"]:
        raise Refusal(
            msg("The secret does not match the hash that the pool showed."),
            code="draw-secret-changed",
        )
    dealt = deal(len(holders), entrants, dice, salt)
    for number, (holder, rightful) in enumerate(zip(holders, dealt, strict=True), 1):
        if holder != rightful + 1:
            raise Refusal(
                msg("The dice deal outcome {number} to somebody else.", number=number),
                code="draw-changed",
            )


def _read(record: Mapping[str, Any]) -> tuple[DerivedDice, str, int, list[int]]:
    match record:
        case {
            "format": kind,
            "version": version,
            "commitment": str(),
            "secret": str(secret),
            "salt": str(salt),
            "entrants": int(entrants),
            "holders": list(holders),
        } if (
            (kind, version) == (FORMAT, VERSION)
            and len(secret) == 2 * SECRET_BYTES
            and set(secret + salt) <= set("0123456789abcdef")
            and 2 <= entrants <= len(holders) <= MOST_LOTS
            and all(type(holder) is int for holder in holders)
        ):
            return DerivedDice(bytes.fromhex(secret)), salt, entrants, holders
    raise Unreadable(
        msg("This is not the record of a draw that this version of pubdice can read."),
        code="draw-unreadable",
    )
