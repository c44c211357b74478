"""Boards, `/stats`, `/history` and settling with a million results, beside a small server.

Run `python -m tests.bench.leaderboards [DATABASE ...]`. With no database it uses SQLite and a
private PostgreSQL. A scratch file or PostgreSQL database that you name is filled once, and kept
for later runs. `big_server.py` says what is in it.

A page's time runs from the command or press to its answer, and includes the stand-in's own work.
Each row is the slowest page of its sort. `best` is the least of that page's times, which a busy
machine disturbs least.
"""

import asyncio
import sys
import tempfile
from contextlib import ExitStack, suppress
from functools import partial
from statistics import median
from time import perf_counter
from typing import NamedTuple

import pytest

from cogs.kit.screen import custom_id
from cogs.leaderboards.view import View
from storage.admin import suspects
from storage.database.engines import sqlite_path
from storage.leaderboards import Measure, Span
from storage.table import results
from tests.bench import big_server
from tests.postgres import PrivatePostgres, find_programs
from tests.pub import NOON, open_pub
from tests.storage.leaderboards.regulars import BOX, Regulars
from tests.wire import Perm
from tests.wire.model import User

SMALL, HUGE = 100, 100_000
"""Players, each with ten results."""
TARGET_MS = 50
REPEATS = 3


class Time(NamedTuple):
    median: float
    best: float

    @classmethod
    def of(cls, laps):
        return cls(median(laps) * 1000, min(laps) * 1000)


async def timed(job):
    laps = []
    for _ in range(REPEATS):
        began = perf_counter()
        await job()
        laps.append(perf_counter() - began)
    return Time.of(laps)


async def slowest(jobs):
    return Time(*map(max, zip(*[await timed(job) for job in jobs], strict=True)))


class Visit:
    """To the lobby of one server."""

    def __init__(self, pub, size):
        self.pub, self.world, self.size = pub, pub.world, size
        self.lobby, self.roles = big_server.add_guild(pub.world, size)

    def reader(self, player, sight="all"):
        """One with a number above the server's size has never played."""
        user = self.world.users[player] = User(f"Player {player}", id=player)
        if sight == "a moderator":
            user.permissions |= Perm.MANAGE_GUILD
        else:
            user.roles.append(self.roles[sight])
        return user

    async def slash(self, expected, user, command, **options):
        return self._check(expected, await self.world.slash(user, self.lobby, command, **options))

    async def press(self, expected, user, message, *verb):
        return self._check(expected, await self.world.press(user, message, custom_id(*verb)))

    def _check(self, expected, action):
        """A refusal would be quick too."""
        assert expected in action.message.text, (expected, action.message.text)
        self.pub.now += 3  # or the reader would be told to slow down
        return action.message

    async def board(self, board, spans):
        """The first, middle and last pages for somebody at the foot, and two readers' own."""
        jobs, whole = [], f" of {self.size:,}"
        for span in spans:
            page = partial(Regulars(self.pub.database, self.size).page, board, span)
            last = await page(number=self.size)
            middle = await page(number=last.number // 2)
            for own, numbers in ((last, (0, middle.number, last.number)), (middle, ())):
                user = self.reader(own.lines[-1].person.number)
                view = View(str(user.id), board, span)
                message = await self.slash(whole, user, "leaderboard", board="tokens")
                press = partial(self.press, whole, user, message)
                jobs += [partial(press, "top-page", view, number, "") for number in numbers]
                jobs += [partial(press, "top-me", view)]
        return await slowest(jobs)

    async def empty_boards(self):
        """Nobody has played this game, so the command tries every board that it has."""
        ask = partial(self.slash, "Nobody is on", self.reader(50), "leaderboard", game="canoga")
        return await timed(ask)

    async def stats(self):
        """Of a usual player, and of the keenest to one whom they always or never meet."""
        return await slowest(
            partial(self.slash, "Against", self.reader(rival), "stats", player=self.reader(player))
            for player, rival in ((50, 1), (2, 1), (2, 3))
        )

    async def history(self, sight, player, whose=0):
        """The first, middle and last pages."""
        user, games = self.reader(player, sight), self.size * big_server.GAMES_A_PLAYER
        is_empty = sight == "none" and (player > self.size or whose not in (0, player))
        expected = "No game has finished" if is_empty else "**Game "
        options = {"player": self.world.users.get(whose) or self.reader(whose)} if whose else {}
        first = partial(self.slash, expected, user, "history", **options)
        press = partial(self.press, expected, user, await first(), "past", whose)
        return await slowest([first, partial(press, games // 2), partial(press, big_server.FEW)])

    async def histories(self, sight):
        """For a newcomer, and for one of the keenest: all games, their own, and a stranger's."""
        cases = ((self.size + 1, 0), (3, 0), (3, 3), (self.size + 1, 1), (3, 1))
        times = [await self.history(sight, *case) for case in cases]
        return Time(*map(max, zip(*times, strict=True)))

    async def suspects(self):
        async with self.pub.database.read() as tx:
            await suspects.find(tx, self.size, NOON)


class RollBack(Exception):
    pass


async def settling(database, server, people):
    """What the results add to the last move. The game is played again each time, and undone."""
    regulars, laps, record = Regulars(database, server), [], results.record
    regulars.channel = big_server.ids_from(server) + big_server.LOBBY

    async def recording(tx, *arguments):
        began = perf_counter()
        await record(tx, *arguments)
        await tx.value("SELECT 1")  # sends what was waiting
        laps.append(perf_counter() - began)
        raise RollBack

    sitting = await regulars.start(BOX, *range(5, people + 5), night=people > 8, rounds=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(results, "record", recording)
        for _ in range(REPEATS):
            with suppress(RollBack):
                await regulars.play_on(sitting)
    async with database.write(server) as tx:
        for table in ("moves", "stakes"):
            sql = f"DELETE FROM {table} WHERE server_id = ? AND table_number = ?"
            await tx.run(sql, server, sitting.number)
        await tx.run(
            "DELETE FROM tables WHERE server_id = ? AND number = ?", server, sitting.number
        )
    return Time.of(laps)


async def measure(pub, size):
    visit = Visit(pub, size)
    await pub.idle()
    times = {
        f"{measure} board": await visit.board(big_server.board_of(measure), measure.kind.spans)
        for measure in Measure
    }
    times["a board with few ties"] = await visit.board(big_server.WIDE, [Span.EVER])
    times["empty boards"] = await visit.empty_boards()
    times["/stats"] = await visit.stats()
    for sight in ("a moderator", *visit.roles):
        times[f"/history, {sight}"] = await visit.histories(sight)
    times["/admin suspects"] = await timed(visit.suspects)
    for people in (2, 50):
        times[f"settling, {people} people"] = await settling(pub.database, size, people)
    return times


async def report(url):
    with pytest.MonkeyPatch.context() as patch:
        async with open_pub(url, patch) as pub:
            small, huge = await measure(pub, SMALL), await measure(pub, HUGE)
    engine = "SQLite" if sqlite_path(url) else "PostgreSQL"
    print(f"{f'{engine}: ms, median of {REPEATS}':<30}{'small':>8}{'huge':>8}{'best':>8}")
    for name, (usual, best) in huge.items():
        late = f"  over {TARGET_MS} ms" * (usual >= TARGET_MS)
        print(f"{name:<30}{small[name].median:>8.1f}{usual:>8.1f}{best:>8.1f}{late}", flush=True)


async def run(urls):
    await asyncio.gather(*(big_server.fill(url, (SMALL, HUGE)) for url in urls))
    for url in urls:
        await report(url)


def main(*urls):
    with ExitStack() as held:
        if not urls:
            urls = [f"{held.enter_context(tempfile.TemporaryDirectory())}/bench.db"]
            if find_programs():
                urls.append(held.enter_context(PrivatePostgres()).url)
        asyncio.run(run(urls))


if __name__ == "__main__":
    main(*sys.argv[1:])
