"""Every page of `/history` agrees with a plain filter of all the games."""

from itertools import product
from random import Random

from storage import history
from storage.leaderboards.result import COLUMNS, Result
from storage.servers import threads
from storage.servers.threads import Sight
from storage.sql import marks

GAMES, CHANNELS = 90, range(1, 15)
THREAD, PARENT = 14, 2


async def made_up(tx, server):
    """By serial number, each game's channel and each player's place. A punter has no place."""
    random, games = Random(3), {}
    for serial in range(1, GAMES + 1):
        # Channel 7 has a run of games that fills more than a page.
        channel = 7 if 40 < serial < 52 else random.choice(CHANNELS)
        places = dict(zip(random.sample(range(1, 7), 3), (1, 2, None), strict=True))
        games[serial] = channel, places
    await tx.run_many(
        "INSERT INTO tables (server_id, number, channel_id, can_attach, night, for_the_box, phase, "
        "version, changed_at, closed_at, secret, state) "
        "VALUES (?, ?, ?, 1, 0, 0, 'settled', 1, 1, 1, '', '')",
        [(server, serial, channel) for serial, (channel, _) in games.items()],
    )
    await tx.run_many(
        f"INSERT INTO results (server_id, seen_in, {COLUMNS}) "
        f"VALUES (?, ?, {marks(Result._fields)})",
        [
            (server, channel, *Result(serial, player, serial, "", "", 0, 1, 1, 2, 0, 0, 0, place))
            for serial, (channel, places) in games.items()
            for player, place in places.items()
        ],
    )
    return games


async def test_a_page_has_the_nearest_games_in_sight_and_no_others(regulars):
    games = await regulars.write(made_up)
    await regulars.write(threads.note, THREAD, PARENT)
    sights = [{99}, {PARENT}, {7}, {1, 7, 13}, set(range(3, 14)), {*CHANNELS, 99}]
    for channels, reader, whose in product(sights, (None, 1), (None, 1, 2)):
        seen = [
            serial
            for serial, (channel, places) in reversed(games.items())
            if (PARENT if channel == THREAD else channel) in channels or reader in places
            if whose is None or places.get(whose)
        ]
        for start in (None, 47, 3):
            past = await regulars.read(history.page, whose, start, Sight(reader, channels))
            older = [serial for serial in seen if serial <= (start or GAMES)]
            newer = [serial for serial in seen if serial not in older][-history.PAGE_SIZE :]
            assert [game.results[0].serial for game in past.games] == older[: history.PAGE_SIZE]
            assert past.older == next(iter(older[history.PAGE_SIZE :]), None)
            assert past.newer == next(iter(newer), None)
