"""All that 1.1 stored is migrated, audited, read and played on, on each engine."""

import pytest

from storage import audit
from storage.standings import rebuild
from tests.keepsake import read, v1_1
from tests.keepsake.looking import differences
from tests.keepsake.opening import open_keepsake
from tests.keepsake.proving import unproved_games
from tests.keepsake.v1_1.looking import figures
from tests.released import read as released

SCENE = read(v1_1.SCENE)


@pytest.fixture
async def old_database(database_url):
    async with open_keepsake(database_url, v1_1.DUMP) as database:
        yield database


def test_every_verb_has_a_kept_press():
    """1.1 no longer drew `thread`, so the press of it is 1.0's."""
    kept = {old["data"]["custom_id"].split(":")[1] for old in read(v1_1.PRESSES).values()}
    assert {f"button {verb}" for verb in kept | {"thread"}} == {
        heading for heading in released("1.1", "inputs") if heading.startswith("button ")
    }


async def test_it_audits_and_shows_and_proves_what_it_did(old_database):
    assert await audit.problems(old_database) == []
    assert differences(read(v1_1.FIGURES), await figures(old_database, SCENE)) == []
    assert await unproved_games(old_database, v1_1) == []

    async with old_database.write(SCENE["server"]) as tx:
        await rebuild(tx, SCENE["server"])
    assert differences(read(v1_1.FIGURES), await figures(old_database, SCENE)) == []
