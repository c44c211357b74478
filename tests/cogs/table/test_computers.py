"""Computer players, hints, reviews and odds."""

import asyncio
import re

import pytest

from rules.games import GAMES
from tests.acting import is_over, labels, make_move, moves_on, press, whose_turn

EXPERT = "pd:computer:1:-1:expert"


async def against(pub, game, level, **options):
    table = await pub.lobby(game, pub.ann, **options)
    await pub.press(pub.ann, table, "Add computer")
    await pub.option(pub.ann, table, level)
    await pub.press(pub.ann, table, "Start")
    return table


async def until_a_choice(pub, table, players):
    while len(moves_on(table)) < 2:
        await make_move(pub.world, whose_turn(table, players), table)


@pytest.mark.parametrize("game", GAMES)
async def test_a_game_against_the_expert(pub, game):
    table = await against(pub, game, "Expert", pace="quick")
    assert "🤖 Expert" in table.text
    assert is_over(await pub.finish(pub.ann))
    again = await pub.press(pub.ann, table, "Rematch")
    assert "🤖 Expert" in again.text and "👉" in again.text


async def test_a_double_press_adds_one_computer(pub):
    table = await pub.lobby("cant-stop", pub.ann)
    await asyncio.gather(*(press(pub.world, pub.ann, table, "Add computer") for _ in "12"))
    await pub.idle()
    assert "2 of 4" in table.text
    await pub.press(pub.ann, table, "Add computer")
    assert "🤖 Regular 1" in table.text and "🤖 Regular 2" in table.text
    await pub.option(pub.ann, table, "Regular 1 → Expert")
    assert "🤖 Expert" in table.text
    options = await pub.press(pub.ann, table, "Options")
    await pub.world.select(pub.ann, options, "-1", custom_id="pd:remove:1:0")
    await pub.idle()
    assert "2 of 4" in table.text


async def test_a_computer_takes_its_time_and_carries_on_after_a_restart(pub):
    table = await against(pub, "cant-stop", "Novice", pace="normal")
    while whose_turn(table, [pub.ann]):
        await make_move(pub.world, pub.ann, table)
    edits = table.edits
    await pub.wait(1)
    assert table.edits == edits and not moves_on(table)
    await pub.restart(down_for=60)
    await pub.wait(1)
    assert "Novice** rolled" in table.text


async def test_the_house_stakes_only_the_expert_and_only_so_far(pub):
    await pub.configure(house_cap=50)
    table = await pub.lobby("shut-the-box", pub.ann, ante=51)
    assert "Add computer" not in labels(table)
    assert "at most 50" in (await pub.world.press(pub.ann, table, EXPERT)).message.text
    await pub.option(pub.ann, table, "Cancel")

    table = await pub.lobby("shut-the-box", pub.ann, ante=50, hints="on")
    await pub.press(pub.ann, table, "Add computer")
    assert "Pot **100**" in table.text and "played off" in table.text
    assert "Novice" not in labels(await pub.press(pub.ann, table, "Options"))
    assert "Join" not in labels(table)
    assert "one to one" in (await pub.world.press(pub.bob, table, "pd:join:2:50")).message.text
    await pub.press(pub.ann, table, "Start")
    assert "Hints are off" in (await pub.world.press(pub.ann, table, "pd:hint:2")).message.text
    await pub.slash(pub.ann, "table leave")
    assert "Expert wins" in table.text and await pub.wallet(pub.ann) == 450


async def test_the_house_stakes_no_game_that_it_must_play_blind(pub):
    table = await pub.lobby("shut-the-box", pub.ann, ante=10, variant="fecha-a-caixa")
    assert "wait to see" in (await pub.world.press(pub.ann, table, EXPERT)).message.text


async def test_the_house_loses_no_more_than_its_cap_in_a_day(pub):
    await pub.configure(house_cap=20)
    table = await against(pub, "shut-the-box", "Expert", ante=20, pace="quick")
    while not table.ephemeral:
        table = await pub.press(pub.ann, await pub.finish(pub.ann), "Rematch")
    assert "at most 0" in table.text and await pub.wallet(pub.ann) == 520
    await pub.wait(86_400)
    assert not (await pub.press(pub.ann, pub.table(), "Rematch")).ephemeral


@pytest.mark.parametrize("game", GAMES)
async def test_a_hint_is_private_and_prices_each_alternative(pub, game):
    table = await pub.game(game, pub.ann, pub.bob, hints="on", pace="normal")
    await until_a_choice(pub, table, [pub.ann, pub.bob])
    hint = await pub.press(whose_turn(table, [pub.ann, pub.bob]), table, "Hint")
    assert hint.ephemeral and "Best" in hint.text
    assert len(re.findall("costs|just as good", hint.text)) == min(len(moves_on(table)) - 1, 3)
    assert "pot" not in hint.text and "win" in hint.text
    assert "on no leaderboard" in table.text


async def test_hints_are_off_where_there_is_a_rating_and_mark_a_solo_game(pub):
    rated = await pub.game("shut-the-box", pub.ann, pub.bob, channel=pub.world.channel("snug"))
    await until_a_choice(pub, rated, [pub.ann, pub.bob])
    assert "Hint" not in labels(rated)
    await pub.prefer(pub.cid, finished=("shut-the-box",))
    solo = await pub.game("shut-the-box", pub.cid)
    await until_a_choice(pub, solo, [pub.cid])
    assert "hinted" not in solo.text
    await pub.press(pub.cid, await pub.press(pub.cid, solo, "Hint"), "Take the hint")
    assert "hinted" in (await pub.finish(pub.cid)).text


async def test_a_hint_that_never_comes_leaves_no_mark(pub, monkeypatch):
    monkeypatch.setattr("bot.table.workers.MOST_QUESTIONS_WAITING", 0)
    await pub.prefer(pub.cid, finished=("shut-the-box",))
    solo = await pub.game("shut-the-box", pub.cid)
    await until_a_choice(pub, solo, [pub.cid])
    warning = await pub.press(pub.cid, solo, "Hint")
    assert "busy" in (await pub.press(pub.cid, warning, "Take the hint")).text
    assert "hinted" not in (await pub.finish(pub.cid)).text


async def test_odds_answer_outside_a_game_only(pub):
    box = await pub.slash(pub.ann, "odds", open="1 2 3 4 5 6 7 8 9")
    assert box.ephemeral and "9.76" in box.text and "11.01" in box.text
    assert "92" in (await pub.slash(pub.ann, "odds", runners="6:1 7:1 8:1")).text
    assert "`open`" in (await pub.slash(pub.ann, "odds", open="@everyone")).text
    await pub.game("shut-the-box", pub.ann, pub.bob)
    assert "outside a game" in (await pub.slash(pub.ann, "odds", open="3 5 8")).text
