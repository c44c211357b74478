"""All that can happen in a step, and how often.

Each of these looks at the pub as it stands and plans a deed, or returns None if there is none to
do. The deed is carried out later, perhaps twice, or after a rival has got in first.
"""

from functools import partial

from bot.me import personal_data
from storage.due import overdue
from tests.simulation.deeds import cups, daily, economy, elsewhere, mishaps, playing, pools

ALL = playing.WEIGHTS | elsewhere.WEIGHTS | mishaps.WEIGHTS | cups.WEIGHTS | pools.WEIGHTS
ALL |= daily.WEIGHTS
_BATCHES_A_CHORE = 20


def of_seed(seed):
    """Resets cut long cups and pools short, so only every fifth seed has the economy's deeds."""
    return ALL | economy.WEIGHTS if seed % 5 == 0 else ALL


def chores(pub):
    return [partial(elsewhere.open_lobbies, pub), partial(_purge, pub)]


async def _purge(pub, shards):
    """As the cog does for each server that is due."""
    for _ in range(_BATCHES_A_CHORE):
        async with pub.context.database.read() as tx:
            found = await overdue(tx, [personal_data.TO_PURGE], shards, pub.context.now(), 1)
        if not found:
            return
        is_in = found[0].server in pub.channels
        attend = personal_data.note_returned if is_in else personal_data.purge_some
        await attend(pub.context, found[0].server)
