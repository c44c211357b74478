from rules.pools import (
    Kind,
    Phase,
    Why,
    due_at,
    payouts,
)
from rules.pools import actions as do
from tests.rules.pools.running import CUP, HOST, NIGHT, Running, entering


def test_a_pick_on_a_night_follows_its_players_and_settles_itself():
    run = Running(event=NIGHT, players=(1, 2, 3))
    run.refuses("back-only-yourself", do.Enter(1, 2, 5))
    run.refuses("choose-an-outcome", do.Enter(4, 4, 5))
    run.do(*(do.Enter(*bet) for bet in ((1, 1, 1), (4, 1, 5), (5, 3, 5), (6, 2, 99), (7, 1, 5))))
    run.do(do.PlayersChanged((1, 2, 4)), do.Enter(7, 4, 45))
    assert run.net(1, 4, 5) == [-1, 0, 0]
    run.refuses("cannot-cancel-pool", do.Cancel(2, moderator=True))
    run.do(do.EventStarted())
    assert (run.pool.phase, due_at(run.pool)) == (Phase.CLOSED, None)
    run.refuses("stale", do.PlayersChanged((1, 2)))
    run.refuses("pool-settles-itself", do.Settle(HOST, 1))
    assert run.do(do.EventFinished((1, 2))).pool.paid == {1: 26, 6: 124}


def test_a_pool_on_an_event_with_no_winner_is_refunded():
    run = Running(event=CUP, players=(1, 2)).do(do.Enter(4, 1, 5), do.Enter(5, 2, 5))
    assert run.do(do.EventStarted(), do.EventFinished(())).refunded(Why.NO_WINNER)


def test_closest_on_a_night_is_for_spectators_and_takes_the_winners_total():
    run = Running(Kind.CLOSEST, (1, 2), event=NIGHT)
    run.refuses("players-cannot-enter", do.Enter(1, 40))
    run.do(do.Enter(3, 40), do.Enter(4, 30), do.Enter(5, 60), do.PlayersChanged((1, 2, 3)))
    assert run.do(do.EventStarted(), do.EventFinished((1,), 40)).net(3, 4, 5) == [0, 10, -10]


def test_a_sweepstakes_places_on_an_event_are_counted_at_the_close():
    run = Running(Kind.SWEEPSTAKE, (1,), event=CUP).do(*entering(4, 5, 6, 7, 8))
    run.do(do.PlayersChanged((1, 2, 4)))
    assert [payouts.would_win(run.pool, player) for player in (4, 5, 8)] == [0, 30, 10]
    assert run.do(do.EventStarted()).net(4, 5, 6, 7, 8) == [0, -10, -10, -10, 0]


def test_joint_winners_of_a_sweepstake_split_what_the_others_lost():
    run = Running(Kind.SWEEPSTAKE, tuple(range(11, 19)), event=NIGHT)
    held_by = run.do(*entering(1, 2, 3, 4), do.EventStarted()).pool.draw.held_by
    assert run.do(do.EventFinished((*held_by(1), held_by(2)[0]))).pool.paid == {1: 23, 2: 17}


def test_a_sweepstake_closed_early_refunds_whoever_is_left_holding_nobody():
    run = Running(Kind.SWEEPSTAKE, (11, 12, 13), event=CUP).do(*entering(1, 2, 3), do.Close(HOST))
    dealt = run.pool.draw
    run.do(do.PlayersChanged((*dealt.held_by(1), *dealt.held_by(2), 14)))
    assert (run.net(1, 2, 3), run.pool.draw) == ([-10, -10, 0], dealt)
    assert run.do(do.EventStarted(), do.EventFinished((14,))).refunded(Why.NOBODY_WON)
