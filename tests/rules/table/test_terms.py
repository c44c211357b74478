import pytest

from rules.refusal import Refusal
from rules.table import Terms


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"rounds": 3, "limit": 45}, "in place of `rounds`"),
        ({"variant": "full-house", "tiles": 9}, "decides `tiles`"),
        ({"variant": "thai", "closing": "any"}, "decides `closing`"),
        ({"variant": "double-shutter", "scoring": "count"}, "decides `scoring`"),
        ({"for-the-box": True, "ties": "share"}, "cannot be shared"),
        ({"rounds": 21}, "from 1 to 20"),
        ({"rounds": True}, "whole number"),
        ({"ante": -5}, "from 0 to 1,000,000"),
        ({"ante": 2**53 - 1}, "from 0 to 1,000,000"),
        ({"tiles": 11}, "`9`, `10` or `12`"),
        ({"closing": "one-tile"}, "`any` or `dice`"),
        ({"timer": 29}, "`timer` must be"),
        ({"board": "ten"}, "no option `board`"),
        ({"prizes": "winner"}, "no option `prizes`"),
    ],
)
def test_bad_options_are_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        Terms("shut-the-box").agree(typed)


@pytest.mark.parametrize(
    ("house", "typed", "kept"),
    [
        ({"tiles": 12, "ante": 5}, {"tiles": 10}, {"ante": 5}),
        ({"limit": 45, "ties": "playoff"}, {"rounds": 3}, {"ties": "playoff"}),
        ({"rounds": 3}, {"limit": 45}, {}),
        ({"variant": "full-house"}, {"tiles": 9}, {}),
        ({"closing": "dice", "tiles": 12}, {"variant": "thai"}, {"tiles": 12}),
        ({"ties": "share"}, {"for-the-box": True}, {}),
        ({"retired": 1, "tiles": 11, "rounds": 2}, {}, {"rounds": 2}),
    ],
)
def test_what_is_typed_drops_the_house_rules_that_conflict_with_it(house, typed, kept):
    assert Terms("shut-the-box", house).agree(typed).chosen == typed | kept


def test_a_night_cannot_use_the_four_sided_box():
    four_sided = {"variant": "fecha-a-caixa"}
    assert Terms("shut-the-box", four_sided, night=True).agree({}).chosen == {}
    with pytest.raises(Refusal, match="seats only four"):
        Terms("shut-the-box", night=True).agree(four_sided)
