from tests.cogs.leaderboards.conftest import regulars

__all__ = ["regulars"]
