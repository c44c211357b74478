import pytest

from rules.games.canoga import rules as canoga_rules
from rules.games.canoga.position import Limits, Turn
from rules.record import check, dumps, loads, record_of
from rules.refusal import Refusal
from rules.table import replay
from tests.rules.playing import LoadedDice, Sitting, seeded_dice

ALL = tuple(range(1, 10))


def match(own=ALL, rival=ALL, options=None, **fields):
    """Seat 0 opened, and is about to roll."""
    return Sitting("canoga", options).start().arrange(open=(own, rival), **fields)


def test_it_is_for_exactly_two():
    with pytest.raises(Refusal, match="duel"):
        Sitting("canoga", people=1).start()
    with pytest.raises(Refusal, match="full"):
        Sitting("canoga", people=3)


def test_a_roll_shuts_your_own_tiles_or_reopens_your_rivals_but_never_both():
    sitting = match((1, 4, 5, 9), (1, 6, 7, 8, 9)).roll(2, 3)
    assert sitting.offered() == ["shut 5", "shut 4 1", "reopen 5", "reopen 3 2"]
    assert sitting.press("reopen 3 2").position.open == ((1, 4, 5, 9), (1, 2, 3, 6, 7, 8, 9))
    assert (sitting.due, sitting.offered()) == ([0], ["roll 2"])


def test_you_must_reopen_if_that_is_all_that_you_can_do():
    assert match((9,), (1, 2, 3, 6, 7, 8, 9)).roll(2, 2).offered() == ["reopen 4"]


def test_the_second_seat_plays_on_its_own_box():
    sitting = Sitting("canoga", dice=LoadedDice(first=1)).start().roll(4, 5).press("shut 9")
    assert sitting.position.open == (ALL, ALL[:-1])


def test_getting_stuck_passes_the_dice_and_leaves_the_boxes():
    sitting = match((2, 8, 9), (1, 2, 3, 4, 5, 6, 9)).roll(1, 1).press("shut 2")
    sitting.roll(3, 4).press("reopen 7").roll(1, 2)
    assert sitting.position.open == ((8, 9), (1, 2, 3, 4, 5, 6, 7, 9))
    assert sitting.position.latest == Turn(0, shut=(2,), reopened=(7,), stuck_on=(1, 2))
    assert (sitting.due, sitting.position.turn) == ([1], 1)
    assert sitting.roll(1, 1).position.latest == Turn(1)


def test_one_die_needs_your_own_high_tiles_shut():
    assert match((1, 6), ALL).offered() == ["roll 2", "roll 1"]
    assert match((1, 7), (1, 6)).offered() == ["roll 2"]
    assert match((1, 6), (1, 2, 9)).roll(3).offered() == ["reopen 3"]


@pytest.mark.parametrize(
    ("rival", "move", "how"),
    [((1,), "shut 7", "shut"), ((1, 2, 5, 6, 7, 8, 9), "reopen 4 3", "reopened")],
)
def test_the_two_ways_to_win_a_game(rival, move, how):
    sitting = match((7,), rival).roll(3, 4).press(move)
    (ending,) = sitting.position.games
    assert (ending.winner, ending.how) == (0, how)
    assert (sitting.position.open, sitting.due) == ((ALL, ALL), [1])
    assert sitting.position.tally(0) == (1, 1, how == "shut", 0)


def test_a_rival_who_has_shut_nothing_has_not_lost():
    assert match().roll(4, 5).press("shut 9").position.games == ()


@pytest.mark.parametrize(
    ("own", "opener", "winner"), [((8,), 1, 0), ((1, 9), 0, 1), ((9,), 0, 0), ((9,), 1, 1)]
)
def test_after_100_turns_the_lower_sum_wins_and_then_the_opener(own, opener, winner):
    assert match(own, (2, 7), turns_played=98).roll(1, 1).position.games == ()
    (ending,) = match(own, (2, 7), turns_played=99, opener=opener).roll(1, 1).position.games
    assert (ending.winner, ending.how) == (winner, "turns")


def test_running_out_of_time_loses_the_game_and_two_games_win_the_match():
    sitting = match(options={"ante": 10}).roll(1, 1).time_out()
    assert (sitting.position.games[0].winner, sitting.due) == (1, [1])
    sitting.arrange(open=(ALL, (2,))).roll(2).press("shut 2")
    assert (sitting.table.winners, sitting.gains) == ((2,), {1: -10, 2: 10})


def test_the_quick_pace_rolls_on_unless_there_is_a_choice_of_dice():
    sitting = match((3, 4, 7), ALL, {"pace": "quick"}).roll(3, 4)
    assert sitting.offered() == ["shut 7", "shut 4 3, roll 2"]


def test_a_table_and_its_record_keep_the_limits_that_it_opened_under(monkeypatch):
    sitting = Sitting("canoga", dice=seeded_dice(1)).start().play_out()
    record = dumps(record_of(sitting.table, sitting.steps, sitting.dice.secret))
    monkeypatch.setattr(canoga_rules, "_GAMES_TO_WIN", 1)
    monkeypatch.setattr(canoga_rules, "_MOST_TURNS", 1)
    assert list(replay(sitting.log, sitting.dice))[-1].table == sitting.table
    assert check(loads(record.encode())).position.limits == Limits(2, 100)

    later = Sitting("canoga", dice=seeded_dice(1)).start().play_out()
    assert later.position.limits == Limits(1, 1)
    assert len(later.position.games) == 1
