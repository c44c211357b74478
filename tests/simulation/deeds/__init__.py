"""All that can happen in a step, and how often.

Each of these looks at the pub as it stands and plans a deed, or returns None if there is none to
do. The deed is carried out later, perhaps twice, or after a rival has got in first.
"""

from functools import partial

from bot.privacy import personal_data
from tests.simulation.deeds import cups, economy, elsewhere, mishaps, playing, pools

ALL = playing.WEIGHTS | elsewhere.WEIGHTS | mishaps.WEIGHTS | cups.WEIGHTS | pools.WEIGHTS


def of_seed(seed):
    """Resets cut long cups and pools short, so only every fifth seed has the economy's deeds."""
    return ALL | economy.WEIGHTS if seed % 5 == 0 else ALL


def chores(pub):
    return [
        partial(elsewhere.open_lobbies, pub),
        partial(personal_data.purge, pub.context, is_in=lambda server: server in pub.channels),
    ]
