"""Today's code offers all that each release did. When this fails, mend the code, not a snapshot."""

import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import pytest

from tests.pub import open_pub
from tests.released import COMMITS, inputs, read


@pytest.mark.parametrize("version", COMMITS)
async def test_every_released_command_button_flag_and_setting_works(
    version, sqlite_url, monkeypatch
):
    async with open_pub(sqlite_url, monkeypatch) as pub:
        faults = inputs.broken(read(version, "inputs"), inputs.describe(pub.bot))
    assert not faults, "\n".join(faults)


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
