"""Which stakes still count, and what the settings make of them."""

from dataclasses import replace

import pytest

from bot.admin import moderator_actions
from bot.me import personal_data
from bot.table import admission
from bot.wallets import requests
from rules.games.coach import Level
from rules.refusal import Refusal
from rules.table import actions
from storage import ledger
from storage.table import house_stakes
from tests.bot.till import ANN, BOB, CID, DAY, SERVER, Till

MO = 400_000_000_000_000_444


@pytest.fixture
async def till(database):
    till = Till(database)
    yield till
    assert await till.adds_up()


async def forfeited_by_cid(till):
    sitting = await till.lobby(ANN, BOB, CID)
    await till.press(ANN, sitting, actions.Start, 1)
    return await till.press(CID, sitting, actions.Leave, True)


async def against_the_expert(till, ante, channel=1):
    sitting = await till.lobby(ANN, ante=ante, channel=channel)
    return await till.press(ANN, sitting, actions.SeatComputer, -1, Level.EXPERT)


async def test_a_player_who_has_forfeited_is_out(till):
    await forfeited_by_cid(till)
    assert (await requests.statement(till.context, till.visit(CID))).stakes == {}
    assert (await requests.statement(till.context, till.visit(BOB))).stakes == {1: 10}
    async with till.database.read() as tx:
        await admission.check_not_playing(tx, SERVER, CID)
        with pytest.raises(Refusal, match="You are playing"):
            await admission.check_not_playing(tx, SERVER, BOB)


@pytest.mark.parametrize("called_off", [False, True])
async def test_they_can_erase_and_leave_nothing_in_their_wallet(till, called_off):
    sitting = await forfeited_by_cid(till)
    await personal_data.erase(till.context, till.visit(CID))
    if called_off:
        await moderator_actions.call_off(till.context, till.visit(MO), moderator_actions.Which())
    else:
        await till.press(BOB, sitting, actions.Leave, True)
    assert await till.balance(ANN) == (500 if called_off else 520)
    assert (SERVER, "wallet", 3, 0) in [row[:4] for row in await till.rows("accounts")]


async def test_an_open_game_counts_against_the_house_cap_however_old(till):
    sitting = await against_the_expert(till, 100)
    await till.press(ANN, sitting, actions.Start, 1)
    till.now += 2 * DAY
    with pytest.raises(Refusal, match="at most 0 against you"):
        await against_the_expert(till, 1, channel=2)
    await till.press(ANN, sitting, actions.Leave, True)
    async with till.database.read() as tx:
        assert await house_stakes.lost_to(tx, SERVER, 1, till.now) == -100
        assert await house_stakes.lost_to(tx, SERVER, 1, till.now + DAY) == 0


@pytest.mark.parametrize(
    ("settings", "why"), [({"wagers": False}, "Wagers are off"), ({"largest_ante": 9}, "is 9")]
)
async def test_the_house_stakes_nothing_that_the_settings_no_longer_allow(till, settings, why):
    sitting = await against_the_expert(till, 10)
    await till.configure(**settings)
    with pytest.raises(Refusal, match=why):
        await till.press(ANN, sitting, actions.Start, 1)


async def test_there_is_no_ceiling_unless_one_is_set(till):
    await till.configure(daily_amount=5_000)
    await till.grant(ANN, 1_000_000)
    assert await till.daily(ANN) == 5_000
    await till.configure(daily_amount=5_000, daily_ceiling=75_500)
    await till.grant(BOB, 74_990)
    assert await till.daily(BOB) == 10


async def test_daily_is_suggested_only_where_it_would_help(till):
    async def suggested(attempt):
        with pytest.raises(ledger.TooFew) as short:
            await attempt
        return "`/daily`" in str(short.value)

    assert await suggested(till.lobby(ANN, ante=600))
    assert not await suggested(till.lobby(ANN, ante=601))
    await till.daily(ANN)
    assert not await suggested(till.lobby(ANN, ante=601))
    sitting = await till.lobby(ANN, ante=550)
    assert await suggested(till.press(BOB, sitting, actions.Join, 1, 550))
    assert await suggested(till.press(BOB, sitting, actions.PlaceBet, 1, 550))
    newcomer = replace(till.visit(BOB), user_id=int(till.now - 1_420_070_400) * 1000 << 22)
    assert not await suggested(till.landlord.press(newcomer, 1, lambda n: actions.Join(n, 1, 550)))
