from collections import Counter

import pytest

from rules.dice import THE_TABLE, DerivedDice, salt_from

DICE = DerivedDice(bytes(range(32)))
SALT = "00112233445566778899aabbccddeeff"


def chi_squared(counts, cells):
    expected = counts.total() / cells
    assert len(counts) == cells
    return sum((seen - expected) ** 2 / expected for seen in counts.values())


def test_known_answers():
    """Worked out with `openssl dgst`. If these change, no old record verifies."""
    assert DICE.commitment == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    assert [DICE.die(SALT, 0, number) for number in range(8)] == [1, 3, 1, 6, 3, 6, 4, 1]
    assert DICE.die(SALT, THE_TABLE, 0, sides=4) == 3
    assert salt_from([1, 2, 3]) == "8a6ae15122001229edb8866f56e342af"


def test_bytes_that_would_favour_low_faces_are_passed_over(monkeypatch):
    blocks = iter([bytes([252, 253, 254, 255] * 8), bytes([255, 251, 0])])
    monkeypatch.setattr("hmac.digest", lambda *_: next(blocks))
    assert DICE.die(SALT, 0, 0) == 6


# Fair dice exceed each bound once in a thousand tries.
@pytest.mark.parametrize(("sides", "bound"), [(6, 20.52), (3, 13.82), (50, 85.35)])
def test_faces_are_uniform(sides, bound):
    faces = Counter(DICE.die(SALT, 0, number, sides) for number in range(30_000))
    assert set(faces) == set(range(1, sides + 1))
    assert chi_squared(faces, sides) < bound


@pytest.mark.parametrize(
    "neighbour",
    [
        lambda n: DICE.die(SALT, 0, n + 1),
        lambda n: DICE.die(SALT, 1, n),
        lambda n: DICE.die("ff", 0, n),
        lambda n: DerivedDice(b"another").die(SALT, 0, n),
    ],
    ids=["number", "seat", "salt", "secret"],
)
def test_neighbouring_dice_are_independent(neighbour):
    pairs = Counter((DICE.die(SALT, 0, n), neighbour(n)) for n in range(0, 10_000, 2))
    assert chi_squared(pairs, 36) < 66.62


def test_the_secret_stays_out_of_logs():
    assert "hush" not in repr(DerivedDice(b"hush"))
