import doctest
from dataclasses import replace

import pytest

import rules.pools
from rules.pools import (
    Kind,
    Why,
    draw_up,
    due_at,
    open_pool,
    payouts,
)
from rules.pools import actions as do
from tests.rules.pools.running import (
    CUP,
    DAY,
    HOST,
    MODERATOR,
    NIGHT,
    Running,
    backed,
    refused,
)


def test_the_example_runs():
    assert doctest.testmod(rules.pools) == (0, 8)


@pytest.mark.parametrize(
    ("code", "kind", "terms"),
    [
        ("pool-needs-question", Kind.PICK, {"question": " \n"}),
        ("question-too-long", Kind.PICK, {"question": "?" * 201}),
        ("outcome-count", Kind.PICK, {"outcomes": ["a", " "]}),
        ("outcome-count", Kind.PICK, {"outcomes": list(map(str, range(65)))}),
        ("outcome-too-long", Kind.PICK, {"outcomes": ["a", "b" * 81]}),
        ("outcomes-repeat", Kind.PICK, {"outcomes": ["Yes", " yes"]}),
        ("pick-has-no-entry", Kind.PICK, {"entry": 5}),
        ("pool-needs-entry", Kind.SWEEPSTAKE, {}),
        ("pool-needs-entry", Kind.SWEEPSTAKE, {"entry": 1_000_001}),
        ("closest-has-no-outcomes", Kind.CLOSEST, {"entry": 5}),
        ("closest-on-cup", Kind.CLOSEST, {"entry": 5, "outcomes": [], "event": CUP}),
        ("players-are-outcomes", Kind.PICK, {"event": NIGHT}),
        ("closes-out-of-range", Kind.PICK, {"closes_at": 59}),
        ("closes-out-of-range", Kind.PICK, {"closes_at": 366 * DAY + 1}),
    ],
)
def test_terms_that_make_no_sense_are_refused(code, kind, terms):
    with refused(code):
        draw_up(kind, now=0, **{"question": "Who?", "outcomes": "ab"} | terms)


def test_backers_share_in_proportion_and_are_paid_once():
    run = backed()
    run.refuses("pool-still-open", do.Settle(HOST, 1))
    run.do(do.Close(HOST)).refuses("choose-an-outcome", do.Settle(HOST, 4))
    run.do(do.Settle(HOST, 1)).run_out()
    assert (run.net(1, 2, 3), run.pool.verdict.by) == ([19, 6, -25], HOST)
    run.refuses("pool-over", do.Settle(MODERATOR, 2, moderator=True))
    run.refuses("stale", do.CallOff(Why.FAULT))


def test_an_entry_can_be_added_to_moved_and_withdrawn_until_the_close():
    run = backed(do.Enter(1, amount=5), do.Enter(2, 3), do.Enter(3, 3, 1), do.Withdraw(1))
    assert run.net(1, 2, 3) == [0, -10, -26]
    assert payouts.backing(run.pool) == {1: (0, 0), 2: (0, 0), 3: (36, 2)}
    run.refuses("no-entry", do.Withdraw(1))
    run.refuses("already-entered", do.Enter(2, 3))
    run.refuses("choose-an-outcome", do.Enter(5, amount=5))
    for action in (do.Enter(5, 1), do.Enter(2, 3, -1), do.Enter(2, 3, 999_991)):
        run.refuses("stake-out-of-range", action)
    for action in (do.Enter(5, 1, 5), do.Enter(2, 1), do.Withdraw(2)):
        run.refuses("pool-closed", action, at=DAY)


def test_an_odd_token_goes_to_the_earliest_entry_and_withdrawing_loses_that_turn():
    for again, paid in (([], {1: 3, 2: 2}), ([do.Withdraw(1), do.Enter(1, 1, 2)], {1: 2, 2: 3})):
        run = Running().do(do.Enter(1, 2, 1), do.Enter(2, 1, 2), do.Enter(3, 2, 1))
        run.do(do.Enter(1, 1, 1), *again, do.Close(HOST), do.Settle(HOST, 1)).run_out()
        assert run.pool.paid == paid


def test_what_a_stake_would_return_is_what_it_is_paid():
    assert payouts.would_return(backed().pool, 10) == {1: 15, 2: 21, 3: 75}
    for on, quoted in payouts.would_return(backed().pool, 7).items():
        run = backed(do.Enter(4, on, 7))
        assert payouts.would_win(run.pool, 4) == quoted
        assert run.do(do.Close(HOST), do.Settle(HOST, on)).run_out().pool.paid[4] == quoted


def test_every_stake_comes_back():
    assert backed(do.Close(HOST), do.Settle(HOST, 3)).run_out().refunded(Why.NOBODY_WON)
    assert backed(do.Withdraw(1), do.Withdraw(2), do.Close(HOST)).refunded(Why.TOO_FEW)
    assert backed(do.Close(HOST), do.Cancel(HOST)).run_out().refunded(Why.CANCELLED)
    assert backed(do.Cancel(MODERATOR, moderator=True)).refunded(Why.MODERATOR)
    assert backed(do.CallOff(Why.UNREACHABLE)).refunded(Why.UNREACHABLE)


def test_the_clock_calls_last_bets_then_closes_then_refunds():
    run = backed()
    closing = (DAY - 60, do.Nudge()), (DAY, do.TimeUp())
    for at, action in (*closing, (12 * DAY, do.Warn()), (15 * DAY, do.TimeUp())):
        assert due_at(run.pool) == at
        run.refuses("stale", action, at=at - 1)
        run.do(action, at=at)
    assert run.refunded(Why.UNSETTLED)
    assert due_at(run.pool) is None


def test_only_the_host_or_a_moderator_who_never_entered_closes_or_cancels():
    run = backed(do.Withdraw(1))
    for player, moderator in ((2, False), (5, False), (1, True), (2, True)):
        run.refuses("cannot-close-pool", do.Close(player, moderator=moderator))
        run.refuses("cannot-cancel-pool", do.Cancel(player, moderator))
    run.do(do.Close(MODERATOR, moderator=True)).refuses("pool-already-closed", do.Close(HOST))


@pytest.mark.parametrize(
    ("number", "paid"), [(-100, {1: 50}), (15, {2: 17, 3: 17, 4: 16}), (10, {2: 25, 4: 25})]
)
def test_equally_near_guesses_share(number, paid):
    guesses = [do.Enter(n, guess) for n, guess in enumerate((0, 10, 20, 10, 99), 1)]
    run = Running(Kind.CLOSEST).do(*guesses, do.Close(HOST), do.Settle(HOST, number)).run_out()
    assert run.pool.paid == paid


def test_guesses_are_hidden_until_the_close():
    run = Running(Kind.CLOSEST).do(do.Enter(1, 4), do.Enter(2, 5), do.Enter(1, 5))
    run.refuses("entry-is-fixed", do.Enter(3, 5, 11))
    run.refuses("number-out-of-range", do.Enter(3, 10**15 + 1))
    assert (run.pool.guesses_seen_by(None), run.pool.guesses_seen_by(1)) == ({}, {1: 5})
    assert payouts.would_win(run.pool, 1) == 20
    assert run.do(do.Close(HOST)).pool.guesses_seen_by(None) == {1: 5, 2: 5}


def test_a_pool_keeps_the_limits_that_it_opened_with():
    run = Running()
    limits = replace(run.pool.terms.limits, most_entries=2, refund_after=5 * DAY, last_bets=7)
    run.pool = open_pool(do.Open(1, HOST, replace(run.pool.terms, limits=limits), ""))
    assert due_at(run.pool) == DAY - 7
    run.do(do.Enter(1, 1, 1), do.Enter(2, 1, 1)).refuses("pool-full", do.Enter(3, 1, 1))
    assert run.do(do.Close(HOST)).run_out().now == 5 * DAY
