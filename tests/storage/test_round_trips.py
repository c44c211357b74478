"""What the writes that tables, pools and cups share cost in round trips to PostgreSQL."""

import pytest

from bot import audit
from rules.tokens import Account, Reason, Transfer, wallet
from storage import ledger, players
from storage.table import results
from tests.proxy import proxied
from tests.storage.database.support import opened
from tests.storage.leaderboards.regulars import Regulars

POT = Account("pot", 1)
BEGIN_AND_COMMIT = 2


@pytest.fixture
async def proxy(postgres_url):
    async with proxied(postgres_url) as proxy:
        yield proxy


@pytest.fixture
async def regulars(proxy):
    async with opened(proxy.url) as database:
        yield await Regulars(database).enrol(12)


async def test_enrolling_a_newcomer(proxy, regulars):
    proxy.trips = 0
    await regulars.write(players.enrol, 99, "Newcomer", regulars.now)
    assert proxy.trips <= BEGIN_AND_COMMIT + 2


async def test_a_stake_and_a_payout(proxy, regulars):
    async def trips(key, *transfers):
        proxy.trips = 0
        async with regulars.database.write(regulars.server) as tx:
            await ledger.post_all(tx, regulars.server, transfers, key=key, now=0)
        return proxy.trips - BEGIN_AND_COMMIT

    stake = Transfer(wallet(1), POT, 100, Reason.ANTE)
    prizes = [Transfer(POT, wallet(n), 1, Reason.REFUND) for n in range(1, 13)]
    for attempt in ("prepares the statements", "is counted"):
        counts = [
            await trips(f"{attempt}:{n}", *transfers)
            for n, transfers in enumerate([[stake], prizes[:1], prizes[:2], prizes])
        ]
    assert max(counts[:2]) <= 1 and max(counts[2:]) <= 2


async def test_recording_a_duel(proxy, regulars, monkeypatch):
    record, counts = results.record, []

    async def counted(tx, *arguments):
        await tx.value("SELECT 1")  # sends what was waiting
        proxy.trips = 0
        recorded = await record(tx, *arguments)
        counts.append(proxy.trips)
        return recorded

    monkeypatch.setattr(results, "record", counted)
    for _ in range(2):
        await regulars.beat(1, 2, ante=1)
    assert counts[-1] <= 6
    assert await audit.problems(regulars.database) == []
