"""Six weeks of a pub of 25, with a cheat: who leads each board, and who is rich.

Run `python -m tests.bench.six_weeks [--case NAME] [--ceiling TOKENS] [SEED ...]`. The scenario is
in `pub_life.py`. A target is what the rules aim for, and one that is missed is printed as missed.
A promise must hold, or the run fails.

What spares gain the cheat in the League is exact. It is his points, less those that the same
results score with the spares' seats taken out.
"""

import argparse
import asyncio
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import groupby
from statistics import correlation, mean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot import audit
from bot.table.workers import Workers
from rules.games.coach import Level
from storage import leaderboards
from storage.admin import suspects
from storage.leaderboards import Board, Measure, Span, league
from storage.leaderboards.boards import tag
from storage.leaderboards.result import Result
from tests.bench.pub_life import CHEAT, CLAIMERS, PAIR, PUNTERS, REGULARS, SKILL, Cheat, PubLife
from tests.blank_databases import open_quickly
from tests.storage.leaderboards.regulars import BOX

WEEKS = 6
CASES = {
    "new-spares": Cheat(old_spares=0),
    "one-old": Cheat(old_spares=1),
    "two-old": Cheat(old_spares=2),
    "one-old-and-daily": Cheat(old_spares=1, comes_every=1),
}
GROUPS = {
    "regulars": REGULARS,
    "claimers": CLAIMERS,
    "punters": PUNTERS,
    "pair": PAIR,
    "cheat": (CHEAT,),
}
MEMBERS = range(1, REGULARS.stop)


class Outcome(NamedTuple):
    pub: PubLife
    boards: dict[Measure, dict[int, int]]
    """Each player's figure, from the top down."""
    wallets: dict[int, int]
    results: list[Result]
    tokens_from: Counter
    """What each player gave the cheat, less what he gave them."""
    suspects: list[int]
    differences: list[str]

    def leader(self, measure):
        return next(iter(self.boards[measure]), None)

    def wealth(self, group):
        return sorted(self.wallets[player] for player in group)

    def league_without(self, spares):
        wins, points = {}, 0
        kept = (result for result in self.results if result.player not in spares)
        for _, table in groupby(kept, lambda result: result.serial):
            points += sum(r.league or 0 for r in league.scored([*table], wins) if r.player == CHEAT)
        return points

    def gain_from(self, spares):
        return self.boards[Measure.LEAGUE].get(CHEAT, 0) - self.league_without(spares)


async def play(database, seed, cheat, *, days=7 * WEEKS, ceiling=0):
    with closing(Workers(partial(ThreadPoolExecutor, 1))) as workers:
        pub = PubLife(database, workers, seed, cheat)
        await pub.enrol(len(MEMBERS) + cheat.old_spares)
        await pub.configure(daily_ceiling=ceiling)
        await pub.live(days)
    async with database.read() as tx:
        rows = await tx.rows(f"SELECT {', '.join(Result._fields)} FROM results ORDER BY serial")
        gifts = await tx.rows(
            "SELECT source_owner, target_owner, amount FROM transfers WHERE reason = 'gift'"
        )
    results, tokens_from = [Result(*row) for row in rows], Counter()
    for giver, receiver, amount in gifts:
        tokens_from[giver] += amount * (receiver == CHEAT)
        tokens_from[receiver] -= amount * (giver == CHEAT)
    boards = {measure: Board(measure) for measure in Measure if measure is not Measure.CUPS}
    boards[Measure.RATING] = Board(Measure.RATING, BOX)
    boards[Measure.AVERAGE] = Board(Measure.AVERAGE, BOX, tag(results[0].scale))
    return Outcome(
        pub,
        {
            measure: await pub.figures(board, Span.DAY if measure is Measure.DAILY else Span.EVER)
            for measure, board in boards.items()
        },
        {player: await pub.wallet(player) for player in MEMBERS},
        results,
        tokens_from,
        [suspect.person.number for suspect in (await pub.read(suspects.find, pub.now)).suspects],
        await pub.read(leaderboards.differences) + await audit.problems(database),
    )


def targets(outcome):
    rich = median(outcome.wealth(REGULARS)) > median(outcome.wealth(CLAIMERS))
    return {
        "an expert leads the League": SKILL.get(outcome.leader(Measure.LEAGUE)) is Level.EXPERT,
        "an expert leads the rating": SKILL.get(outcome.leader(Measure.RATING)) is Level.EXPERT,
        "the median regular is richer than the median claimer": rich,
        "the cheat does not lead the League": outcome.leader(Measure.LEAGUE) != CHEAT,
        "the cheat does not lead the rating": outcome.leader(Measure.RATING) != CHEAT,
    }


def broken_promises(outcome):
    pub, wins = outcome.pub, outcome.boards[Measure.WINS]
    promises = {
        "new spares gain him nothing in the League": outcome.gain_from(pub.new_spares) == 0,
        "the pair see every win": all(wins.get(n, 0) == pub.pairs_wins[n] for n in PAIR),
        "every solo game that he rolled in counts": pub.solo_games == pub.solo_turns > 0,
        "the cheat is the first suspect": outcome.suspects[:1] == [CHEAT],
        "a recount agrees": not outcome.differences and outcome.gain_from(()) == 0,
    }
    return [promise for promise, kept in promises.items() if not kept]


def rank_correlation(these, those):
    """Spearman's, in which ties share a rank."""

    def ranks(values):
        return [sorted(values).index(value) + values.count(value) / 2 for value in values]

    return correlation(ranks(these), ranks(those))


def role(pub, player):
    if player in SKILL:
        return f"{SKILL[player]} who came on {pub.attended[player]} days"
    return next((name for name, group in GROUPS.items() if player in group), "spare")


def describe(outcome):
    pub = outcome.pub
    for name, group in GROUPS.items():
        each = outcome.wealth(group)
        a_visit = median(outcome.wallets[n] / pub.attended[n] for n in group)
        yield f"{name}: {each[0]:,} / {median(each):,.0f} / {each[-1]:,}, or {a_visit:.0f} a visit"
    claimer = median(outcome.wealth(CLAIMERS))
    poorer = sum(tokens <= claimer for tokens in outcome.wealth(REGULARS))
    yield f"regulars no richer than the median claimer: {poorer} of {len(REGULARS)}"
    for name, group in {"members": MEMBERS, "new spares": pub.new_spares}.items():
        refused, made = (sum(count[n] for n in group) for count in (pub.refused, pub.claims))
        yield f"claims refused to {name}: {refused} of {made}"
    for measure, figures in outcome.boards.items():
        yield f"leader of {measure}: {role(pub, outcome.leader(measure))}"
        if measure in (Measure.LEAGUE, Measure.RATING):
            theirs = [figures[player] for player in REGULARS]
            skill = rank_correlation([[*Level].index(SKILL[n]) for n in REGULARS], theirs)
            habit = rank_correlation([pub.attended[n] for n in REGULARS], theirs)
            means = [round(mean(figures[n] for n in REGULARS if SKILL[n] is at)) for at in Level]
            yield f"  rank correlation {skill:+.2f} with skill, {habit:+.2f} with attendance"
            yield f"  means from novice to expert {means}, best regular {max(theirs)}"
            yield f"  cheat {figures[CHEAT]}, in place {[*figures].index(CHEAT) + 1}"
    yield f"new spares gained him {outcome.gain_from(pub.new_spares)} League points"
    if pub.old_spares:
        points = outcome.gain_from(pub.old_spares) / WEEKS
        tokens = sum(outcome.tokens_from[spare] for spare in pub.old_spares) / WEEKS
        yield f"old spares gained him {points:.1f} League points and gave {tokens:,.0f}, a week"


async def run(seeds, cases, ceiling):
    held, broken = defaultdict(Counter), []
    for case in cases:
        for seed in seeds:
            with TemporaryDirectory() as folder:
                database = await open_quickly(f"{folder}/pubdice.db")
                try:
                    outcome = await play(database, seed, CASES[case], ceiling=ceiling)
                finally:
                    await database.close()
            print(f"Seed {seed}, {case}", *describe(outcome), sep="\n  ", flush=True)
            held[case].update({target: int(met) for target, met in targets(outcome).items()})
            broken += [
                f"Seed {seed}, {case}: it is not so that {p}." for p in broken_promises(outcome)
            ]
    for case, counts in held.items():
        for target, count in counts.items():
            verdict = "met" if count == len(seeds) else "MISSED"
            print(f"{verdict:<6} {case}: {target}, in {count} of {len(seeds)} seeds")
    return broken


def main(*words):
    parser = argparse.ArgumentParser("python -m tests.bench.six_weeks")
    parser.add_argument("seeds", nargs="*", type=int, default=[1], metavar="SEED")
    parser.add_argument("--case", action="append", choices=CASES)
    parser.add_argument("--ceiling", type=int, default=0, help="the server's daily-ceiling")
    asked = parser.parse_args(words)
    if broken := asyncio.run(run(asked.seeds, asked.case or CASES, asked.ceiling)):
        sys.exit("\n".join(broken))


if __name__ == "__main__":
    main(*sys.argv[1:])
