"""The tournament sweepstake: its many outcomes, its prizes, and its wait for a result."""

from collections import Counter
from random import Random

import pytest

from rules.pools import Kind, Why, due_at, settling, timing
from rules.pools import actions as do
from rules.pools.terms import PRIZES
from tests import pool_payouts
from tests.rules.pools.running import DAY, HOST, NIGHT, Running, entering
from tests.rules.refusing import refused

PODIUM = PRIZES["50/30/20"]


def teams(count):
    return [f"Team {n}" for n in range(count)]


def drawn(entrants=3, **terms):
    """It closes after a day."""
    run = Running(Kind.SWEEPSTAKE, **terms).do(*entering(*range(1, entrants + 1)))
    return run.do(do.Nudge(), do.TimeUp(), at=DAY)


def test_a_pool_has_up_to_64_outcomes_and_closes_within_a_year():
    assert len(drawn(64, outcomes=teams(64)).pool.draw.holders) == 64
    assert Running(closes_at=365 * DAY).pool.is_running
    with refused("outcome-count"):
        Running(outcomes=teams(65))
    with refused("closes-out-of-range"):
        Running(closes_at=367 * DAY)


@pytest.mark.parametrize(
    ("prizes", "paid"), [("winner", [21]), ("70/30", [15, 6]), ("50/30/20", [11, 6, 4])]
)
def test_lesser_prizes_round_down_and_first_place_takes_the_rest(prizes, paid):
    run, (first, *rest) = drawn(entry=7, prizes=PRIZES[prizes]), (3, 1, 2)[: len(paid)]
    pool = run.do(do.Settle(HOST, first, runners_up=tuple(rest))).run_out().pool
    assert [pool.paid[pool.draw.holders[outcome - 1]] for outcome in (first, *rest)] == paid


@pytest.mark.parametrize("runners_up", [(), (2,), (2, 2), (1, 2), (2, 3, 4)])
def test_the_result_names_a_different_outcome_for_each_prize(runners_up):
    run = drawn(outcomes=teams(4), prizes=PODIUM)
    run.refuses("result-needs-places", do.Settle(HOST, 1, runners_up=runners_up))


@pytest.mark.parametrize(
    "terms",
    [
        {"kind": Kind.PICK},
        {"kind": Kind.CARD},
        {"kind": Kind.SWEEPSTAKE, "outcomes": "ab"},
        {"kind": Kind.SWEEPSTAKE, "event": NIGHT},
    ],
)
def test_prizes_need_a_sweepstake_with_an_outcome_for_each(terms):
    with refused("prizes-need-a-sweepstake"):
        Running(prizes=PODIUM, **terms)


def test_a_result_waits_for_those_with_a_lesser_prize():
    run = drawn(prizes=PODIUM).do(do.Settle(HOST, 1, runners_up=(2, 3)))
    assert settling.awaited(run.pool) == set(run.pool.draw.holders[1:])


@pytest.mark.parametrize("seed", range(40))
def test_any_sweepstake_pays_each_prize_to_whoever_drew_it(seed):
    rng = Random(seed)
    count, entry = rng.choice((3, 5, 48, 64)), rng.choice((1, 7, 333))
    entrants, percents = rng.randint(2, count), rng.choice([(100,), (70, 30), (50, 30, 20)])
    run = drawn(entrants, outcomes=teams(count), entry=entry, prizes=percents)
    holders, order = run.pool.draw.holders, rng.sample(range(1, count + 1), len(percents))
    assert set(Counter(holders).values()) <= {count // entrants, count // entrants + 1}
    run.do(do.Settle(HOST, order[0], runners_up=tuple(order[1:]))).run_out()
    owed = pool_payouts.of_prizes([holders[n - 1] for n in order], percents, entry * entrants)
    players = range(1, entrants + 1)
    assert run.net(*players) == [owed.get(player, 0) - entry for player in players]


@pytest.mark.parametrize("decided_at", [DAY - 1, 368 * DAY])
def test_the_result_is_due_within_a_year_after_the_close(decided_at):
    with refused("decided-out-of-range"):
        Running(decided_at=decided_at)


def test_decided_is_fixed_once_anybody_has_entered():
    run = Running(Kind.SWEEPSTAKE).do(do.Expect(HOST, 40 * DAY))
    assert run.pool.terms.decided_at == 40 * DAY
    run.refuses("decided-is-fixed", do.Expect(1, 2 * DAY))
    run.do(do.Enter(1)).refuses("decided-is-fixed", do.Expect(HOST, 2 * DAY))
    run.do(do.Withdraw(1)).refuses("decided-is-fixed", do.Expect(HOST, None))


def test_until_decided_only_the_host_can_post_a_result():
    run = drawn(decided_at=40 * DAY)
    run.refuses("too-soon-to-settle", do.Settle(1, 1), at=40 * DAY - 1)
    assert run.do(do.Settle(1, 1), at=40 * DAY).run_out().pool.paid
    early = drawn(decided_at=40 * DAY).do(do.Settle(HOST, 1)).run_out()
    assert early.pool.paid and early.now < 2 * DAY and not early.pool.reminded


def test_the_host_is_reminded_at_decided_and_the_14_days_run_from_it():
    run = drawn(decided_at=40 * DAY)
    assert (due_at(run.pool), timing.next_action(run.pool)) == (40 * DAY, do.Remind())
    assert run.run_out().refunded(Why.UNSETTLED) and run.now == 54 * DAY
