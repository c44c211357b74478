"""Today's code offers all that each release did. When this fails, mend the code, not a snapshot."""

import inspect
import subprocess
import sys
from copy import deepcopy
from pathlib import Path
from types import ModuleType

import pytest

from tests.pub import open_pub
from tests.released import COMMITS, inputs, names, read


@pytest.mark.parametrize("version", COMMITS)
def test_every_released_name_works(version):
    faults = names.broken(read(version, "names"))
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("version", COMMITS)
async def test_every_released_command_button_flag_and_setting_works(
    version, sqlite_url, monkeypatch
):
    async with open_pub(sqlite_url, monkeypatch) as pub:
        faults = inputs.broken(read(version, "inputs"), inputs.describe(pub.bot))
    assert not faults, "\n".join(faults)


def test_a_signature_must_take_every_call_that_it_took():
    def refuses(old, new):
        return bool(names.refused_call(old, inspect.signature(eval(f"lambda {new}: None"))))

    old = "(a, b=..., *, c, d=...)"
    for wider in "a, b=1, *, c, d=1", "a=1, b=1, c=1, d=1, e=1", "a, b=1, *more, c, **named":
        assert not refuses(old, wider), wider
    for narrower in (
        "a, b, *, c, d=1",
        "a, b=1, *, c",
        "a, b=1, *, c, d=1, e",
        "a, *, b=1, c, d=1",
        "a, /, b=1, *, c, d=1",
        "a, e=1, b=1, *, c, d=1",
        "b=1, a=1, *, c, d=1",
        "z, b=1, *, c, d=1",
    ):
        assert refuses(old, narrower), narrower
    assert not refuses("(a, /)", "renamed")
    assert refuses("(*parts)", "") and refuses("(*parts)", "first=1, *parts")
    assert refuses("(**named)", "")


def test_a_name_may_move_behind_an_alias_but_not_change(monkeypatch):
    class Renamed(ValueError):
        size: int

        def __init__(self, size):
            self.colour = "red"

        def roll(self, dice): ...

    def alias(name):
        if name != "Old":
            raise AttributeError(name)
        return Renamed

    monkeypatch.setitem(sys.modules, "moved", module := ModuleType("moved"))
    module.__getattr__ = alias
    kept = ["class Old(size) < builtins:ValueError", "Old.size", "Old.colour", "def Old.roll(dice)"]
    assert names.broken({"moved": kept}) == []
    for line in (
        "LIMIT",
        "class Gone()",
        "class Old()",
        "class Old(size) < builtins:KeyError",
        "Old.weight",
        "Old.roll",
        "def Old.roll()",
        "async def Old.roll(dice)",
        "Old is builtins:ValueError",
    ):
        assert len(names.broken({"moved": [line]})) == 1, line
    assert names.broken({"rules.table": ["Phase.LOBBY = 'hall'"]})
    assert names.broken({"rules.gone": []})


def test_an_input_may_widen_but_not_narrow():
    ante = {"type": "integer", "min_value": 0, "max_value": 9}
    old = {"/play": {"ante": ante, "pace": {"choices": ["slow", "quick"], "default": "slow"}}}

    def faults(name, **changes):
        today = deepcopy(old)
        today["/play"].setdefault(name, {}).update(changes)
        return inputs.broken(inputs.as_lines(old), today)

    assert not faults("ante", max_value=10) + faults("against", type="user")
    assert not faults("pace", choices=["slow", "steady", "quick"])
    for change in {"type": "string"}, {"min_value": 1}, {"max_value": 8}, {"required": True}:
        assert faults("ante", **change), change
    assert faults("ante", choices=[0, 9]) and faults("against", required=True)
    assert faults("pace", choices=["slow"]) and faults("pace", default="quick")
    assert inputs.broken(inputs.as_lines(old), {}) == ["/play is gone"]
    assert len(inputs.broken(inputs.as_lines(old), {"/play": {}})) == 2


def test_no_snapshot_is_taken_from_later_code():
    root = Path(__file__).parents[2]
    command = [sys.executable, "-m", "tests.released", "1.0", root]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert done.returncode == 1 and "is not a checkout of 1.0" in done.stderr
