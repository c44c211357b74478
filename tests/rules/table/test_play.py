import pytest

from rules.games.coach import Level
from rules.games.game import Move
from rules.refusal import Refusal, Stale
from rules.table import Phase, Why
from rules.table import actions as do
from tests.rules.playing import Sitting, seeded_dice

ROLL = (Move("roll", (2,)),)


def test_a_double_press_rolls_once():
    sitting = Sitting(dice=seeded_dice(0), people=1).start()
    press = sitting.button(0, ROLL)
    sitting.do(press)
    with pytest.raises(Stale):
        sitting.do(press)
    assert sitting.table.game_on.thrown == (2,)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (do.Play(2, 0, 0, ROLL), "not your turn"),
        (do.Play(3, 0, 0, ROLL), "not sitting"),
        (do.Play(2, 1, 0, ROLL), "moved on"),
        (do.Play(1, 0, 0, (Move("shut", (9,)),)), "not on offer"),
        (do.Play(1, 0, 0, ()), "not on offer"),
    ],
)
def test_presses_that_are_refused(action, cause):
    with pytest.raises(Refusal, match=cause):
        Sitting().start().do(action)


def test_forfeits_rank_last_the_latest_first_and_leave_their_antes():
    sitting = Sitting(options={"ante": 10}, people=4).start().forfeit(2).forfeit(0)
    assert (sitting.table.pot, sitting.due) == (40, [1])
    with pytest.raises(Refusal, match="already out"):
        sitting.forfeit(2)
    assert sitting.forfeit(1).table.result.places == (3, 2, 4, 1)
    assert sitting.gains == {1: -10, 2: -10, 3: -10, 4: 30}


def test_a_forfeit_ranks_below_somebody_who_was_eliminated():
    sitting = Sitting(options={"limit": 40}, people=3).start().time_out()
    for _ in range(2):
        sitting.roll(6, 6).press("shut 9 3").roll(1, 1).press("shut 2").roll(1, 1)
    assert sitting.forfeit(1).table.result.places == (2, 3, 1)


def test_a_round_ends_when_the_last_to_play_forfeits():
    sitting = Sitting(people=3).start().roll(1, 1).press("shut 2").roll(1, 1).time_out()
    assert sitting.forfeit(2).table.result.places == (1, 2, 3)


def test_a_bet_on_a_forfeit_is_lost():
    sitting = Sitting().do(do.PlaceBet(7, 1, 5)).do(do.PlaceBet(8, 2, 20)).start()
    assert sitting.forfeit(1).gains == {7: 20, 8: -20}


def test_leaving_a_solo_game_records_nothing():
    table = Sitting(people=1).start().forfeit(0).table
    assert (table.why, table.result) == (Why.EMPTY, None)


def test_computers_do_not_play_on_without_a_person():
    sitting = Sitting(people=1)
    for computer in (-1, -2):
        sitting.do(do.SeatComputer(1, computer, Level.NOVICE))
    table = sitting.start().forfeit(0).table
    assert (table.phase, table.result.places[0]) == (Phase.SETTLED, 3)


@pytest.mark.parametrize(
    ("options", "people", "allowed", "hinted"),
    [
        ({}, 1, True, False),
        ({"hints": "off"}, 1, False, False),
        ({}, 2, False, False),
        ({"hints": "on", "ante": 5}, 2, True, True),
    ],
)
def test_hints(options, people, allowed, hinted):
    sitting = Sitting(options=options, people=people).start()
    assert sitting.table.hinted is hinted
    if allowed:
        assert sitting.do(do.TakeHint(1)).table.hinted
    else:
        with pytest.raises(Refusal, match="Hints are off"):
            sitting.do(do.TakeHint(1))


def test_the_quick_pace_rolls_on_unless_there_is_a_choice_of_dice():
    sitting = Sitting(options={"pace": "quick"}, people=1).start().roll(1, 6)
    assert sitting.offered()[0] == "shut 7, roll 2"
    sitting.dice.faces = [4, 4, 4, 5]
    sitting.press("shut 7", "roll 2").press("shut 8", "roll 2")
    assert sitting.offered()[:2] == ["shut 9", "shut 6 3, roll 2"]


def test_the_quick_pace_never_decides_whether_to_stop():
    sitting = Sitting("cant-stop", {"pace": "quick"}).start().roll(1, 1, 1, 1)
    assert sitting.offered() == ["climb 2 2, roll 4", "climb 2 2, stop"]
