import pytest

from bot import audit
from tests.cogs.cups.knockout import Knockout


@pytest.fixture
async def knockout(pub, monkeypatch):
    """Whatever happens to it, the books must balance afterwards."""
    monkeypatch.setattr("rules.cups.bracket.salt_from", lambda _: "5a17" * 8)
    yield Knockout(pub)
    await pub.idle()
    assert await audit.problems(pub.database) == []
