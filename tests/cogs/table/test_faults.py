"""The faults that game bots are known for, on the way between Discord and the table."""

import asyncio
import logging
from dataclasses import replace
from unittest.mock import AsyncMock

import pytest

from bot import audit, limits
from bot.due import retries
from bot.table.landlord import Landlord
from cogs.kit import replies
from rules.table import Why
from storage.due import live_messages
from storage.table import tables
from tests.acting import is_over, labels, make_move, press, sensible_move, whose_turn
from tests.pub import EVERY_SERVER
from tests.wire import Ack, Fault, Perm

CALLBACK = "POST /interactions/*"
HIDDEN = Perm(0)
rough = pytest.mark.rough


@pytest.fixture(autouse=True)
async def the_books_balance(pub):
    yield
    assert await audit.problems(pub.database) == []


async def moves_made(pub):
    async with pub.database.read() as tx:
        log = await tables.ROWS.log(tx, pub.server, 1)
    return [type(entry.action).__name__ for entry in log].count("Play")


async def duel(pub, game="cant-stop"):
    table = await pub.game(game, pub.ann, pub.bob, ante=20)
    return table, whose_turn(table, [pub.ann, pub.bob])


async def wallets(pub):
    return sorted([await pub.wallet(pub.ann), await pub.wallet(pub.bob)])


async def test_a_double_press_rolls_once(pub):
    table, due = await duel(pub)
    await asyncio.gather(*(press(pub.world, due, table, "Roll") for _ in "12"))
    await pub.idle()
    assert await moves_made(pub) == 1 and "rolled" in table.text


async def test_every_press_arrives_twice_as_the_timer_fires(pub):
    table = await pub.game("shut-the-box", pub.ann, pub.bob, ante=20, ties="playoff")
    while not is_over(pub.table()):
        await pub.wait(119)
        table = pub.table()
        due, move = whose_turn(table, [pub.ann, pub.bob]), sensible_move(table).custom_id
        async with pub.database.write(pub.server):
            presses = asyncio.gather(*(pub.world.press(due, table, move) for _ in "12"))
            await asyncio.sleep(0.02)
            pub.now += 1
            timer = asyncio.create_task(pub.bot.clock.tick(EVERY_SERVER))
        await asyncio.gather(presses, *await timer)
        await pub.idle()
    assert await wallets(pub) == [480, 520]


async def test_slow_storage_is_acknowledged_and_counts_once(pub, monkeypatch):
    monkeypatch.setattr(replies, "DEFER_AFTER", 0.05)
    table, due = await duel(pub)
    async with pub.database.write(pub.server):
        roll = await press(pub.world, due, table, "Roll")
        refusal = await press(pub.world, pub.cid, table, "Roll")
        snug = pub.world.channel("snug")
        opening = await pub.world.slash(pub.cid, snug, "play shut-the-box")
        too_rich = await pub.world.slash(pub.dee, snug, "play shut-the-box", ante=999)
    await pub.idle()
    assert roll.ack is Ack.DEFER_UPDATE and "rolled" in table.text and await moves_made(pub) == 1
    assert refusal.followups[0].ephemeral and "not your turn" in refusal.followups[0].text
    assert opening.ack is Ack.DEFER and snug.history() == opening.followups
    assert too_rich.message.ephemeral and "Too few" in too_rich.message.text


@rough
@pytest.mark.parametrize(
    "fault", [Fault(CALLBACK, 404, code=10062), Fault(CALLBACK, 500, applied=True)]
)
async def test_a_lost_reply_counts_once_and_the_board_catches_up(pub, fault, monkeypatch):
    monkeypatch.setattr("tests.wire.world.ACK_WINDOW", 0.2)
    table, due = await duel(pub)
    pub.world.inject(fault)
    await asyncio.gather(press(pub.world, due, table, "Roll"), return_exceptions=True)
    await pub.idle()
    assert fault.times == 0 and await moves_made(pub) == 1 and "rolled" in table.text


@rough
@pytest.mark.parametrize(
    "fault", [Fault(CALLBACK, 404, code=10062), Fault(CALLBACK, 500, applied=True)]
)
async def test_a_lost_lobby_shows_exactly_once(pub, fault, monkeypatch):
    monkeypatch.setattr("tests.wire.world.ACK_WINDOW", 0.2)
    pub.world.inject(fault)
    await asyncio.gather(pub.lobby("cant-stop", pub.ann, ante=5), return_exceptions=True)
    await pub.wait(10)
    (table,) = pub.here.history()
    assert "Join" in labels(table)


async def test_a_retried_edit_never_covers_a_newer_one(pub):
    table = await pub.lobby("cant-stop", pub.ann)
    pub.world.inject(Fault(CALLBACK, 500))
    await asyncio.gather(*(press(pub.world, user, table, "Join") for user in (pub.bob, pub.cid)))
    await pub.idle()
    assert "3 of 4" in table.text


@rough
@pytest.mark.parametrize("while_down", [False, True])
async def test_a_deleted_table_comes_back_with_time_to_play(pub, while_down):
    table, due = await duel(pub)
    await pub.press(due, table, "Roll")
    await pub.wait(100)
    buttons = table.buttons
    if while_down:
        await pub.stop_bot()
        pub.world.delete_message(table)
        pub.now += 60
        await pub.start_bot()
    else:
        pub.world.delete_message(table)
    await pub.wait(20 if while_down else 0)
    await pub.wait(100 if while_down else 19)
    assert [message.buttons for message in pub.here.history()] == [buttons]


@rough
@pytest.mark.parametrize("while_down", [False, True])
@pytest.mark.parametrize("what", ["channel", "parent", "server"])
async def test_a_deleted_channel_is_refunded_once(pub, what, while_down):
    room = pub.world.channel("side", parent=pub.here) if what == "parent" else pub.here
    await pub.game("cant-stop", pub.ann, pub.bob, channel=room, ante=20)
    if while_down:
        await pub.stop_bot()
    if what == "server":
        pub.world.remove_guild(pub.here.guild)
    else:
        pub.world.delete_channel(pub.here)
    if while_down:
        await pub.start_bot()
    await pub.wait()
    assert await wallets(pub) == [500, 500]
    calls = pub.world.call_count
    await pub.restart()
    await pub.wait(3600)
    assert await wallets(pub) == [500, 500]
    assert not [call for call in list(pub.world.calls)[calls:] if "/channels/" in call.path]


@rough
async def test_a_lost_permission_stops_the_clock_without_a_storm(pub):
    table, due = await duel(pub)
    await make_move(pub.world, due, table)
    await pub.wait(60)
    await pub.restart()  # which forgets the last press's token, the other way in
    pub.here.bot_permissions = HIDDEN
    for _ in range(360):
        await pub.wait(10)
    assert len(pub.world.rejected) < 20
    assert "forfeited" not in pub.table().text and await wallets(pub) == [480, 480]

    pub.here.bot_permissions = Perm.USUAL
    for _ in range(31):
        await pub.wait(10)
        if whose_turn(pub.table(), [due]) is None:
            break
    await pub.wait(100)
    assert whose_turn(pub.table(), [due]) is None, "the next player has a whole timer"
    assert is_over(await pub.finish(pub.ann, pub.bob)) and await wallets(pub) == [480, 520]


@rough
async def test_a_table_that_can_never_be_shown_is_called_off(pub, monkeypatch):
    monkeypatch.setattr(retries, "MOST_FAILURES", 5)
    await duel(pub)
    pub.here.bot_permissions = HIDDEN
    for _ in range(8):
        await pub.wait(retries.LONGEST_RETRY)
    assert await wallets(pub) == [500, 500]


async def test_a_channel_that_keeps_deleting_a_lobby_cannot_keep_it_open(pub):
    await pub.lobby("cant-stop", pub.ann, pub.bob, ante=20)
    for _ in range(15):
        pub.world.delete_message(pub.table())
        await pub.wait()
        await pub.wait(48 * 60)
    assert await wallets(pub) == [500, 500]


@rough
async def test_a_table_that_could_not_be_shown_gives_way_with_a_refund(pub):
    table = await pub.lobby("cant-stop", pub.ann, ante=20)
    for label in ("Add computer", "Start"):
        await pub.press(pub.ann, table, label)
    while whose_turn(table, [pub.ann]):
        await make_move(pub.world, pub.ann, table)
    await pub.restart()
    pub.here.bot_permissions = HIDDEN
    await pub.wait(2)
    await pub.wait(16 * 60)
    assert "Bob (host)" in (await pub.lobby("cant-stop", pub.bob)).text
    assert await pub.wallet(pub.ann) == 500


@rough
async def test_private_presses_do_not_hammer_a_public_message_that_is_refused(pub):
    table = await pub.game("shut-the-box", pub.ann, pub.bob, variant="fecha-a-caixa")
    board = await pub.press(pub.ann, table, "My board")
    pub.here.bot_permissions = Perm.USUAL & ~Perm.VIEW_CHANNEL
    await pub.press(pub.ann, board, "Roll")
    await pub.wait(5)
    refused = len(pub.world.rejected)
    await make_move(pub.world, pub.ann, board)
    await pub.idle()
    assert len(pub.world.rejected) == refused > 0


@rough
async def test_attach_files_lost_between_presses(pub):
    await duel(pub)
    pub.here.bot_permissions &= ~Perm.ATTACH_FILES
    await pub.wait(20)
    assert pub.table().pings and "```" in pub.table().text


@rough
async def test_an_archived_thread_is_woken_by_a_new_copy(pub):
    thread = pub.world.channel("side", parent=pub.here)
    await pub.prefer(pub.ann, pings=False)  # or the news of Bob's joining would be posted too
    await pub.prefer(pub.bob, pings=False)
    table = await pub.game("cant-stop", pub.ann, pub.bob, channel=thread, timer=172_800)
    await make_move(pub.world, whose_turn(table, [pub.ann, pub.bob]), table)
    thread.archived = True
    await pub.wait(172_800)
    assert table.deleted and len(thread.history()) == 1 and not thread.archived


async def test_a_copy_left_by_a_crash_goes_when_it_is_pressed(pub):
    stray, due = await duel(pub)
    async with pub.database.write(pub.server) as tx:
        await live_messages.note_message(tx, live_messages.Key(tables.KIND, pub.server, 1), None)
    live = await pub.slash(due, "table show")
    await pub.press(due, stray, "Roll")
    assert pub.here.history() == [live] and "rolled" in live.text


@rough
async def test_an_unexpected_error_is_logged_and_the_player_is_told(pub, monkeypatch, caplog):
    table, due = await duel(pub)

    async def broken(*_):
        raise RuntimeError("a bug")

    with monkeypatch.context() as patch:
        patch.setattr(Landlord, "write", broken)
        answers = [await pub.press(due, table, "Roll"), await pub.slash(due, "table leave")]
    assert all(answer.ephemeral and "went wrong" in answer.text for answer in answers)
    assert sum(record.levelno == logging.ERROR for record in caplog.records) == 2
    assert await moves_made(pub) == 0


@rough
async def test_a_table_that_keeps_failing_is_called_off(pub, monkeypatch):
    async def broken(*_, server):
        raise RuntimeError("a bug")

    monkeypatch.setattr(pub.bot.workers, "choose", broken)
    table = await pub.lobby("cant-stop", pub.ann, ante=20)
    for label in ("Add computer", "Start"):
        await pub.press(pub.ann, table, label)
    for _ in range(100):
        if not is_over(table) and whose_turn(table, [pub.ann]):
            await make_move(pub.world, pub.ann, table)
        await pub.wait(30)
    assert "fault" in table.text and await pub.wallet(pub.ann) == 500


@pytest.mark.parametrize("full", [{"MOST_WAITING": 1}, {"LONG_WAIT": -1}])
async def test_overload_is_a_private_busy_and_loses_nothing(pub, monkeypatch, full):
    for limit, value in (full | {"LONG_QUEUE": 1}).items():
        monkeypatch.setattr(limits, limit, value)
    table = await pub.lobby("cant-stop", pub.ann, ante=20)
    async with pub.database.write(pub.server):
        waiting = asyncio.create_task(press(pub.world, pub.bob, table, "Join"))
        await pub.world.until(lambda: pub.bot.context.writers._arrivals)
        with monkeypatch.context() as patch:
            patch.setattr(pub.database, "read", None)  # turning somebody away reads nothing
            turned_away = (await press(pub.world, pub.cid, table, "Join")).message
            command = (await pub.world.slash(pub.cid, pub.here, "balance")).message
    assert command.ephemeral and "busy, try again" in command.text
    await waiting
    assert turned_away.ephemeral and "busy, try again" in turned_away.text
    assert "2 of 4" in table.text and await pub.wallet(pub.cid) is None


async def test_table_show_removes_a_copy_that_was_stored_after_it_looked(pub, monkeypatch):
    await pub.lobby("cant-stop", pub.ann)
    too_early = replace(await pub.bot.landlord.look(pub.server, 1), message=None)
    monkeypatch.setattr(pub.bot.landlord, "look_in", AsyncMock(return_value=too_early))
    new = await pub.slash(pub.ann, "table show")
    assert pub.here.history() == [new]


async def test_a_challenge_stops_naming_a_rival_who_is_erased(pub):
    table = await pub.slash(pub.ann, "play cant-stop", against=pub.bob)
    await pub.wait(5)
    assert "Bob" in table.text
    await pub.press(pub.bob, await pub.slash(pub.bob, "me erase"), "Erase my data")
    await pub.wait()
    assert "Bob" not in table.text


@rough
async def test_a_damaged_table_hides_no_other_game(pub):
    await pub.lobby("cant-stop", pub.ann)
    await pub.lobby("shut-the-box", pub.ann, channel=pub.world.channel())
    async with pub.database.write(pub.server) as tx:
        await tx.run("UPDATE tables SET state = 'x' WHERE number = 1")
    assert "Shut the Box" in (await pub.slash(pub.ann, "games")).text
    await pub.bot.landlord.call_off(pub.server, 1, Why.FAULT)
