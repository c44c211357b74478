import random
from contextlib import suppress
from typing import get_args

import pytest
from pydantic import TypeAdapter

from rules.contest import Entry
from rules.pools import (
    Kind,
    Phase,
    Pool,
    replay,
)
from rules.pools import actions as do
from rules.refusal import Refusal
from tests.rules.pools.running import DICE, HOST, HOUR, NIGHT, Running


def any_action(chance, pool):
    player, moderator = chance.choice([*range(1, 8), HOST]), chance.random() < 0.2
    on = chance.randint(1, 4) if pool.terms.kind in (Kind.PICK, Kind.CLOSEST) else None
    signs = "".join(chance.choices("11XX22-?.", k=3))
    amount = chance.randint(0, 30) if pool.terms.kind is Kind.PICK else 0
    some = tuple(chance.sample(range(1, 6), chance.randint(2, 4)))
    weighted = {
        do.Enter(player, on, amount, chance.getrandbits(60), signs): 30,
        do.Withdraw(player): 3,
        do.Close(player, 1, moderator): 3,
        do.Cancel(player, moderator): 0.5,
        do.Settle(player, chance.randint(1, 3), moderator, owner=player == 1): 8,
        do.FillIn(player, signs, moderator, owner=player == 1): 8 * (pool.terms.kind is Kind.CARD),
        do.Retract(player): 2,
        do.Agree(player, pool.hearing.postings): 8,
        do.Dispute(player, pool.hearing.postings): 3,
        do.Erase(player): 2,
        do.PlayersChanged(some): 2,
        do.EventStarted(): 1,
        do.EventFinished(some[:2], 3): 1,
        do.GiveTime(HOUR): 1,
    }
    return chance.choices(list(weighted), list(weighted.values()))[0]


@pytest.mark.parametrize(
    ("kind", "event"),
    [(kind, on) for kind in Kind for on in (None, NIGHT) if not (on and kind is Kind.CARD)],
)
def test_whatever_is_done_a_pool_ends_empty_and_replays_from_its_stored_log(kind, event):
    stored = {kind: TypeAdapter(kind) for kind in (Pool, do.Open, *get_args(do.Action))}

    def reread(value):
        return stored[type(value)].validate_json(stored[type(value)].dump_json(value))

    endings = set()
    for seed in range(25):
        chance = random.Random(seed)
        run = Running(kind, (1, 2, 3), event=event) if event else Running(kind)
        for _ in range(60):
            with suppress(Refusal):
                run.do(any_action(chance, run.pool), at=run.now + chance.randint(0, HOUR))
            run.pool = reread(run.pool)
        run.run_out()
        if event and run.pool.is_running:
            run.do(do.EventFinished((1,), 3))
        assert not run.pool.is_running
        rows = sorted((stake.order, player, stake) for player, stake in run.rows.items() if stake)
        assert [row[1:] for row in rows] == list(run.pool.stakes.items())
        *_, last = replay([Entry(reread(action), at) for action, at in run.log], DICE)
        assert last.pool == run.pool
        endings.add(run.pool.phase)
    assert endings == {Phase.SETTLED, Phase.REFUNDED}
