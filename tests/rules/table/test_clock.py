from dataclasses import replace

import pytest

from rules.games import GAMES
from rules.games.coach import Level
from rules.refusal import Stale
from rules.table import Phase, Why, current_tuning, play, timing
from rules.table import actions as do
from rules.table.tuning import Tuning
from tests.rules.playing import Sitting

MINUTE, HOUR, DAY = 60, 3_600, 86_400


def deadlines(sitting):
    return [seat.deadline for seat in sitting.table.seats]


def at(sitting, now):
    sitting.now = now
    return sitting


def short_turn(sitting):
    return sitting.roll(1, 1).press("shut 2").roll(1, 1)


def against_the_expert(options=None):
    return Sitting(options=options, people=1).do(do.SeatComputer(1, -1, Level.EXPERT)).start()


def test_each_decision_has_a_whole_timer_and_a_late_timer_touches_nobody():
    sitting = Sitting().start()
    assert deadlines(sitting) == [120, None]
    assert deadlines(at(sitting, 119).roll(3, 5)) == [239, None]
    with pytest.raises(Stale):
        at(sitting, 120).do(do.TimeUp())


def test_a_timeout_scores_the_open_tiles_and_makes_the_buttons_stale():
    sitting = Sitting(options={"timer": 30}).start().roll(4, 5).press("shut 9").roll(4, 4)
    drawn = sitting.button(0, play.presses(sitting.table, 0)[0])
    assert sitting.time_out().position.scores == ((36,), ())
    assert deadlines(sitting) == [None, 60]
    with pytest.raises(Stale):
        sitting.do(drawn)


def test_a_timeout_takes_the_first_listed_climb_and_stops():
    sitting = Sitting("cant-stop", {"pace": "normal"}).start().roll(2, 3, 4, 5)
    assert sitting.offered()[0] == "climb 5 9"
    markers = sitting.time_out().position.markers[0]
    assert (markers[5], markers[9], sum(markers), sitting.due) == (1, 1, 2, [1])


def test_two_timeouts_in_a_row_are_a_forfeit_even_with_a_press_between():
    sitting = short_turn(short_turn(Sitting(options={"rounds": 5}).start().time_out()))
    table = sitting.roll(3, 5).time_out().table
    assert (table.game_on.forfeited, table.winners) == ({0}, (2,))


def test_finishing_a_turn_forgives_a_timeout():
    sitting = Sitting(options={"rounds": 5}).start().time_out()
    for _ in range(3):
        short_turn(sitting)
    assert sitting.due == [0]
    assert sitting.time_out().table.phase is Phase.PLAYING


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("first", [0, 1])
def test_a_game_that_nobody_plays_is_called_off(game, first):
    sitting = Sitting(game, {"ante": 10})
    sitting.dice.first = first
    sitting.start().time_out().time_out()
    assert (sitting.table.why, sitting.gains) == (Why.NOBODY_PLAYED, {})


def test_one_press_is_enough_for_a_result():
    table = Sitting().start().roll(3, 5).time_out().time_out().table
    assert table.result.places == (1, 1)


@pytest.mark.parametrize(("timer", "life"), [(120, 12 * HOUR), (DAY, DAY)])
def test_a_lobby_expires_after_its_last_newcomer(timer, life):
    sitting = at(Sitting(options={"ante": 10, "timer": timer}, people=1), 100).join(2)
    at(sitting, 200).do(do.Leave(2)).join(2)
    assert timing.due_at(sitting.table) == 100 + life
    with pytest.raises(Stale):
        at(sitting, 99 + life).do(do.TimeUp())
    assert (sitting.time_out().table.why, sitting.gains) == (Why.EXPIRED, {})
    assert timing.due_at(sitting.table) is None


def test_a_player_is_nudged_once_a_turn_unless_they_have_begun():
    sitting = Sitting().start()
    assert (timing.due_at(sitting.table), play.idlers(sitting.table)) == (20, (1,))
    with pytest.raises(Stale):
        at(sitting, 19).do(do.Nudge())
    assert timing.due_at(at(sitting, 20).do(do.Nudge()).table) == 120
    assert timing.due_at(sitting.time_out().table) == 140
    assert sitting.roll(3, 5).table.nudge_at is None


@pytest.mark.parametrize("begin", [lambda: Sitting(people=1).start(), against_the_expert])
def test_one_person_has_no_timer_and_is_scored_after_an_idle_day_if_they_rolled(begin):
    sitting = at(begin(), 500).roll(3, 5)
    assert timing.due_at(sitting.table) == 500 + DAY
    assert sitting.time_out().table.result and sitting.table.stood == (45, 1, 0, 0)
    assert begin().time_out().table.why is Why.IDLE


def test_one_person_gives_way_after_a_quarter_of_an_hour():
    sitting = Sitting(people=1).start()
    with pytest.raises(Stale):
        at(sitting, 15 * MINUTE - 1).do(do.GiveWay())
    assert at(sitting, 15 * MINUTE).do(do.GiveWay()).table.why is Why.IDLE


@pytest.mark.parametrize(
    ("kind", "gives_way"),
    [
        ({}, True),
        ({"night": True}, True),
        ({"night": True, "starts_at": DAY}, False),
        ({"options": {"for-the-box": True}}, False),
    ],
)
def test_which_idle_lobbies_give_way(kind, gives_way):
    assert timing.gives_way(Sitting(**kind).table, 15 * MINUTE) is gives_way


def test_a_fixture_and_a_lobby_of_an_earlier_release_never_give_way():
    table = Sitting().table
    fixture = replace(table, terms=table.terms.as_fixture([1, 2], HOUR))
    earlier = replace(table, terms=replace(table.terms, tuning=Tuning()))
    assert [timing.due_at(each) for each in (fixture, earlier)] == [HOUR, 15 * MINUTE]
    assert not (timing.gives_way(fixture, DAY) or timing.gives_way(earlier, DAY))


def test_two_people_never_give_way():
    assert not timing.gives_way(Sitting(options={"timer": DAY}).start().table, HOUR)


@pytest.mark.parametrize("action", [do.GiveWay(), do.TimeUp()])
def test_idling_with_a_pot_is_a_forfeit(action):
    sitting = at(against_the_expert({"ante": 10}), DAY).do(action)
    assert (sitting.table.winners, sitting.gains) == ((-1,), {1: -10})


def test_a_computer_moves_after_a_pause_and_never_times_out():
    sitting = short_turn(against_the_expert())
    assert timing.due_at(sitting.table) == current_tuning.COMPUTER_PAUSE
    assert timing.overdue(sitting.table, HOUR, computers=True) == {1}
    with pytest.raises(Stale):
        at(sitting, HOUR).do(do.TimeUp())


@pytest.mark.parametrize(("down_for", "deadline"), [(600, 720), (6000, 770)])
def test_an_outage_is_charged_to_nobody_and_gives_at_most_a_whole_timer(down_for, deadline):
    sitting = at(Sitting().start(), 650).do(do.GiveTime(down_for))
    assert deadlines(sitting) == [deadline, None]


def test_an_outage_does_not_expire_a_lobby():
    assert timing.due_at(at(Sitting(), HOUR + 10).do(do.GiveTime(HOUR)).table) == 13 * HOUR
