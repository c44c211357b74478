import logging

import pytest

from bot import audit
from cogs import locales
from tests.pub import open_pub
from tests.wire import Perm


@pytest.fixture
async def pub(sqlite_url, monkeypatch, caplog, request):
    """Unless it is marked `rough`, a test also fails on a refused request or a logged error."""
    # Interaction ids differ from run to run. With a fixed salt, the dice do not.
    monkeypatch.setattr("rules.table.play.salt_from", lambda _: "5a17" * 8)
    async with open_pub(sqlite_url, monkeypatch) as pub:
        yield pub
        await pub.idle()
        if not request.node.get_closest_marker("rough"):
            assert not pub.world.rejected
            assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture
def pseudo(monkeypatch):
    """Every server, and so every user, is spoken to in the pseudo-language."""
    monkeypatch.setattr("cogs.kit.audience._SERVER_LANGUAGE", locales.PSEUDO)
    monkeypatch.setattr(locales, "nearest", lambda locale: None)


@pytest.fixture
async def mod(pub):
    """A moderator. Whatever they do, the books must balance afterwards."""
    yield pub.world.user("Mo", Perm.MANAGE_GUILD)
    await pub.idle()
    assert await audit.problems(pub.database) == []
