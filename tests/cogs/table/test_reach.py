"""A table works wherever its command does."""

import pytest

from bot import audit
from tests.acting import is_over, make_move, moves_on, whose_turn
from tests.wire import Perm

pytestmark = pytest.mark.rough
MINUTE = 60


@pytest.fixture(params=["private thread", "hidden channel", "commands only"])
async def room(pub, request):
    if request.param == "private thread":
        room = pub.world.channel("snug", parent=pub.here, private=True)
    elif request.param == "hidden channel":
        room = pub.world.channel("snug")
        room.bot_permissions = Perm.USUAL & ~Perm.VIEW_CHANNEL
    else:
        room = pub.world.channel("snug", pub.world.guild("Elsewhere", commands_only=True))
        pub.server = room.guild.id
    yield room
    assert await audit.problems(pub.database) == []


async def against_the_expert(pub, room):
    table = await pub.lobby("shut-the-box", pub.ann, channel=room, ante=10, rounds=3)
    for label in ("Add computer", "Start"):
        await pub.press(pub.ann, table, label)
    return table


async def test_a_computer_plays_on_by_the_last_press(pub, room):
    table = await against_the_expert(pub, room)
    assert is_over(await pub.finish(pub.ann, channel=room, moves=200))
    assert room.history() == [table] and await pub.wallet(pub.ann) in (490, 510)
    assert len(pub.world.rejected) == 1, "a refusal is remembered"


async def test_a_nudge_and_a_timeout_are_shown(pub, room):
    old = await pub.game("shut-the-box", pub.ann, pub.bob, channel=room, timer=300)
    due = whose_turn(old, [pub.ann, pub.bob])
    await pub.wait(20)
    (new,) = room.history()
    assert old.deleted and new.pings == {due.mention}
    await pub.wait(280)
    assert f"{due.name} · **45**" in new.text


async def test_a_long_timer_is_refused_with_the_reason(pub, room):
    refusal = await pub.lobby("cant-stop", pub.ann, channel=room, ante=10, timer=900)
    assert refusal.ephemeral and "cannot reach this channel" in refusal.text
    assert "at most 5 minutes" in refusal.text and not room.history()


async def test_the_host_cannot_change_to_a_long_timer(pub, room):
    table = await pub.lobby("cant-stop", pub.ann, channel=room)
    options = await pub.press(pub.ann, table, "Options")
    answer = await pub.world.select(pub.ann, options, "timer=900", custom_id="pd:change:1:3")
    assert "cannot reach this channel" in answer.message.text


async def test_after_a_restart_the_clock_waits_for_the_next_press(pub, room):
    table = await pub.game("shut-the-box", pub.ann, pub.bob, channel=room, ante=10)
    due = whose_turn(table, [pub.ann, pub.bob])
    await pub.restart(down_for=MINUTE)
    for _ in range(12):
        await pub.wait(5 * MINUTE)
    await make_move(pub.world, due, table)
    assert "rolled" in table.text and table.text.count("no score yet") == 2
    assert is_over(await pub.finish(pub.ann, pub.bob, channel=room))


async def test_a_night_moves_to_a_new_message_when_its_token_runs_out(pub, room):
    table = await pub.slash(pub.ann, "night start", room, timer=300, rounds=20)
    await pub.press(pub.bob, table, "Join")
    await pub.press(pub.ann, table, "Start")
    boards = {user: await pub.press(user, table, "My board") for user in (pub.ann, pub.bob)}
    for round_ in range(2, 7):
        for user, board in boards.items():
            while f"Round {round_ - 1} " in board.text and moves_on(board):
                await make_move(pub.world, user, board)
                await pub.idle()
        await pub.wait(4 * MINUTE)
        pub.world.age_tokens(4 * MINUTE)
        assert f"Round {round_} " in pub.table(room).text


async def test_a_server_that_has_only_the_commands_is_not_taken_to_have_left(pub):
    room = pub.world.channel("snug", pub.world.guild("Elsewhere", commands_only=True))
    pub.server = room.guild.id
    await pub.slash(pub.ann, "balance", room)
    for days, wallet in ((200, 500), (100, 500), (100, 500), (31, None)):
        await pub.restart(down_for=days * 86_400)
        await pub.wait()
        assert await pub.wallet(pub.ann) == wallet
