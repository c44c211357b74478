"""The boards say what a house rule asks, and what it cost."""

import pytest

from cogs.games import Player, cant_stop, shut_the_box
from tests.rules.games.test_cant_stop_squares import table
from tests.rules.games.test_shut_the_box_house_rules import end_turn
from tests.rules.playing import Sitting

PLAYERS = [Player("Ann", "Ann", "red"), Player("Bob", "Bob", "blue")]


def box(**options):
    return Sitting(options=options).start()


def test_the_tile_to_go_is_named_and_ringed():
    plain, to_go = (box(opening=rule).roll(3, 5).position for rule in ("any", "2-to-go"))
    assert shut_the_box.prompt_for(to_go, 0, "Ann") == "Ann rolled 3 + 5: make 8, using the 2"
    pictures = {shut_the_box.picture(position, PLAYERS, None).png for position in (plain, to_go)}
    assert len(pictures) == 2


@pytest.mark.parametrize(
    ("sitting", "news"),
    [
        (lambda: box(opening="3-to-go").roll(1, 1), "cannot shut the 3: **45 points**"),
        (lambda: box(sevens="unlucky").roll(3, 4), "an unlucky 7: **45 points**"),
        (lambda: end_turn(box(**{"shut-wins": True}), 0), "shut the box to win!"),
    ],
)
def test_the_news_says_which_rule_ended_a_turn(sitting, news):
    assert news in shut_the_box.news(sitting().position, PLAYERS, None)


def test_someone_who_never_had_a_turn_is_not_out():
    position = end_turn(box(**{"shut-wins": True}), 0).position
    assert shut_the_box.score(position, 1) == "no score"


def test_a_held_runner_is_told_to_roll_and_busts_when_time_runs_out():
    sitting = table("forced", {6: 1}).roll(3, 4, 3, 4).press("climb 6 8")
    assert "marker in 6, and must roll" in cant_stop.prompt_for(sitting.position, 0, "Ann")
    assert "must roll" in cant_stop.picture(sitting.position, PLAYERS, None).alt
    assert "Must roll" in cant_stop.text(sitting.position, PLAYERS, None)
    position = sitting.time_out().position
    assert "ran out of time on a rival's marker" in cant_stop.news(position, PLAYERS, None)
    assert "Fallen runners" in cant_stop.picture(position, PLAYERS, None).alt


@pytest.mark.parametrize(
    ("game", "options", "rule", "in_lobby"),
    [
        ("shut-the-box", {"opening": "2-to-go"}, "shut `6 + 2` or `5 + 2 + 1`", "must shut the 2"),
        ("shut-the-box", {"opening": "3-down"}, "starts with 1, 2 and 3 shut", "start shut"),
        ("shut-the-box", {"sevens": "unlucky"}, "Sevens are unlucky", "7 ends the turn"),
        ("shut-the-box", {"shut-wins": True}, "win the game** at once", "box wins the game"),
        ("cant-stop", {"squares": "jump"}, "next free step", "jump over"),
        ("cant-stop", {"squares": "forced"}, "cannot stop", "No stopping"),
    ],
)
async def test_a_house_rule_reaches_the_table_and_its_rules(
    pub, mod, game, options, rule, in_lobby
):
    await pub.slash(mod, f"admin house-rules {game}", **options)
    assert in_lobby in (await pub.slash(pub.ann, f"play {game}")).text
    rules = await pub.press(pub.ann, await pub.slash(pub.ann, "rules"), "Full rules")
    assert rule.replace("*", "") in rules.text.replace("*", "")
