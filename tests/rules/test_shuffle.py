from itertools import permutations, product

import pytest

from rules.dice import DerivedDice
from rules.shuffle import MOST_LOTS, shuffled


class Loaded:
    def __init__(self, faces):
        self.faces, self.sides = faces, []

    def die(self, salt, seat, number, sides=6):
        self.sides.append(sides)
        return self.faces[number]


def test_each_order_comes_from_exactly_one_fall_of_the_dice():
    falls = [Loaded(faces) for faces in product((1, 2, 3, 4), (1, 2, 3), (1, 2), (1,))]
    assert [shuffled("abcd", dice, "") for dice in falls] == list(permutations("abcd"))
    assert all(dice.sides == [4, 3, 2, 1] for dice in falls)


def test_more_lots_than_a_die_has_sides_are_refused():
    dice = DerivedDice(b"a secret")
    assert sorted(shuffled(range(MOST_LOTS), dice, "")) == list(range(MOST_LOTS))
    with pytest.raises(ValueError, match="at most 256"):
        shuffled(range(MOST_LOTS + 1), dice, "")
