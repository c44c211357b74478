import pytest

from storage import audit
from tests.wire import Perm


@pytest.fixture
async def mod(pub):
    """A moderator. Whatever they do, the books must balance afterwards."""
    yield pub.world.user("Mo", Perm.MANAGE_GUILD)
    await pub.idle()
    assert await audit.problems(pub.database) == []
