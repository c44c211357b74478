"""What the ledger refuses, although its writes may wait for the commit."""

import pytest

from rules.tokens import HOUSE, Account, Reason, Transfer, wallet
from storage import ledger, players
from storage.database import Violation

POT = Account("pot", 1)


@pytest.fixture(autouse=True)
async def three_players(database):
    async with database.write(1) as tx:
        for user in (1, 2, 3):
            await players.enrol(tx, 1, user, "Player", 0)


async def post(database, key, *moves):
    transfers = [Transfer(*move, Reason.BET) for move in moves]
    async with database.write(1) as tx:
        await ledger.post_all(tx, 1, transfers, key=key, now=0)


async def balances(database):
    async with database.read() as tx:
        accounts = (HOUSE, POT, *map(wallet, (1, 2, 3)))
        return [await ledger.balance(tx, 1, account) for account in accounts]


async def test_a_wallet_is_checked_after_the_writes_that_are_waiting(database):
    with pytest.raises(ledger.TooFew) as refused:
        await post(database, "a", (wallet(1), POT, 300), (wallet(1), POT, 300))
    assert refused.value.has == 200
    assert await balances(database) == [-1500, 0, 500, 500, 500]


async def test_the_database_refuses_to_overdraw_a_wallet_that_was_foreseen_wrongly(database):
    with pytest.raises(Violation):
        async with database.write(1) as tx:
            ledger.foresee_balance(tx, 1, wallet(1), 501)
            await ledger.post(tx, 1, Transfer(wallet(1), POT, 501, Reason.BET), key="a", now=0)
    assert await balances(database) == [-1500, 0, 500, 500, 500]


@pytest.mark.parametrize("how", ["run", "run_soon", "run_many"])
async def test_any_write_ends_what_was_foreseen(database, how):
    async with database.write(1) as tx:
        ledger.foresee_balance(tx, 1, wallet(1), 7)
        assert await ledger.balance(tx, 1, wallet(1)) == 7
        write = getattr(tx, how)
        await write("DELETE FROM receipts WHERE interaction = ?", [[0]] if how == "run_many" else 0)
        assert await ledger.balance(tx, 1, wallet(1)) == 500


@pytest.mark.parametrize("held", [0, 5])
@pytest.mark.parametrize("winners", [1, 3])
async def test_a_pot_cannot_pay_more_than_it_holds(database, held, winners):
    if held:
        await post(database, "a", (wallet(1), POT, held))
    with pytest.raises(Violation):
        await post(database, "b", *((POT, wallet(n + 1), 6 // winners) for n in range(winners)))
    assert await balances(database) == [-1500, held, 500 - held, 500, 500]


@pytest.mark.parametrize("winners", [1, 3])
async def test_a_payout_is_made_once_and_an_erased_winner_hands_it_back(database, winners):
    await post(database, "a", (wallet(1), POT, 100))
    async with database.write(1) as tx:
        await players.anonymise(tx, 1, 1)
    prizes = [(POT, wallet(n + 1), 10) for n in range(winners)]
    await post(database, "b", *prizes)
    with pytest.raises(Violation):
        await post(database, "b", *prizes)
    others = 510 if winners > 1 else 500
    assert await balances(database) == [-1490, 100 - 10 * winners, 400, others, others]
    async with database.read() as tx:
        assert await ledger.has_posted(tx, 1, "erased:1:5")
