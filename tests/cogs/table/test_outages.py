"""Deadlines while Discord or the system's clock misbehaves."""

import asyncio

import pytest

from bot import audit
from bot.due import probe
from rules.table import Phase
from tests.acting import is_over, make_move, press, whose_turn
from tests.pub import EVERY_SERVER
from tests.wire import Fault, Outage, Rate


@pytest.fixture(autouse=True)
async def the_books_balance(pub):
    yield
    assert await audit.problems(pub.database) == []


@pytest.fixture
async def heartbeat(pub, monkeypatch):
    monkeypatch.setattr(probe, "_LEAST_GAP", 0)
    pub.bot.clock.heartbeat.probe = pub.bot.probe
    return pub.bot.clock.heartbeat


@pytest.mark.rough
@pytest.mark.parametrize("outage", [Outage.ERRORS, Outage.SILENT])
async def test_a_deadline_that_passes_before_an_outage_is_noticed(
    pub, heartbeat, monkeypatch, outage
):
    table = await pub.game("shut-the-box", pub.ann, pub.bob, ante=10, timer=30)
    due = whose_turn(table, [pub.ann, pub.bob])
    await make_move(pub.world, due, table)
    await pub.wait(28)
    await heartbeat.check(EVERY_SERVER)

    await pub.world.begin_outage(outage)
    with monkeypatch.context() as patch:
        patch.setattr(probe, "_PATIENCE", 0.1)
        pub.now += 3
        await asyncio.gather(*await pub.bot.clock.tick(EVERY_SERVER))
    assert not heartbeat.discord_answers
    pub.now += 120
    await pub.world.end_outage()
    await heartbeat.check(EVERY_SERVER)

    await pub.wait(2)
    assert whose_turn(table, [due]) and f"<t:{int(pub.now) + 30}:R>" in table.text
    await pub.wait(30)
    assert f"{due.name} · **45**" in table.text


@pytest.mark.rough
async def test_play_goes_on_after_the_probe_meets_a_global_429(pub, heartbeat, monkeypatch):
    table = await pub.game("shut-the-box", pub.ann, pub.bob, ante=10, timer=30)
    due = whose_turn(table, [pub.ann, pub.bob])
    await make_move(pub.world, due, table)
    pub.world.rate_limits.enabled, pub.world.rate_limits.overall = True, Rate(0, 0.5)
    with monkeypatch.context() as patch:
        patch.setattr(probe, "_PATIENCE", 0.2)
        await heartbeat.check(EVERY_SERVER)
    assert pub.world.rate_limited and not heartbeat.discord_answers
    pub.world.rate_limits.enabled = False

    await heartbeat.check(EVERY_SERVER)
    assert heartbeat.discord_answers
    await pub.wait(30)
    assert f"{due.name} · **45**" in table.text


@pytest.mark.rough
async def test_a_request_that_hangs_does_not_stop_the_clocks_for_good(pub, heartbeat, monkeypatch):
    pub.world.inject(Fault("GET /users/@me", None, delay=60))
    with monkeypatch.context() as patch:
        patch.setattr(probe, "_PATIENCE", 0.2)
        await heartbeat.check(EVERY_SERVER)
    assert not heartbeat.discord_answers
    for _ in range(2):  # the first may still find that request ending
        await heartbeat.check(EVERY_SERVER)
    assert heartbeat.discord_answers


async def test_an_outage_before_the_first_heartbeat_is_given_back(pub):
    async with pub.database.write(pub.server) as tx:
        await tx.run("DELETE FROM heartbeats")
    table = await pub.game("shut-the-box", pub.ann, pub.bob)
    pub.now += 600
    await pub.bot.clock.beat(EVERY_SERVER)
    assert (await pub.bot.landlord.look(pub.server, 1)).owed == 600 and not is_over(table)


async def test_one_players_press_does_not_cost_the_others_their_time_back(pub):
    table = await pub.slash(pub.ann, "night start", timer=60)
    await pub.press(pub.bob, table, "Join")
    await pub.press(pub.ann, table, "Start")
    await pub.wait()
    board = await pub.press(pub.ann, pub.table(), "My board")
    pub.now += 600  # with no heartbeat
    await pub.press(pub.ann, board, "Roll")
    await pub.bot.clock.beat(EVERY_SERVER)
    await pub.wait(1)
    sitting = await pub.bot.landlord.look(pub.server, 1)
    assert sitting.table.match.due == {0, 1}


async def test_a_staked_game_does_not_give_way_for_an_outage_that_is_not_yet_noted(pub):
    table = await pub.lobby("cant-stop", pub.ann, ante=10)
    for label in ("Add computer", "Start"):
        await pub.press(pub.ann, table, label)
    pub.now += 3_600  # with no heartbeat
    assert "busy" in (await pub.lobby("cant-stop", pub.bob)).text
    assert (await pub.bot.landlord.look(pub.server, 1)).table.phase is Phase.PLAYING


async def test_play_goes_on_when_the_clock_jumps_back_an_hour(pub):
    against_computer = await pub.lobby("shut-the-box", pub.ann, rounds=2)
    for label in ("Add computer", "Start"):
        await pub.press(pub.ann, against_computer, label)
    while whose_turn(against_computer, [pub.ann]):
        await make_move(pub.world, pub.ann, against_computer)
    duel = await pub.game("shut-the-box", pub.cid, pub.dee, channel=pub.world.channel("snug"))
    late = whose_turn(duel, [pub.cid, pub.dee])
    await pub.wait()

    pub.now -= 3_600
    await pub.bot.clock.beat(EVERY_SERVER)
    await pub.wait()
    assert f"<t:{int(pub.now) + 120}:R>" in duel.text
    assert is_over(await pub.finish(pub.ann, moves=100))
    await pub.wait(120)
    assert f"{late.name} · **45**" in duel.text


async def test_tables_that_fall_due_together_meet_no_429_and_presses_go_first(pub):
    """Discord's limit and the bot's pace are both scaled down, to keep the test short."""
    users = [pub.world.user(f"P{n}") for n in range(8)]
    for user in users:
        await pub.game("shut-the-box", user, pub.bob, channel=pub.world.channel())
    lobby = await pub.lobby("cant-stop", pub.ann)
    pub.world.rate_limits.enabled, pub.world.rate_limits.overall = True, Rate(10, 1)
    pub.bot.pacer.a_second = 9

    nudging = asyncio.create_task(pub.wait(20))
    await pub.world.until(lambda: any(call.method == "PATCH" for call in pub.world.calls))
    await press(pub.world, pub.cid, lobby, "Join")
    await pub.bot.fetch_channel(pub.here.id)
    assert not nudging.done()
    await nudging
    assert sum(call.method == "DELETE" for call in pub.world.calls) == len(users)
    assert not pub.world.rate_limited
