"""Stakes in a channel that the bot has lost come back in about a day, with nobody pressing."""

import pytest

from bot import audit
from bot.due import retries
from tests import acting
from tests.cogs.cups.knockout import GAME, Knockout, without_threads
from tests.cogs.pools import punting
from tests.wire import Perm

pytestmark = pytest.mark.rough

TRIES = 6
"""In place of a day's."""


@pytest.fixture(autouse=True)
async def short_days(pub, monkeypatch):
    monkeypatch.setattr(retries, "MOST_FAILURES", TRIES)
    yield
    await pub.idle()
    assert await audit.problems(pub.database) == []


async def long_pool(pub):
    await punting.backed(pub, pub.dee, closes="60 days")


async def slow_game(pub):
    await pub.game("cant-stop", pub.ann, pub.bob, pub.cid, ante=20, timer=86_400)
    await pub.wait(3_600)  # past its nudge


async def open_cup(pub):
    await Knockout(pub).open(3, ante=10, starts="5 days")


async def cup_in_threads(pub):
    await Knockout(pub).start(3, ante=10)


async def cups_taking_turns(pub):
    await without_threads(pub)
    for host in (pub.ann, pub.bob, pub.cid):
        cup = await pub.slash(host, GAME, ante=10)
        for player in (pub.ann, pub.bob, pub.cid):
            await pub.press(player, cup, "Join")
        await pub.press(host, cup, "Start")


async def staked(pub, hold):
    """Once every message is up to date, and no interaction's token is left."""
    await hold(pub)
    for seconds in (0, 5, 5):
        await pub.wait(seconds)
    pub.world.age_tokens(3_600)
    wallets = await punting.wallets(pub)
    assert max(wallets) < 500
    return wallets


def hide(pub, channel=None):
    pub.world.hide(channel or pub.here, pub.here.guild.everyone, pub.world.bot_user)


async def tries(pub, count):
    for _ in range(count):
        await pub.wait(retries.LONGEST_RETRY)


@pytest.mark.parametrize("down", [False, True])
@pytest.mark.parametrize(
    "hold", [long_pool, slow_game, open_cup, cup_in_threads, cups_taking_turns]
)
async def test_every_stake_comes_back(pub, hold, down):
    held = await staked(pub, hold)
    if down:
        await pub.stop_bot()
    hide(pub)
    if down:
        await pub.start_bot()
    await tries(pub, TRIES - 1)
    assert await punting.wallets(pub) == held
    await tries(pub, 3)
    assert await punting.wallets(pub) == [500] * 3


async def test_changing_the_server_again_and_again_does_not_shorten_the_day(pub):
    held = await staked(pub, long_pool)
    role = pub.world.role("busy")
    hide(pub)
    for _ in range(2 * TRIES):
        pub.world.edit_role(role)
        await pub.wait(1)
    assert await punting.wallets(pub) == held


async def test_a_pool_in_an_archived_thread_of_that_channel_comes_back_too(pub):
    parent, pub.here = pub.here, pub.world.channel("side bets", parent=pub.here)
    await staked(pub, long_pool)
    pub.world.archive(pub.here)
    await pub.wait(2 * 3_600)
    assert pub.here.archived, "looking does not wake it"
    hide(pub, parent)
    await tries(pub, TRIES + 2)
    assert await punting.wallets(pub) == [500] * 3


async def test_a_thread_that_is_lost_with_no_event_is_found_within_the_hour(pub):
    pub.here = pub.world.channel("side bets", parent=pub.here)
    await staked(pub, long_pool)
    pub.world.archive(pub.here)
    pub.here.out_of_reach = True
    await tries(pub, 12 + TRIES + 2)
    assert await punting.wallets(pub) == [500] * 3


async def test_so_is_a_channel_whose_last_press_let_the_bot_in_for_a_while(pub):
    await long_pool(pub)
    hide(pub)
    await tries(pub, 12 + TRIES + 2)
    assert await punting.wallets(pub) == [500] * 3


@pytest.mark.parametrize("hold", [long_pool, slow_game, open_cup])
async def test_a_channel_that_comes_back_in_time_loses_nothing(pub, hold):
    held = await staked(pub, hold)
    for _ in range(2):
        hide(pub)
        await tries(pub, TRIES - 1)
        pub.world.overwrite(pub.here, pub.world.bot_user, allow=Perm.VIEW_CHANNEL)
        await tries(pub, TRIES)
    assert await punting.wallets(pub) == held


async def test_hiding_a_match_from_a_rival_wins_nothing(pub):
    knockout = await Knockout(pub).start(3, ante=10)
    ((thread, keen, _),) = await knockout.tables()
    await knockout.sit(thread, keen)
    await pub.wait(5)
    pub.world.age_tokens(3_600)
    hide(pub)
    await pub.wait(5)
    await tries(pub, 3)
    assert not any(match.games or match.winner for match in (await knockout.cup()).matches[1:])


async def test_an_entrant_can_leave_a_cup_that_they_cannot_see(pub):
    lounge = pub.world.channel("lounge")
    await staked(pub, open_cup)
    hide(pub)
    shown = await pub.slash(pub.bob, "cup show", lounge)
    assert "You have left the cup" in (await pub.press(pub.bob, shown, "Leave")).text
    assert await pub.wallet(pub.bob) == 500


async def test_a_player_can_find_their_match_in_a_cup_that_they_cannot_see(pub):
    lounge = pub.world.channel("lounge")
    await staked(pub, cup_in_threads)
    hide(pub)
    shown = await pub.slash(pub.bob, "cup show", lounge)
    assert "Leave" in acting.labels(await pub.press(pub.bob, shown, "My match"))


async def test_cups_that_can_be_seen_but_never_given_a_table_are_refunded_together(pub):
    await cups_taking_turns(pub)
    pub.world.age_tokens(3_600)
    pub.world.overwrite(
        pub.here, pub.world.bot_user, deny=Perm.SEND_MESSAGES | Perm.CREATE_PUBLIC_THREADS
    )
    await tries(pub, TRIES + 3)
    assert await punting.wallets(pub) == [500] * 3


async def test_the_hourly_round_takes_a_few_servers_at_each_heartbeat(pub, monkeypatch):
    monkeypatch.setattr("cogs.client.lost_channels.SERVERS_A_HEARTBEAT", 1)
    threads = []
    for guild in (pub.here.guild, pub.world.guild()):
        threads.append(pub.move_to(pub.world.channel(parent=pub.world.channel(guild=guild))))
        await staked(pub, long_pool)
    for thread in threads:
        pub.world.archive(thread)
    pub.world.calls.clear()
    paths, looks = {f"/channels/{thread.id}" for thread in threads}, []
    for seconds in (3_600, 5, 5):
        await pub.wait(seconds)
        looks.append(sum(call.path in paths for call in pub.world.calls))
    assert looks == [1, 2, 2]
