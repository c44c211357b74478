import pytest

from tests.storage.leaderboards.regulars import Regulars


@pytest.fixture
async def regulars(database):
    return await Regulars(database).enrol(14)
