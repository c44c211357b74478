import pytest

from storage import players
from tests.storage.leaderboards.regulars import Regulars


@pytest.fixture
async def regulars(pub):
    """Plays behind the bot's back. Ann, Bob, Cid and Dee are players 1 to 4."""
    async with pub.database.write(pub.server) as tx:
        for user in (pub.ann, pub.bob, pub.cid, pub.dee):
            await players.enrol(tx, pub.server, user.id, user.name, pub.now)
    regulars = Regulars(pub.database, pub.server, pub.now)
    regulars.channel = pub.world.channel("snug").id
    return regulars
