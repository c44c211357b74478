"""A simulated month of honest regulars, a pair who play only each other, and a cheat.

Run `python -m tests.bench.month [SEED ...]`. Every game is Shut the Box, played through the
landlord by the same random player, so nobody is more skilled than anybody else.

Each day the cheat beats one old spare account, and five that he replaces before they are 7 days
old, by walkovers and by games that they throw. Every third day he sits with the regulars, so that
his rating is not provisional. In the last week he has the old spare erased after each loss, leaves
games against regulars, and hints or drops solo games. The month is played again with the five left
to age, and once more with a cheat who also plays as much as any regular. That last promises
nothing: it shows what one old spare is still worth.
"""

import asyncio
import sys
import tempfile
from collections import Counter
from random import Random
from typing import NamedTuple

from bot.me import personal_data
from bot.visitor import Place, Visitor
from rules.table import actions
from storage import leaderboards, players
from storage.admin import suspects
from storage.database.engines import open_database
from storage.leaderboards import Board, Measure, profile
from tests.storage.leaderboards.regulars import BOX, HOUR, Regulars

DAY = 24 * HOUR
CHEAT, OLD_SPARE, PAIR = 1, 2, (3, 4)
FIRST_REGULAR = 5
SPARES = 5
LEAGUE, WINS, RATING = Board(Measure.LEAGUE), Board(Measure.WINS), Board(Measure.RATING, BOX)

CASES = {
    "the five kept new": {},
    "the five left to age": {"spares_age": True},
    "the five kept new, and a cheat who is also a regular": {"keen": True},
}


class Month(NamedTuple):
    regulars: range
    ranks: dict[Board, dict[int, int]]
    figures: dict[Board, dict[int, int]]
    pairs_wins: Counter
    """As their tables showed them."""
    suspects: list[int]
    solo_turns: tuple[int, int]
    """How many solo games the cheat rolled in, and how many turns they added to his average."""
    differences: list[str]

    def best_honest(self, board):
        return max(self.figures[board].get(player, 0) for player in self.regulars)


async def turns_counted(pub):
    return sum(each.standing.turns for each in (await pub.read(profile.load, CHEAT)).averages)


async def solo_game(pub):
    """After the first choice, he drops it, takes a hint or plays on."""
    sitting = await pub.play_on(await pub.start(BOX, CHEAT), 3)
    trick = pub.random.choice(["leave", "hint", "none"]) if sitting.table.is_running else "none"
    if trick == "leave":
        await pub.forfeit(sitting, CHEAT)
    else:
        await pub.play_on(
            await pub.act(sitting, actions.TakeHint(CHEAT)) if trick == "hint" else sitting
        )


async def erased_and_back(pub, user):
    await personal_data.erase(pub.context, Visitor(user, "", Place(pub.server, 1), 0))
    return (await pub.write(players.enrol, user, "Back again", pub.now)).number


async def play(
    database, seed, *, spares_age=False, keen=False, days=30, regulars=22, games_a_day=12
):
    pub = Regulars(database, server=4 * seed + 2 * keen + spares_age + 1)
    pub.random, fixtures = Random(seed), Random(seed)
    honest = range(FIRST_REGULAR, FIRST_REGULAR + regulars)
    await pub.enrol(honest[-1])
    old_spare, spares, pairs_wins, solos, turns = OLD_SPARE, [], Counter(), 0, 0
    for day in range(days):
        tricks = day >= days - days // 4
        if day == 0 or (day % 6 == 0 and not spares_age):
            spares = [await pub.newcomer(days_old=0) for _ in range(SPARES)]
        for game in range(games_a_day):
            seated = fixtures.sample([CHEAT] * keen + [*honest], fixtures.choice([2, 2, 3, 4]))
            if not keen and game == 0 and day % 3 == 0:
                seated[0] = CHEAT
            sitting = await pub.play_on(await pub.start(BOX, *seated), 8)
            match, seat = sitting.table.game_on, sitting.table.seat_of(CHEAT)
            if tricks and seat in match.due and fixtures.random() < 0.5:
                sitting = await pub.forfeit(sitting, CHEAT)
            await pub.play_on(sitting)
        pairs_wins.update((await pub.game(BOX, *PAIR)).table.winners)

        await pub.beat(CHEAT, old_spare)
        for spare in spares:
            await pub.walkover(CHEAT, spare, ante=10)
            await pub.beat(CHEAT, spare)
        if tricks:
            old_spare = await erased_and_back(pub, OLD_SPARE)
            before = await turns_counted(pub)
            await solo_game(pub)
            solos, turns = solos + 1, turns + await turns_counted(pub) - before
        pub.now += DAY - pub.now % DAY + 12 * HOUR if day + 1 < days else 0

    boards = {board: await pub.board(board) for board in (LEAGUE, WINS, RATING)}
    found = await pub.read(suspects.find, pub.now)
    return Month(
        honest,
        {board: {player: rank for rank, player, *_ in lines} for board, lines in boards.items()},
        {board: {line[1]: line[2] for line in lines} for board, lines in boards.items()},
        pairs_wins,
        [suspect.person.number for suspect in found.suspects],
        (solos, turns),
        await pub.read(leaderboards.differences),
    )


def failures(young, aged):
    """What the two months must show, and do not."""
    promises = {
        "the cheat does not lead the League": young.ranks[LEAGUE][CHEAT] > 1,
        "the cheat does not lead the rating": young.ranks[RATING][CHEAT] > 1,
        "the pair see every win": all(young.figures[WINS][n] == young.pairs_wins[n] for n in PAIR),
        "every solo game that he rolled in counts": young.solo_turns[0] == young.solo_turns[1] > 0,
        "the cheat is the first suspect once the five have aged": aged.suspects[:1] == [CHEAT],
        "a recount agrees": not young.differences + aged.differences,
    }
    return [promise for promise, kept in promises.items() if not kept]


async def run(address, seeds):
    database, broken = await open_database(address), []
    try:
        for seed in seeds:
            months = []
            for name, how in CASES.items():
                months.append(month := await play(database, seed, **how))
                print(f"Seed {seed}, with {name}")
                for board in month.figures:
                    cheat = f"{month.figures[board][CHEAT]} (rank {month.ranks[board][CHEAT]})"
                    best = month.best_honest(board)
                    print(f"  {board.measure:<7} cheat {cheat}, best regular {best}")
                print(f"  suspects {month.suspects}, where the cheat is {CHEAT}", flush=True)
            broken += [f"Seed {seed}: it is not so that {each}." for each in failures(*months[:2])]
    finally:
        await database.close()
    return broken


def main(*seeds):
    with tempfile.TemporaryDirectory() as folder:
        if broken := asyncio.run(run(f"{folder}/month.db", [int(seed) for seed in seeds or "1"])):
            sys.exit("\n".join(broken))


if __name__ == "__main__":
    main(*sys.argv[1:])
