"""The quick run. `python -m tests.simulation` runs more."""

from collections import Counter

import pytest

from bot.due.heartbeat import Heartbeat
from rules.games import GAMES
from rules.pools import Kind
from storage import ledger
from storage.database import NO_SERVER
from tests.simulation.deeds import economy
from tests.simulation.driver import Failure, Pub, simulate
from tests.simulation.faults import WRITE_FAULTS
from tests.simulation.outages import KINDS

EXPECTED = {
    *(f"settled: {game}" for game in GAMES),
    *(f"fault: {fault}" for fault in WRITE_FAULTS[:3]),
    *(f"outage: {kind}" for kind in KINDS),
    *("restart", "double press", "transfer: bet-paid", "resigned", "skipped", "action: PlayTurn"),
    *("called off: declined", "settled: a challenge", "cup settled", "cup called-off"),
    *("pool: a race", "pool: card", "action: Ready", "transfer: daily-box"),
    *("settled: in a chat", "a chat asleep"),
}


async def test_every_invariant_holds_after_every_step(tmp_path):
    """Any change to the deeds changes what a seed meets, so more are run until all has been met."""
    seen = Counter()
    for seed in range(1, 9):
        seen += (await simulate(str(tmp_path / f"{seed}.db"), seed, steps=2_000))[0]
        if seen.keys() >= EXPECTED and sum(seen[f"pool: {kind}"] for kind in Kind) >= 2:
            return
    pytest.fail(f"never met: {EXPECTED - seen.keys() or 'two settled pools'}")


async def test_they_hold_on_postgres_too(postgres_url):
    seen, _ = await simulate(postgres_url, seed=1, steps=2_000)
    assert seen["transfer: prize"] and all(seen[f"fault: {fault}"] for fault in WRITE_FAULTS[:3])


async def test_the_books_hold_through_purchases_imports_and_resets(database_url, monkeypatch):
    monkeypatch.setattr(economy, "WEIGHTS", dict.fromkeys(economy.WEIGHTS, 40))
    seen, _ = await simulate(database_url, seed=10, steps=200)
    assert all(seen[f"transfer: {why}"] for why in ("import", "reset", "purchase-refund"))


async def test_a_seed_plays_the_same_way_twice(tmp_path):
    first, again, other = [
        await simulate(str(tmp_path / f"{n}.db"), seed, steps=300)
        for n, seed in enumerate((2, 2, 3))
    ]
    assert first == again != other


async def test_a_failure_names_its_seed(sqlite_url, monkeypatch):
    add = ledger._add

    async def add_a_tip(tx, server, account, amount):
        await add(tx, server, account, amount + (account.kind == "pool" and amount > 0))

    monkeypatch.setattr(ledger, "_add", add_a_tip)
    with pytest.raises(Failure, match=r"not its ledger's sums(?s:.*)--seed 4 --steps \d+"):
        await simulate(sqlite_url, seed=4, steps=1_000)


async def test_a_clock_that_trusts_its_socket_is_caught(sqlite_url, monkeypatch):
    monkeypatch.setattr(Heartbeat, "check", Heartbeat.beat)
    monkeypatch.setattr(Heartbeat, "_check", Heartbeat.beat)
    with pytest.raises(Failure, match=r"timed out during|seconds to"):
        await simulate(sqlite_url, seed=1, steps=1_000)


async def test_a_log_that_changes_after_one_audit_is_caught_by_the_next(sqlite_url, monkeypatch):
    audit = Pub.audit

    async def audit_around_a_forgery(pub):
        await audit(pub)
        async with pub.database.real.write(NO_SERVER) as tx:
            await tx.run("UPDATE moves SET at = at + 1")
        await audit(pub)

    monkeypatch.setattr(Pub, "audit", audit_around_a_forgery)
    with pytest.raises(Failure, match="does not replay to its stored state"):
        await simulate(sqlite_url, seed=1, steps=50)
