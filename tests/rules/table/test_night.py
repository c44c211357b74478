import pytest

from rules.games.coach import Level
from rules.refusal import Refusal
from rules.table import Phase, Why, play, timing
from rules.table import actions as do
from tests.rules.playing import Sitting, seeded_dice


def night(options=None, people=3, **terms):
    return Sitting(options=options, people=people, night=True, **terms)


def finish(sitting, seat, tile=2):
    """Shut this tile and the 2, then get stuck."""
    for shut in {tile, 2}:
        sitting.roll(shut // 2, shut - shut // 2, seat=seat).press(f"shut {shut}", seat=seat)
    return sitting.roll(1, 1, seat=seat)


def test_fifty_play_five_rounds_at_once():
    sitting = night({"ante": 7, "prizes": "50/30/20"}, people=50, dice=seeded_dice(0))
    with pytest.raises(Refusal, match="50 seats"):
        sitting.join(51)
    assert len(sitting.start().due) == 50
    assert {len(scores) for scores in sitting.play_out().position.scores} == {5}
    assert sum(sitting.table.result.prizes) == 350


def test_a_night_needs_two_people_and_no_computers():
    with pytest.raises(Refusal, match="at least two"):
        night(people=1).start()
    with pytest.raises(Refusal, match="Computers do not play"):
        night().do(do.SeatComputer(1, -1, Level.EXPERT))


def test_one_timer_covers_the_round():
    sitting = night().start()
    sitting.now = 100
    finish(sitting, 0).roll(4, 5, seat=1).press("shut 9", seat=1)
    assert [seat.deadline for seat in sitting.table.seats] == [None, 120, 120]
    assert sitting.time_out().position.scores == ((43,), (36,), (45,))
    assert [seat.deadline for seat in sitting.table.seats] == [240] * 3


def test_all_are_pinged_at_the_start_and_then_only_those_who_have_not_begun():
    sitting = night().start()
    assert (timing.due_at(sitting.table), play.idlers(sitting.table)) == (0, (1, 2, 3))
    sitting.do(do.Nudge())
    for seat in range(3):
        finish(sitting, seat)
    sitting.roll(3, 5, seat=1)
    assert (timing.due_at(sitting.table), play.idlers(sitting.table)) == (20, (1, 3))


def test_somebody_who_never_shows_up_forfeits_and_wins_nothing():
    sitting = night({"ante": 10, "prizes": "50/30/20", "rounds": 2}).start()
    for _ in range(2):
        finish(finish(sitting, 0), 1, tile=9).time_out()
    assert (sitting.table.result.places, sitting.table.result.prizes) == ((2, 1, 3), (9, 21, 0))


def test_when_all_who_are_left_forfeit_together_their_standing_decides():
    sitting = night({"ante": 10}).start()
    finish(finish(finish(sitting, 0), 1, tile=5), 2, tile=9).forfeit(2).time_out().time_out()
    assert (sitting.table.result.places, sitting.gains) == ((2, 1, 3), {1: -10, 2: 20, 3: -10})


def test_a_night_that_nobody_plays_is_called_off():
    sitting = night({"ante": 10}).start().time_out()
    assert (sitting.table.why, sitting.gains) == (Why.NOBODY_PLAYED, {})


def test_a_scheduled_night_calls_last_bets_and_starts_by_itself():
    sitting = night(people=1, starts_at=7200).do(do.Leave(1)).join(1).join(2)
    with pytest.raises(Refusal, match="runs by itself"):
        sitting.do(do.Start(1, 0))
    assert timing.due_at(sitting.table) == 7140
    assert (sitting.time_out().table.phase, sitting.now) == (Phase.PLAYING, 7200)


def test_a_scheduled_night_refunds_if_fewer_than_two_came():
    sitting = night({"ante": 10}, people=1, starts_at=7200).time_out()
    assert (sitting.table.why, sitting.gains) == (Why.TOO_FEW, {})


@pytest.mark.parametrize(
    ("back_at", "down_for", "starts_at"), [(4000, 3600, 7200), (7210, 30, 7230), (9000, 8000, 9900)]
)
def test_only_an_outage_near_its_time_delays_a_scheduled_night(back_at, down_for, starts_at):
    sitting = night(starts_at=7200)
    sitting.now = back_at
    table = sitting.do(do.GiveTime(down_for)).table
    assert (timing.closes_at(table), table.nudge_at) == (starts_at, starts_at - 60)
