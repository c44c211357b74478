import re
from contextlib import closing

import pytest

from tests.fuzz import COVERS, target


@pytest.mark.parametrize("name", [name for name in COVERS if name != "buttons"])
def test_every_seed_gives_a_value_and_nonsense_gives_none(name):
    reader = target(name)
    assert reader.seeds() and reader.words()
    for seed in reader.seeds():
        assert len(seed) <= reader.LONGEST and reader.read(seed), seed[:200]
    assert not reader.read(b"\0\0nonsense")


def test_presses_are_answered_and_an_error_in_a_handler_is_a_fault(monkeypatch):
    buttons = target("buttons")
    seeds = buttons.seeds()
    assert buttons.words()
    with closing(buttons):
        for seed in (*seeds[:8], seeds[-1]):
            assert buttons.read(seed), seed
        assert not buttons.read(seeds[0].replace(b"OPEN_CARD", b"nonsense"))
        a_form_with_a_buttons_id = b'["pool-open", "Bob", ["pool-open"], {}]'
        assert not buttons.read(a_form_with_a_buttons_id)
        monkeypatch.setattr("cogs.kit.presses._NUMBER", re.compile(".*"))
        with pytest.raises(AssertionError, match="ValueError"):
            buttons.read(seeds[0].replace(b"OPEN_CARD", b"nonsense"))
