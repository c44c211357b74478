import re
from dataclasses import replace

import pytest

from cogs.games import shut_the_box as board
from rules.games.game import Move
from rules.games.shut_the_box.position import ROLL_ONE, ROLL_TWO, Turn
from tests.cogs.games.games import rules_of, seated

PLAYERS = seated(3)


def begin(seats=2, night=False, **options):
    return rules_of("shut-the-box", options, night).begin(seats, 0)


def with_open(position, *tiles):
    return replace(position, turns=(Turn(tiles), *position.turns[1:]))


def roll(position, *faces, seat=0):
    return position.play(seat, ROLL_TWO, lambda seat, dice: faces)


def time_out(position, *seats):
    return position.time_out(frozenset(seats))


def labels(position):
    return [board.label(position, 0, [move]) for move in position.moves(0)]


def everything_seen(position, viewer):
    shown = [show(position, PLAYERS, viewer) for show in (board.picture, board.text, board.news)]
    return shown, [board.score(position, seat) for seat in range(len(position.scores))]


def test_labels():
    assert labels(with_open(begin(), 1, 2)) == ["Roll", "Roll one die"]
    rolled = roll(begin(), 3, 5)
    assert labels(rolled) == ["8", "7 + 1", "6 + 2", "5 + 3", "5 + 2 + 1", "4 + 3 + 1"]
    assert board.prompt_for(rolled, 0, "Ann") == "Ann rolled 3 + 5: make 8"
    assert board.label(rolled, 0, [Move("shut", (5, 3)), ROLL_TWO]) == "5 + 3"
    assert board.label(rolled, 0, [Move("shut", (5, 3)), ROLL_ONE]) == "5 + 3 · roll one die"


def test_back_tiles_are_told_from_front_ones():
    position = roll(with_open(begin(variant="double-shutter"), -4, 4), 1, 3)
    assert labels(position) == ["4", "back 4"]
    assert "back: 4. Open in front: 4." in board.picture(position, PLAYERS, None).alt


def test_the_last_roll_stays_on_show_until_the_next():
    stuck = roll(with_open(begin(), 3, 4, 6, 7), 6, 2)
    news = "🎲 **Player\\_0** rolled 6 + 2 and is stuck: **20 points**."
    assert board.news(stuck, PLAYERS, None) == news
    assert "· · 3 4 · 6 7 · ·" in board.text(stuck, PLAYERS, None)
    assert "Dice: 6 and 2. Stuck" in board.picture(stuck, PLAYERS, None).alt
    after = roll(stuck, 1, 1, seat=1)
    assert board.news(after, PLAYERS, None) == ""
    assert board.picture(after, PLAYERS, None).alt.startswith("Player_1's box")


def test_a_shut_box_is_news():
    shut = roll(with_open(begin(), 7), 3, 4).play(0, Move("shut", (7,)), None)
    assert "rolled 3 + 4 and **shut the box!**" in board.news(shut, PLAYERS, None)


def test_every_tile_and_every_face_shows_in_the_picture():
    start = begin(variant="double-shutter")
    tiles = start.box.all_open
    boxes = [with_open(start, *(tile for tile in tiles if tile != shut)) for shut in tiles]
    boxes += [roll(start, face, 7 - face) for face in range(1, 7)]
    assert len({board.picture(box, PLAYERS, None).png for box in boxes}) == len(boxes)


def test_a_private_board_shows_nothing_of_the_others_round():
    night = roll(begin(3, night=True), 2, 3)
    assert everything_seen(time_out(night, 1), 0) == everything_seen(night, 0)


def test_a_private_board_keeps_its_ended_turn_while_others_roll():
    night = roll(time_out(begin(3, night=True), 0), 2, 3, seat=1)
    assert "ran out of time: **45 points**" in board.news(night, PLAYERS, 0)


def test_four_boxes_open_together_at_the_first_roll_of_a_round():
    between = time_out(begin(variant="fecha-a-caixa", rounds=3), 0, 1)
    assert board.news(between, PLAYERS, None).count("ran out of time") == 2
    begun = roll(between, 1, 2)
    assert board.news(begun, PLAYERS, None) == ""
    assert "Box B: To roll" in board.text(begun, PLAYERS, None)
    assert board.score(begun, 1) == "box B · **55**"


def test_long_scores_are_abridged_and_keep_their_total():
    position = begin(rounds=20)
    assert board.score(replace(position, scores=((12, 7), ())), 0) == "12 + 7 = **19**"
    long = replace(position, scores=(tuple(range(1, 21)), ()))
    assert board.score(long, 0) == "… + 15 + 16 + 17 + 18 + 19 + 20 = **210**"


def test_only_those_who_went_out_are_marked():
    lost = time_out(time_out(with_open(begin(), 1), 0), 1)
    assert board.score(lost, 1) == "**45** points"
    eliminated = time_out(time_out(with_open(begin(limit=45), 1), 0), 1)
    assert [board.score(eliminated, seat) for seat in (0, 1)] == [
        "**1** point",
        "**45** points · out",
    ]
    assert board.score(begin().leave(frozenset({1})), 1) == "no score · out"


def test_a_play_off_is_scored_apart():
    playoff = time_out(time_out(begin(ties="playoff"), 0), 1)
    assert board.stage(playoff) == "Play-off"
    assert board.score(time_out(playoff, 1), 1) == "**45** · play-off 45"


@pytest.mark.parametrize(
    "options",
    [
        {"closing": "dice", "scoring": "digits"},
        {"variant": "full-house", "scoring": "count"},
        {"variant": "thai"},
        {"variant": "double-shutter"},
    ],
)
def test_the_example_in_the_guide_can_be_played(options):
    example = board.guide(rules_of("shut-the-box", options)).split("**Example.**")[1]
    assert re.findall("`(.*?)`", example) == labels(roll(begin(**options), 3, 5))
    front, _, back = re.search("with only (.*) open, you roll two 6s", example)[1].partition("back")
    tiles = [-int(n) for n in re.findall(r"\d", back)] + [int(n) for n in re.findall(r"\d", front)]
    (points,) = roll(with_open(begin(**options), *tiles), 6, 6).scores[0]
    assert example.endswith(f"score **{points:,}**.")
