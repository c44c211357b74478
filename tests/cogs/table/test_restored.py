"""What players see of a game that goes on after a restore."""

import re

import pytest

from bot.kinds import new_context
from bot.ops.recovery import recover
from rules.record import check, loads
from storage.database import lineage


@pytest.mark.parametrize("message_is_gone", [False, pytest.param(True, marks=pytest.mark.rough)])
async def test_it_is_drawn_with_its_new_seal_and_can_be_proved(pub, tmp_path, message_is_gone):
    table = await pub.game("shut-the-box", pub.ann, pub.bob, ante=10)
    footer = table.text.splitlines()[-1]
    await pub.stop_bot()
    if message_is_gone:
        pub.world.delete_message(table)
    pub.now += 86_400
    async with pub.database.write(0) as tx:
        await lineage.note_restored(tx, "Restored.", pub.now)
    await recover(new_context(pub.database, lambda: pub.now), tmp_path / "pub.db")
    await pub.start_bot()
    await pub.wait(6)

    assert "fair dice" in footer and "fair dice" in pub.table().text
    assert footer not in pub.table().text
    await pub.finish(pub.ann, pub.bob)
    proof = await pub.slash(pub.ann, "verify")
    assert "a new secret took over" in proof.text
    assert "Checked just now" in proof.text
    assert f"`{re.search('sealed as ([0-9a-f]+)', pub.table().text)[1]}" in proof.text
    assert not check(loads(proof.files[0].data)).forfeits
