import doctest

import pytest

import rules.table
from rules.games.coach import Level
from rules.pots import Bet
from rules.refusal import Refusal, Stale
from rules.table import Phase, Why, current_tuning, lobby
from rules.table import actions as do
from rules.tokens import HOUSE, MOST_AT_ONCE
from tests.rules.playing import Sitting


def test_the_example_in_the_docstring():
    assert doctest.testmod(rules.table) == (0, 6)


def test_sitting_down_pays_the_ante_and_leaving_gives_it_back():
    sitting = Sitting(options={"ante": 10}, people=3)
    assert (sitting.table.pot, sitting.gains) == (30, {1: -10, 2: -10, 3: -10})
    assert sitting.do(do.Leave(1)).gains == {2: -10, 3: -10}
    assert sitting.table.host == 2


@pytest.mark.parametrize(
    ("actions", "why"),
    [
        ([do.Cancel(1)], Why.CANCELLED),
        ([do.Leave(1), do.Leave(2)], Why.EMPTY),
        ([do.Start(1, 0), do.CallOff(Why.MODERATOR)], Why.MODERATOR),
    ],
)
def test_a_table_called_off_gives_every_token_back(actions, why):
    sitting = Sitting(options={"ante": 10}).do(do.PlaceBet(7, 2, 25))
    for action in actions:
        sitting.do(action)
    assert (sitting.table.why, sitting.gains) == (why, {})
    with pytest.raises(Refusal, match="has closed"):
        sitting.join(3)


def test_starting_alone_gives_every_token_back():
    sitting = Sitting(options={"ante": 10}, people=1).do(do.PlaceBet(7, 1, 25)).start()
    assert (sitting.table.pot, sitting.gains) == (0, {})


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (do.Join(1, 0, 10), "already sitting"),
        (do.Join(3, 0, 5), "ante is now 10"),
        (do.Leave(3), "not sitting"),
        (do.Start(2, 0), "Only the host"),
        (do.Cancel(2), "Only the host"),
        (do.SeatComputer(2, -1, Level.EXPERT), "Only the host"),
        (do.Change(1, "ante", 50), "Others have sat down"),
        (do.PickColour(1, 1), "Somebody else has blue"),
        (do.PickColour(1, 6), "no such colour"),
        (do.PlaceBet(7, 3, 5), "somebody who is sitting"),
        (do.PlaceBet(1, 2, 5), "only back yourself"),
        *((do.PlaceBet(7, 1, amount), "must be from 1") for amount in (-5, 0, 2**53 - 1)),
        (do.Play(1, 0, 0, ()), "has not started"),
    ],
)
def test_refusals_name_their_cause(action, cause):
    with pytest.raises(Refusal, match=cause):
        Sitting(options={"ante": 10}).do(action)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (do.Join(3, 0, 0), "already started"),
        (do.Leave(1), "`/table leave` forfeits"),
        (do.PlaceBet(7, 1, 5), "bets are closed"),
        (do.Cancel(1), "already started"),
        (do.Start(1, 0), "moved on"),
    ],
)
def test_the_lobby_closes_at_the_start(action, cause):
    with pytest.raises(Refusal, match=cause):
        Sitting().start().do(action)


def test_a_full_table():
    with pytest.raises(Refusal, match="full: it has 8 seats"):
        Sitting(people=9)


def test_a_lone_host_changes_the_ante_and_bets_go_back():
    sitting = Sitting(options={"ante": 10}, people=1).do(do.PlaceBet(7, 1, 5))
    assert sitting.do(do.Change(1, "ante", 25)).gains == {1: -25}
    assert sitting.do(do.Change(1, "ante", 5)).gains == {1: -5}


def test_sitting_down_refunds_a_bet_on_somebody_else():
    assert Sitting().do(do.PlaceBet(7, 1, 5)).join(7).gains == {}


def test_a_bet_on_somebody_who_leaves_the_lobby_goes_back():
    sitting = Sitting().do(do.PlaceBet(7, 1, 5)).do(do.PlaceBet(8, 2, 6))
    assert sitting.do(do.Leave(2)).gains == {7: -5}


def test_a_punter_backs_one_player_and_may_add_to_it():
    sitting = Sitting().do(do.PlaceBet(7, 1, 5)).do(do.PlaceBet(7, 1, 6))
    assert sitting.gains == {7: -11}
    with pytest.raises(Refusal, match="must be from 1"):
        sitting.do(do.PlaceBet(7, 1, MOST_AT_ONCE))


def test_a_bet_can_be_moved_replaced_or_withdrawn_until_the_start():
    sitting = Sitting().do(do.PlaceBet(7, 1, 20)).do(do.MoveBet(7, 2))
    assert sitting.table.bets == (Bet(7, 2, 20),) and sitting.gains == {7: -20}
    with pytest.raises(Stale):
        sitting.do(do.MoveBet(7, 2))
    assert sitting.do(do.PlaceBet(7, 1, 5)).table.bets == (Bet(7, 1, 5),)
    assert sitting.gains == {7: -5}
    assert sitting.do(do.WithdrawBet(7)).gains == {}
    with pytest.raises(Refusal, match="no bet"):
        sitting.do(do.WithdrawBet(7))
    sitting.do(do.PlaceBet(1, 1, 5))
    with pytest.raises(Refusal, match="only back yourself"):
        sitting.do(do.MoveBet(1, 2))
    sitting.start()
    for late in do.WithdrawBet(1), do.MoveBet(1, 2):
        with pytest.raises(Refusal, match="bets are closed"):
            sitting.do(late)


def test_the_host_removes_a_player_for_good_and_they_are_refunded():
    sitting = Sitting(options={"ante": 10}).do(do.PlaceBet(7, 2, 5))
    with pytest.raises(Refusal, match="Only the host"):
        sitting.do(do.RemovePlayer(2, 1))
    with pytest.raises(Stale):
        sitting.do(do.RemovePlayer(1, 1))
    assert sitting.do(do.RemovePlayer(1, 2)).gains == {1: -10}
    with pytest.raises(Refusal, match="removed you"):
        sitting.join(2)


def test_any_seated_player_may_start_two_minutes_after_the_last_newcomer():
    sitting = Sitting(people=1)
    sitting.now = 300
    sitting.join(2).now = 419
    with pytest.raises(Refusal, match="you can <t:420:R>"):
        sitting.do(do.Start(2, 0))
    sitting.now = 420
    with pytest.raises(Refusal, match="Only the host"):
        sitting.do(do.Start(7, 0))
    assert sitting.do(do.Start(2, 0)).table.phase is Phase.PLAYING


def test_the_side_pool_fills_up():
    sitting = Sitting()
    for punter in range(current_tuning.MOST_BETS):
        sitting.do(do.PlaceBet(10 + punter, 1, 1))
    with pytest.raises(Refusal, match="pool is full"):
        sitting.do(do.PlaceBet(1, 1, 1))


def test_the_box_needs_two_people_and_plays_ties_off():
    sitting = Sitting(options={"for-the-box": True}, people=1)
    with pytest.raises(Refusal, match="at least two people"):
        sitting.start()
    with pytest.raises(Refusal, match="Computers do not play"):
        sitting.do(do.SeatComputer(1, -1, Level.NOVICE))
    assert sitting.join(2).start().position.contest.playoff


def test_a_double_press_seats_one_computer():
    add = do.SeatComputer(1, -1, Level.NOVICE)
    sitting = Sitting(people=1).do(add)
    with pytest.raises(Stale):
        sitting.do(add)
    assert sitting.do(do.SeatComputer(1, -1, Level.EXPERT)).table.seats[1].level is Level.EXPERT
    sitting.do(do.RemoveComputer(1, -1))
    with pytest.raises(Stale):
        sitting.do(add)
    assert (sitting.table.computers, lobby.next_computer(sitting.table)) == ((), -2)


def test_an_empty_table_has_a_next_computer():
    assert lobby.next_computer(Sitting(people=0).table) == -1


def test_a_computer_gives_up_its_colour():
    sitting = Sitting(people=1).do(do.SeatComputer(1, -1, Level.NOVICE)).do(do.PickColour(1, 1))
    assert [seat.colour for seat in sitting.table.seats] == [1, 0]


def test_the_house_stakes_only_the_expert_one_to_one():
    sitting = Sitting(options={"ante": 10, "hints": "on"}, people=1)
    with pytest.raises(Refusal, match="house stakes the expert"):
        sitting.do(do.SeatComputer(1, -1, Level.REGULAR))
    sitting.do(do.SeatComputer(1, -1, Level.EXPERT))
    with pytest.raises(Refusal, match="house stakes the expert"):
        sitting.join(2)
    assert (sitting.balances[HOUSE], sitting.table.allows_hints) == (-10, False)
    assert sitting.start().position.contest.playoff
    assert (sitting.forfeit(0).balances[HOUSE], sitting.gains) == (10, {1: -10})


def test_the_house_stakes_an_expert_who_sat_down_first():
    sitting = Sitting(people=1).do(do.SeatComputer(1, -1, Level.EXPERT)).join(2).do(do.Leave(1))
    assert sitting.do(do.Change(2, "ante", 10)).table.house_stake == 10


def test_computers_do_not_keep_a_lobby_open():
    sitting = Sitting(people=1).do(do.SeatComputer(1, -1, Level.EXPERT)).do(do.Leave(1))
    assert sitting.table.phase is Phase.CALLED_OFF
