"""Challenges and fixtures, where every seat is kept for somebody."""

import pytest

from rules.games import GAMES
from rules.games.coach import Level
from rules.refusal import Refusal, Stale
from rules.table import Phase, Reservation, Terms, Why, replay, timing
from rules.table import actions as do
from storage.table.codec import decode_action, decode_table, encode_action, encode_table
from tests.rules.playing import Sitting


def challenge(**options):
    return Sitting(options=options, people=1, reservation=Reservation((1, 2), challenger=1))


def fixture(game="shut-the-box", **options):
    terms = Terms(game).agree(options).as_fixture([1, 2], wait=600)
    return Sitting(game, terms.chosen, people=0, reservation=terms.reservation)


def refusal(sitting, action):
    with pytest.raises(Refusal) as caught:
        sitting.do(action)
    return caught.value.code


def test_a_challenge_starts_when_its_rival_sits_and_for_nobody_else():
    sitting = challenge(ante=10)
    assert refusal(sitting, do.Join(3, 0, 10)) == "seat-reserved"
    assert refusal(sitting, do.Start(1, 0)) == "starts-when-seated"
    assert refusal(sitting, do.SeatComputer(1, -1, Level.EXPERT)) == "seats-fixed"
    assert refusal(sitting, do.Decline(3)) == refusal(sitting, do.Decline(1)) == "not-challenged"
    table = sitting.join(2).table
    assert (table.phase, table.pot) == (Phase.PLAYING, 20)


def test_a_declined_challenge_gives_everything_back():
    sitting = challenge(ante=10).do(do.PlaceBet(3, 2, 5))
    assert refusal(sitting, do.PlaceBet(2, 1, 5)) == "back-only-yourself"
    table = sitting.do(do.Decline(2)).table
    assert (table.why, sitting.gains, table.offers_rematch) == (Why.DECLINED, {}, False)


@pytest.mark.parametrize("game", GAMES)
def test_a_fixture_has_no_ante_hints_shared_win_or_rematch(game):
    table = fixture(game, ante=50, hints="on").join(2).join(1).table
    assert table.phase is Phase.PLAYING and table.setting.one_winner
    assert not (table.pot or table.allows_hints or table.hinted or table.offers_rematch)


def test_a_fixture_plays_a_tie_off_whatever_was_chosen():
    assert fixture(ties="share").table.rules.contest.playoff


def test_a_fixture_has_no_host_and_outlasts_whoever_leaves():
    sitting = fixture().join(1)
    for action in do.Cancel(1), do.Change(1, "ante", 5), do.SeatComputer(1, -1, Level.NOVICE):
        assert refusal(sitting, action) == "fixture-has-no-host"
    assert refusal(sitting, do.Decline(2)) == "not-challenged"
    assert sitting.do(do.Leave(1)).table.absent == (1, 2) and sitting.table.is_running


def test_a_fixture_waits_its_own_time_from_its_opening_and_says_who_came():
    sitting = fixture()
    sitting.now = 500
    assert timing.due_at(sitting.join(1).table) == 600
    sitting.do(do.GiveTime(100))
    sitting.now = 699
    with pytest.raises(Stale):
        sitting.do(do.TimeUp())
    sitting.now = 700
    table = sitting.do(do.TimeUp()).table
    assert (table.why, table.people, table.absent) == (Why.LAPSED, (1,), (2,))


@pytest.mark.parametrize("players", [[1], [1, 1], [1, -1], [1, 2, 3]])
def test_seats_that_cannot_be_reserved(players):
    with pytest.raises(ValueError, match="seat"):
        Terms("high-rollers").as_fixture(players, wait=60)


def test_a_reservation_is_stored_and_replays():
    sitting = fixture().join(1).join(2)
    log = [
        entry._replace(action=decode_action(encode_action(entry.action))) for entry in sitting.log
    ]
    *_, last = replay(log, sitting.dice)
    assert last.table == sitting.table == decode_table(encode_table(sitting.table))


def test_an_older_log_still_changes_its_challenge_and_starts_without_asking():
    sitting = challenge()
    sitting.now = 14 * 60
    sitting.do(decode_action('Change {"player":1,"option":"ante","value":100}'))
    sitting.do(decode_action('Join {"player":2,"entropy":2,"ante":100}'))
    assert (sitting.table.phase, sitting.table.pot) == (Phase.PLAYING, 200)
