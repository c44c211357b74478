"""Daily claims and gifts, on each engine."""

import asyncio

import pytest

from bot.wallets import requests
from rules.refusal import Refusal
from storage import ledger
from storage.database import Unavailable
from tests.bot.till import ANN, BOB, CID, DAY, SERVER, Till, moment


@pytest.fixture
async def till(database):
    till = Till(database)
    yield till
    assert await till.adds_up()


async def claims_at(till, when):
    till.now = moment(when)
    try:
        return await till.daily(ANN) == 100
    except Refusal as refusal:
        assert "already claimed" in str(refusal)
        return False


async def gives_at(till, when):
    till.now = moment(when)
    await till.grant(ANN, 500)
    try:
        await till.give(ANN, BOB, 500)
    except Refusal as refusal:
        assert "have 0 left today" in str(refusal)
        return False
    return True


each_allowance = pytest.mark.parametrize("allowed_at", [claims_at, gives_at])


@each_allowance
async def test_a_day_ends_at_the_servers_midnight(till, allowed_at):
    await till.configure(time_zone="America/New_York")
    assert await allowed_at(till, "2027-01-15 23:59-05:00")
    assert await allowed_at(till, "2027-01-16 00:01-05:00")
    assert not await allowed_at(till, "2027-01-16 23:59-05:00")


@each_allowance
async def test_a_day_of_25_hours_is_one_day(till, allowed_at):
    await till.configure(time_zone="Europe/London")
    assert await allowed_at(till, "2027-10-31 00:01+01:00")
    assert not await allowed_at(till, "2027-10-31 23:59+00:00")
    assert await allowed_at(till, "2027-11-01 00:00+00:00")


@each_allowance
@pytest.mark.parametrize(
    ("first", "zone", "too_soon", "next_day"),
    [
        ("15 12:00", "Pacific/Auckland", ["15 12:01", "16 00:01", "16 10:59"], "16 11:00"),
        ("15 09:00", "Pacific/Auckland", ["15 11:01", "15 23:59"], "16 00:00"),
        ("15 09:00", "Pacific/Honolulu", ["15 10:01", "16 00:01", "16 09:59"], "16 10:00"),
        ("15 12:00", "Europe/Paris", ["15 23:01"], "16 00:00"),
    ],
)
async def test_a_new_zone_brings_no_extra_day(till, allowed_at, first, zone, too_soon, next_day):
    assert await allowed_at(till, f"2027-01-{first}Z")
    await till.configure(time_zone=zone)
    for when in too_soon:
        assert not await allowed_at(till, f"2027-01-{when}Z")
    assert await allowed_at(till, f"2027-01-{next_day}Z")


async def test_changing_zone_to_and_fro_gives_one_claim_a_day(till):
    claims = 0
    for hour in range(0, 5 * 24, 3):
        for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago", "UTC"):
            await till.configure(time_zone=zone)
            claims += await claims_at(till, f"2027-02-{1 + hour // 24:02} {hour % 24:02}:00+14:00")
    assert claims == 5


async def test_racing_claims_credit_once(till):
    answers = await asyncio.gather(*(till.daily(ANN) for _ in range(5)), return_exceptions=True)
    assert answers.count(100) == 1
    assert sum(isinstance(answer, Refusal) for answer in answers) == 4
    assert await till.balance(ANN) == 600


async def test_a_claim_tops_up_to_the_ceiling_counting_stakes(till):
    await till.configure(daily_ceiling=2_000)
    await till.grant(ANN, 1_470)
    await till.lobby(ANN, ante=1_000)
    assert await till.daily(ANN) == 30
    assert await till.balance(ANN) == 1_000


async def test_a_claim_that_adds_nothing_is_not_used_up(till):
    await till.configure(daily_ceiling=2_000)
    await till.grant(ANN, 1_500)
    with pytest.raises(Refusal, match="nobody above 2,000"):
        await till.daily(ANN)
    await till.give(ANN, BOB, 60)
    assert await till.daily(ANN) == 60


async def test_the_server_sets_the_amounts(till):
    await till.configure(starting_tokens=0, daily_amount=7, give_cap=3)
    assert await till.daily(ANN) == 7
    await till.give(ANN, BOB, 2)
    with pytest.raises(Refusal, match=r"at most 3 a day.*1 left"):
        await till.give(ANN, BOB, 2)
    await till.give(ANN, BOB, 1)
    assert (await till.balance(ANN), await till.balance(BOB)) == (4, 3)

    await till.configure(daily_amount=0, give_cap=0)
    with pytest.raises(Refusal, match="is off"):
        await till.daily(BOB)
    with pytest.raises(Refusal, match="is off"):
        await till.give(BOB, ANN, 1)


@pytest.mark.parametrize(
    ("to", "amount", "why"),
    [
        (BOB, -5, "from 1 to"),
        (BOB, 0, "from 1 to"),
        (BOB, 501, "you have 500"),
        (BOB, 2**53 - 1, "from 1 to"),
        (ANN, 5, "yourself"),
    ],
)
async def test_a_bad_gift_writes_nothing(till, to, amount, why):
    await till.balance(ANN)
    before = await till.everything()
    with pytest.raises(Refusal, match=why):
        await till.give(ANN, to, amount)
    assert await till.everything() == before


async def test_racing_gifts_keep_to_the_cap(till):
    await till.grant(ANN, 1_000)
    await asyncio.gather(*(till.give(ANN, BOB, 200) for _ in range(5)), return_exceptions=True)
    assert (await till.balance(ANN), await till.balance(BOB)) == (1_100, 900)


async def test_a_gift_delivered_twice_is_made_once(till):
    visitor = till.visit(ANN)
    await requests.give(till.context, visitor, BOB, "Bob", 50)
    with pytest.raises(Refusal, match="already been made"):
        await requests.give(till.context, visitor, BOB, "Bob", 50)
    assert await till.balance(BOB) == 550


async def test_a_failure_between_debit_and_credit_changes_nothing(till, monkeypatch):
    await till.give(ANN, BOB, 1)
    before, add = await till.everything(), ledger._add

    async def only_debits(tx, server, account, amount):
        if amount > 0:
            raise Unavailable("the disk is full")
        await add(tx, server, account, amount)

    monkeypatch.setattr(ledger, "_add", only_debits)
    with pytest.raises(Unavailable):
        await till.give(ANN, BOB, 50)
    assert await till.everything() == before


async def test_a_new_account_can_play_and_receive_but_not_claim_or_give(till):
    newcomer = int(till.now * 1000 - 1_420_070_400_000) << 22
    till.now += 7 * DAY - 1
    await till.win(newcomer, ANN)
    await requests.give(till.context, till.visit(ANN), newcomer, "Guest", 5)
    with pytest.raises(Refusal, match="under 7 days"):
        await till.daily(newcomer)
    with pytest.raises(Refusal, match="under 7 days"):
        await till.give(newcomer, ANN, 5)
    till.now += 1
    await till.daily(newcomer)
    await till.give(newcomer, ANN, 1)
    assert await till.balance(newcomer) == 500 + 10 + 5 + 100 - 1


async def test_a_barred_player_neither_claims_gives_nor_receives(till):
    await till.bar(ANN)
    for attempt in (till.daily(ANN), till.give(ANN, BOB, 5), till.give(BOB, ANN, 5)):
        with pytest.raises(Refusal, match="barred"):
            await attempt
    assert await till.balance(ANN) == 500


async def test_the_richest_player_wins_the_largest_pot(till):
    await till.grant(ANN, 2**62)
    await till.grant(BOB, 1_000_000)
    await till.win(ANN, BOB, ante=1_000_000)
    assert (await till.balance(ANN), await till.balance(BOB)) == (2**62 + 1_000_500, 500)


async def test_a_statement_has_the_latest_transfers_of_both_sides(till):
    for amount in range(1, 8):
        await till.give(ANN, BOB, amount)
        await till.give(CID, ANN, 10 * amount)
    statement = await requests.statement(till.context, till.visit(ANN))
    assert [line.change for line in statement.lines] == [70, -7, 60, -6, 50, -5, 40, -4, 30, -3]


async def test_each_server_has_its_own_wallets_and_days(till):
    other = Till(till.database, SERVER + 1)
    await till.daily(ANN)
    assert await other.balance(ANN) == 500
    assert await other.daily(ANN) == 100
