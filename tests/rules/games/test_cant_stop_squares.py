"""`squares`: what a rival's marker does to a runner."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from rules import odds
from rules.games.cant_stop import coach
from rules.games.cant_stop.position import ROLL
from rules.games.cant_stop.turn import turn_of
from rules.games.coach import Level
from rules.refusal import Refusal
from rules.table import actions, lobby
from tests.rules.playing import Sitting, seeded_dice

ROLLS = Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=4))


def table(squares, *rivals, own=None, **options):
    """Each player's markers are steps by column. Seat 0 is to roll."""
    options = {"squares": squares, "pace": "normal"} | options
    sitting = Sitting("cant-stop", options, people=1 + len(rivals)).start()
    markers = [tuple(steps.get(c, 0) for c in range(13)) for steps in (own or {}, *rivals)]
    return sitting.arrange(markers=tuple(markers))


def ask(squares, **query):
    return odds.answer({"game": "cant-stop", "rules": {"squares": squares}, **query})


def test_each_step_jumps_every_marker_in_its_way():
    sitting = table("jump", {7: 1}, {7: 2}, {7: 4}).roll(3, 4, 3, 4).press("climb 7 7")
    assert sitting.position.runners == ((7, 5),)


def test_the_top_is_free_and_a_jump_to_it_leaves_no_second_step():
    sitting = table("jump", {7: 9}, {7: 10}, own={7: 8}).roll(3, 4, 3, 4)
    assert sitting.offered() == ["climb 6 8", "climb 7"]
    assert sitting.press("climb 7").position.runners == ((7, 10),)


def test_a_runner_on_a_marker_cannot_stop_until_it_moves_on():
    sitting = table("forced", {6: 1}).roll(3, 4, 3, 4).press("climb 6 8")
    assert sitting.offered() == ["roll 4"]
    assert sitting.roll(3, 4, 3, 4).press("climb 6 8").offered() == ["roll 4", "stop"]


def test_a_marker_at_the_top_holds_nobody():
    sitting = table("forced", {6: 10}, own={6: 9}).roll(3, 4, 3, 4).press("climb 6 8")
    assert "stop" in sitting.offered()


def test_the_quick_pace_offers_no_stop_on_a_marker():
    offered = table("forced", {6: 1}, pace="quick").roll(3, 4, 3, 4).offered()
    assert offered == ["climb 6 8, roll 4", "climb 7 7, roll 4", "climb 7 7, stop"]


@pytest.mark.parametrize("climbed", [False, True])
def test_running_out_of_time_on_a_marker_is_a_bust(climbed):
    sitting = table("forced", {6: 1}).roll(3, 4, 3, 4)
    position = (sitting.press("climb 6 8") if climbed else sitting).time_out().position
    assert not any(position.markers[0]) and position.tally(0).busts == 1
    assert coach.review(sitting.steps, 0).mistakes[0].played is None


@pytest.mark.parametrize("squares", ["jump", "forced"])
@pytest.mark.parametrize(
    "runners", [((7, 2),), ((6, 7), (8, 1)), ((6, 7), (7, 4), (8, 8)), ((6, 10), (7, 4), (8, 10))]
)
def test_the_gain_of_a_roll_is_the_mean_of_the_best_legal_play_after_it(squares, runners):
    rivals = {6: 9, 7: 5, 8: 2, 5: 1}, {6: 8, 7: 3, 8: 9, 9: 2}
    position = table(squares, *rivals, own={2: 10}).arrange(runners=runners).position
    if squares == "forced":
        position = replace(position, runners=tuple((c, at + (c == 7)) for c, at in runners))
        assert position.held_in(0) == (7,) * (7 in dict(runners))
    turn, total = turn_of(position, 0), 0
    for roll, ways in ROLLS.items():
        rolled = replace(position, roll=roll)
        after = [rolled.play(0, climb, None) for climb in rolled.moves(0)]
        total += ways * max((max(turn.gains(one, 0).values()) for one in after), default=0)
    assert turn.gains(position, 0)[ROLL] == pytest.approx(total / 6**4, rel=2e-3)


@pytest.mark.parametrize("squares", ["jump", "forced"])
def test_every_computer_plays_legally(squares):
    options, chance = {"squares": squares, "board": "classic", "pace": "normal"}, Random(1)
    sitting = Sitting("cant-stop", options, people=3, dice=seeded_dice(2)).start()
    while sitting.table.is_running:
        (seat,) = sitting.due
        sitting.press(str(coach.choose(sitting.position, seat, list(Level)[seat], chance)))
    review = coach.review(sitting.steps, 2)
    assert review.skill == 0 and not review.mistakes


def test_the_odds_follow_the_rule():
    position = {"markers": [{}, {"2": 5}], "runners": {"2": 5, "3": 4, "12": 4}}
    assert ask("share", **position)["then"] == "stop"
    assert ask("forced", **position)["then"] == "roll"
    with pytest.raises(Refusal, match="cannot both be on step 5 of column 2"):
        ask("jump", **position)
    moves = ask("jump", markers=[{"7": 8}, {"7": 9}], roll=[3, 4, 3, 4])["moves"]
    assert sorted(move["climb"] for move in moves) == [[6, 8], [7]]


def test_each_rule_has_its_own_board_and_the_old_board_keeps_its_name():
    scales = [table(squares, {}).table.rules.scale for squares in ("share", "jump", "forced")]
    assert scales[0] == "ten, claims own, 3 columns" and len(set(scales)) == 3


def test_the_house_stakes_no_game_with_jumps():
    def with_expert(**options):
        sitting = Sitting("cant-stop", options | {"pace": "normal"}, people=1)
        return sitting.do(actions.SeatComputer(1, lobby.next_computer(sitting.table), Level.EXPERT))

    assert with_expert(squares="jump").table.computers
    staked = with_expert(squares="forced", ante=5)
    with pytest.raises(Refusal, match="does not stake"):
        staked.do(actions.Change(1, "squares", "jump"))
    with pytest.raises(Refusal, match="does not stake"):
        with_expert(squares="jump", ante=5)
