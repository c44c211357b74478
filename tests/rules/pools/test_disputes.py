from dataclasses import replace

from rules.contest import Entry
from rules.pools import (
    Kind,
    Phase,
    apply,
    draw_up,
    due_at,
    replay,
    settling,
)
from rules.pools import actions as do
from rules.tokens import HOUSE
from tests.rules.pools.running import DAY, DICE, HOST, HOUR, MODERATOR, Running, backed, posted


def test_a_host_with_a_stake_is_bound_once_another_has_entered():
    run = Running().do(do.Enter(HOST, 1, 5), do.Enter(HOST, 2), do.Withdraw(HOST))
    run.do(do.Enter(1, 1, 5)).refuses("host-cannot-cancel", do.Cancel(HOST, moderator=True))
    run.do(do.Withdraw(1), do.Enter(HOST, 1, 5), do.Enter(HOST, 1, 5))
    run.refuses("host-entry-bound", do.Enter(HOST, 2))
    run.refuses("host-entry-bound", do.Withdraw(HOST))


def test_an_interested_result_pays_when_all_who_would_lose_agree():
    run = posted().do(do.Agree(3, 1))
    assert (run.pool.phase, settling.awaited(run.pool)) == (Phase.CLOSED, {4})
    run.refuses("agreement-not-needed", do.Agree(1, 1))
    run.refuses("no-entry", do.Dispute(5, 1))
    run.refuses("result-already-posted", do.Settle(1, 2))
    assert run.do(do.Agree(4, 1)).pool.paid == {1: 45, 2: 15, HOST: 30}


def test_an_interested_result_pays_after_twelve_hours():
    run = posted()
    assert due_at(run.pool) == 12 * HOUR
    run.refuses("stale", do.TimeUp(), at=12 * HOUR - 1)
    assert run.do(do.TimeUp(), at=12 * HOUR).pool.phase is Phase.SETTLED


def test_a_host_cannot_escape_a_loss_by_naming_an_outcome_that_nobody_backed():
    run = backed(do.Enter(HOST, 2, 20), do.Close(HOST), do.Settle(HOST, 3))
    assert (run.pool.phase, settling.awaited(run.pool)) == (Phase.CLOSED, {1, 2, 3})


def test_any_entrant_may_post_a_day_after_the_close_and_a_dispute_needs_a_moderator():
    run = backed(do.Close(HOST))
    run.refuses("no-result-yet", do.Agree(1, 1))
    run.refuses("too-soon-to-settle", do.Settle(3, 2), at=DAY - 1)
    run.refuses("cannot-settle-pool", do.Settle(5, 2), at=DAY)
    run.do(do.Settle(3, 2), do.Dispute(1, 1), at=DAY)
    run.refuses("staked-ruling", do.Settle(2, 1, True))
    for action in (do.Agree(2, 1), do.Settle(HOST, 2), do.Cancel(HOST)):
        assert (due_at(run.do(action).pool), run.pool.disputed) == (11 * DAY, True)
    assert run.do(do.Settle(MODERATOR, 1, moderator=True)).run_out().pool.paid == {1: 49, 2: 16}


def test_an_outage_gives_time_to_dispute_and_to_settle_but_not_to_enter():
    backed().refuses("stale", do.GiveTime(HOUR), at=DAY - 1)
    assert due_at(posted().do(do.GiveTime(20 * HOUR), at=21 * HOUR).pool) == 32 * HOUR
    late = backed().do(do.GiveTime(20 * DAY), do.TimeUp(), at=20 * DAY)
    assert (late.pool.closed_at, late.run_out().now) == (DAY, 34 * DAY)


def test_erasure_withdraws_an_open_entry_and_gives_a_closed_one_to_the_house():
    assert backed(do.Enter(HOST, 1, 5), do.Erase(HOST)).net(HOST) == [0]
    for ending, kept in ((do.Settle(HOST, 1), 49), (do.Cancel(HOST), 30)):
        run = backed(do.Close(HOST), do.Erase(1), ending).run_out()
        assert (run.net(1), run.ledger[HOUSE]) == ([-30], kept)
    assert posted().do(do.Agree(3, 1), do.Erase(4)).pool.phase is Phase.SETTLED


def test_a_dispute_from_1_1_by_somebody_since_erased_holds_nothing_up():
    terms = draw_up(Kind.PICK, now=0, question="Who?", outcomes="ab")
    actions = [
        do.Open(1, HOST, replace(terms, waits=None), DICE.commitment, ()),
        *(do.Enter(player, on, 10, 0) for player, on in ((HOST, 1), (1, 2))),
        *(do.Close(HOST, 0), do.Settle(HOST, 1), do.Dispute(1), do.Erase(1)),
        do.Adopt(terms.waits, 0),
    ]
    *_, (pool, _, _) = replay((Entry(action, 0) for action in actions), DICE)
    assert apply(pool, do.TimeUp(), DICE, due_at(pool)).pool.paid == {HOST: 20}
