import pytest

from bot import audit


@pytest.fixture
async def pub(pub, monkeypatch):
    """With the same dice in every run, and books that must balance afterwards."""
    monkeypatch.setattr("bot.daily.playing.salt_from", lambda _: "5a17" * 8)
    yield pub
    assert await audit.problems(pub.database) == []
