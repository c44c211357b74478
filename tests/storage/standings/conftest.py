import pytest

from tests.storage.standings.regulars import Regulars


@pytest.fixture
async def regulars(database):
    return await Regulars(database).enrol(14)
