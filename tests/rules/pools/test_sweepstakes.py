import json
from collections import Counter

from rules.pools import (
    Kind,
    draw,
)
from rules.pools import actions as do
from tests.rules.pools.running import DICE, HOST, Running, entering
from tests.rules.refusing import refused


def test_a_sweepstake_has_a_place_for_each_outcome_and_the_holder_takes_the_pot():
    run = Running(Kind.SWEEPSTAKE).do(*entering(1, 2, 3))
    run.refuses("pool-full", do.Enter(4))
    run.refuses("already-entered", do.Enter(1))
    run.refuses("outcomes-are-dealt", do.Enter(1, 2))
    run.do(do.Close(HOST), do.Settle(HOST, 2)).run_out()
    assert run.pool.paid == {run.pool.draw.holders[1]: 30}


def test_the_deal_is_even_and_favours_nobody():
    spare, first = Counter(), Counter()
    for salt in range(300):
        dealt = draw.deal(7, 3, DICE, str(salt))
        assert sorted(Counter(dealt).values()) == [2, 2, 3]
        spare[Counter(dealt).most_common(1)[0][0]] += 1
        first[dealt[0]] += 1
    assert all(70 < times[entrant] < 130 for times in (spare, first) for entrant in range(3))


def test_a_draw_can_be_verified_and_any_change_shows():
    run = Running(Kind.SWEEPSTAKE, outcomes="abcdefgh").do(*entering(5, 6, 7))
    with refused("no-draw"):
        draw.record_of(run.pool, DICE.secret)
    record = json.loads(json.dumps(draw.record_of(run.do(do.Close(HOST)).pool, DICE.secret)))
    draw.verify(record)
    assert [held + 4 for held in record["holders"]] == list(run.pool.draw.holders)
    for code, change in (
        ("draw-secret-changed", {"secret": "0" * 64}),
        ("draw-changed", {"salt": "0" * 32}),
        ("draw-changed", {"holders": [held % 3 + 1 for held in record["holders"]]}),
        ("draw-unreadable", {"holders": [1] * 300}),
        ("draw-unreadable", {"secret": "z" * 64}),
        ("draw-unreadable", {"entrants": 0}),
        ("draw-unreadable", {"version": 2}),
    ):
        with refused(code):
            draw.verify(record | change)
