"""A computer's turn in one edit: at quick pace, after Skip, and when requests run short."""

import asyncio
from types import SimpleNamespace

import pytest

from bot import audit
from rules.games import GAMES
from tests.acting import is_over, labels, make_move, press, whose_turn


async def computers_turn(pub, game="cant-stop", computers=1, pace="normal", **options):
    table = await pub.lobby(game, pub.ann, pace=pace, **options)
    for label in [*["Add computer"] * computers, "Start"]:
        await pub.press(pub.ann, table, label)
    while whose_turn(table, [pub.ann]):
        await make_move(pub.world, pub.ann, table)
    return table


async def stored(pub):
    return (await pub.bot.landlord.look(pub.server, 1)).table


async def turn_of(pub):
    return (await stored(pub)).game_on.position.turn


@pytest.mark.parametrize("game", GAMES)
async def test_at_quick_pace_each_turn_is_one_edit_and_the_log_replays(pub, game):
    table = await computers_turn(pub, game, pace="quick")
    assert labels(table) == ["How to play", "Resign"]
    edits, turn = table.edits, await turn_of(pub)
    await pub.wait(2)
    assert table.edits == edits + 1 and (is_over(table) or await turn_of(pub) == turn + 1)
    await pub.finish(pub.ann, moves=12)
    assert await audit.problems(pub.database) == []


async def test_my_bust_can_still_be_read_after_the_computers_have_played(pub):
    table = await computers_turn(pub, computers=2, pace="quick")
    while "**bust**" not in table.text or "💥 **Ann**" not in table.text:
        if whose_turn(table, [pub.ann]):
            await pub.press(pub.ann, table, table.buttons[0].label)
        else:
            await pub.wait(2)
    (bust,) = (line for line in table.text.splitlines() if line.startswith("💥 **Ann**"))
    await pub.restart()
    while not whose_turn(table, [pub.ann]):
        await pub.wait(2)
    assert f"{bust}\n-# Pairs of" in table.text.partition("⏩")[0] and "⏩" in table.text
    assert await audit.problems(pub.database) == []


async def test_skip_finishes_the_turn_in_its_answer_and_gives_an_account(pub):
    table = await computers_turn(pub)
    await pub.wait(2)
    edits = table.edits
    await pub.press(pub.ann, table, "Skip")
    assert table.edits == edits + 1 and whose_turn(table, [pub.ann])
    moves = (await stored(pub)).whole_turn.moves
    climbs = ["\xa0&\xa0".join(map(str, move.numbers)) for move in moves if move.verb == "climb"]
    assert f"⏩ **🤖 Regular** played {' → '.join(climbs)}.\n" in table.text
    await make_move(pub.world, pub.ann, table)
    assert "⏩" not in table.text
    while whose_turn(table, [pub.ann]):
        await make_move(pub.world, pub.ann, table)
    assert "Skip" in labels(table)


async def test_skip_lasts_until_a_person_moves(pub):
    table = await computers_turn(pub, computers=2)
    while not whose_turn(table, [pub.ann]):
        await pub.wait(2)
    while whose_turn(table, [pub.ann]):
        await make_move(pub.world, pub.ann, table)
    await pub.press(pub.ann, table, "Skip")
    assert labels(table) == ["How to play", "Resign"]
    await pub.wait(2)
    assert whose_turn(table, [pub.ann])


async def test_a_double_skip_that_races_the_clock_plays_one_turn(pub):
    table = await computers_turn(pub)
    turn = await turn_of(pub)
    await asyncio.gather(pub.wait(2), *(press(pub.world, pub.ann, table, "Skip") for _ in "12"))
    await pub.idle()
    assert await turn_of(pub) == turn + 1 and whose_turn(table, [pub.ann])


async def test_a_spectator_cannot_skip(pub):
    table = await computers_turn(pub)
    assert "Only the players" in (await pub.press(pub.bob, table, "Skip")).text
    assert "Skip" in labels(table)


async def test_when_requests_run_short_turns_are_whole_at_any_pace(pub, monkeypatch):
    table = await computers_turn(pub)
    monkeypatch.setattr("bot.client.pacing.time", SimpleNamespace(monotonic=lambda: 1e12))
    pub.bot.pacer.a_second = 1_000
    assert not pub.bot.pacer.is_running_short()
    for _ in range(600):
        await pub.bot.pacer.wait()
    await pub.wait(2)
    assert whose_turn(table, [pub.ann]) and "⏩" in table.text
