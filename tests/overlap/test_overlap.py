"""PUBDICE_TEST_EVENINGS says how many seeds to play. The seed decides who presses what and when,
but not which of two writers wins a race."""

import logging
import os
from random import Random

import pytest

from bot import audit
from bot.due import clock, probe
from tests.overlap.evening import Evening
from tests.overlap.patrons import Patrons
from tests.overlap.turns import insist_on_turns
from tests.proxy import proxied
from tests.pub import open_pub

A_TURN, A_DISPUTE = 65, 13 * 60 * 60
"""Seconds: longer than a table's timer, and than any time to dispute."""


@pytest.mark.parametrize("seed", range(int(os.environ.get("PUBDICE_TEST_EVENINGS", 1))))
async def test_nobody_loses_time_or_tokens_when_writes_overlap(
    postgres_url, monkeypatch, caplog, seed
):
    monkeypatch.setattr(clock, "TICK", 0.05)
    monkeypatch.setattr(probe, "_LEAST_GAP", 0)
    rng = Random(seed)
    async with proxied(postgres_url) as proxy, open_pub(proxy.url, monkeypatch) as pub:
        await insist_on_turns(pub.database)
        evening = Evening(pub, proxy, rng)
        rushes = [
            (evening.outage, A_TURN, None),
            (evening.outage, A_DISPUTE, Patrons.erasure),
            (evening.outage, A_DISPUTE, Patrons.reset),
            (evening.deadlines, A_TURN, rng.choice((None, Patrons.reset))),
            (evening.deadlines, A_DISPUTE, rng.choice((None, Patrons.erasure))),
        ]
        async with evening.keeping_time():
            for rush, seconds, upheaval in rng.sample(rushes, len(rushes)):
                robbed = await rush(seconds, upheaval)
                assert not troubles(caplog)
                assert not robbed
        assert await audit.problems(pub.database) == []
        assert evening.timeouts, "the clock was not running"


def troubles(caplog):
    """A deadlock is only a warning, as the bot takes it for a database that is out of reach."""
    return [
        record.getMessage()
        for record in caplog.records
        if record.levelno >= logging.ERROR or "deadlock" in record.getMessage()
    ]
