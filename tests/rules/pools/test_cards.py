"""The football card."""

import itertools
from random import Random

import pytest

from rules.pools import Kind, Phase, Why, card, replay, settling
from rules.pools import actions as do
from tests import pool_payouts
from tests.rules.pools.running import DAY, DICE, HOST, MODERATOR, NIGHT, Running
from tests.rules.refusing import refused


def fixtures(count):
    return [f"Home {n} v Away {n}" for n in range(count)]


def entered(*slips, **terms):
    """Players 1, 2 and so on, with these picks."""
    run = Running(Kind.CARD, **{"outcomes": fixtures(len(slips[0]))} | terms)
    return run.do(*(do.Enter(n, picks=picks) for n, picks in enumerate(slips, 1)))


def closed(*slips, **terms):
    return entered(*slips, **terms).do(do.Close(HOST))


@pytest.mark.parametrize("outcomes", [fixtures(1), fixtures(21), ["A v B", "C"]])
def test_a_card_has_from_2_to_20_fixtures(outcomes):
    with refused("card-needs-fixtures"):
        Running(Kind.CARD, outcomes=outcomes)


def test_a_card_is_never_on_a_night():
    with refused("card-needs-fixtures"):
        Running(Kind.CARD, event=NIGHT)


@pytest.mark.parametrize(
    ("slips", "results", "net"),
    [
        (["1X2", "1X1", "211"], "1X2", [20, -10, -10]),
        (["1X2", "1X1", "211"], "1XX", [5, 5, -10]),
        (["1X2", "1X1", "211"], "--1", [-10, 5, 5]),
        (["1..", "1X.", "..1"], "1X2", [-10, 20, -10]),
        (["1--", ".X.", "2.."], "2--", [-10, -10, 20]),
    ],
    ids=["most right", "a tie", "voids", "unpicked is wrong", "nobody can pick a void"],
)
def test_the_most_right_takes_the_pot(slips, results, net):
    assert closed(*slips).do(do.FillIn(HOST, results)).run_out().net(1, 2, 3) == net


@pytest.mark.parametrize("results", ["22", "--"])
def test_every_entry_comes_back_if_nobody_has_any_right(results):
    assert closed("1X", "X.").do(do.FillIn(HOST, results)).run_out().refunded(Why.NOBODY_WON)


def test_a_free_card_has_a_winner_and_moves_no_tokens():
    run = closed("1X", "12", entry=0).do(do.FillIn(HOST, "1X")).run_out()
    assert (run.pool.phase, list(run.pool.paid), run.ledger) == (Phase.SETTLED, [1], {})


def test_picks_change_for_nothing_until_the_close():
    run = entered("1X.", "222").do(do.Enter(1, picks=".21"))
    assert (card.picks_of(run.pool, 1), run.net(1)) == ("121", [-10])
    run.refuses("pool-closed", do.Enter(1, picks="X.."), at=run.pool.terms.closes_at)


@pytest.mark.parametrize("picks", ["", "1X", "1X21", "1X3"])
def test_picks_must_fit_the_card(picks):
    entered("1X2").refuses("card-needs-signs", do.Enter(2, picks=picks))


def test_results_come_in_one_by_one_and_the_last_posts_them():
    run = entered("1X2", "2X1")
    run.refuses("pool-still-open", do.FillIn(HOST, "1.."))
    run.do(do.Close(HOST))
    for results, leaders in ("1..", [1]), ("2..", [2]), ("-X.", [1, 2]):
        run.do(do.FillIn(HOST, results))
        assert card.leaders(run.pool, card.results_of(run.pool)) == leaders
        assert run.pool.hearing.posted is None
    run.do(do.FillIn(HOST, "..2"))
    assert run.pool.is_running and settling.awaited(run.pool) == {2}
    assert run.do(do.Agree(2, run.pool.hearing.posted.number)).net(1, 2) == [10, -10]


def test_results_in_part_never_pay():
    assert closed("1X", "2X").do(do.FillIn(HOST, "1.")).run_out().refunded(Why.UNSETTLED)


def test_an_entrant_can_only_post_a_whole_result_and_only_once_it_is_due():
    run = closed("1X", "2X", decided_at=5 * DAY)
    run.refuses("too-soon-to-settle", do.FillIn(1, "1X"), at=5 * DAY - 1)
    run.refuses("card-needs-every-result", do.FillIn(1, "1."), at=5 * DAY)
    assert run.do(do.FillIn(1, "1X"), at=5 * DAY).run_out().net(1, 2) == [10, -10]


def test_a_moderator_mends_one_result_of_a_disputed_card():
    run = closed("1X", "2X").do(do.FillIn(HOST, "1X"), do.Dispute(2, 1))
    assert run.do(do.FillIn(MODERATOR, "2.", moderator=True)).run_out().net(1, 2) == [-10, 10]


def test_a_card_is_not_settled_by_naming_a_fixture():
    closed("1X", "2X").refuses("choose-an-outcome", do.Settle(HOST, 1))


@pytest.mark.parametrize("seed", range(40))
def test_any_card_pays_what_its_last_picks_and_results_earn(seed):
    rng, slips = Random(seed), {}
    count, entry = rng.choice((2, 3, 10, 20)), rng.choice((0, 1, 7, 25))
    run = Running(Kind.CARD, outcomes=fixtures(count), entry=entry)

    def altered(signs, choices):
        changes = "".join(rng.choices(choices, k=count))
        return changes, "".join(a if b == "." else b for a, b in zip(signs, changes, strict=True))

    for player in rng.choices(range(1, 9), k=30):
        changes, picks = altered(slips.get(player, "?" * count), "1X2..")
        if player in slips and rng.random() < 0.15:
            run.do(do.Withdraw(player))
            del slips[player]
        elif picks not in (slips.get(player), "?" * count):
            run.do(do.Enter(player, picks=changes))
            slips[player] = picks
    run.do(do.Close(HOST))
    results = "?" * count
    while "?" in results:
        assert run.pool.hearing.posted is None
        changes, results = altered(results, "1X2-....")
        run.do(do.FillIn(HOST, changes))
    owed = pool_payouts.of_a_card(slips, results, entry)
    net = [owed.get(player, 0) - entry if owed and player in slips else 0 for player in range(1, 9)]
    assert run.run_out().net(*range(1, 9)) == net
    assert [*replay(run.log, DICE)][-1].pool == run.pool


@pytest.mark.parametrize("seed", range(40))
def test_a_result_waits_for_everybody_whom_another_would_pay_more(seed):
    rng = Random(seed)
    slips = {n: rng.choice("1X") + "".join(rng.choices("11X?", k=2)) for n in (1, 2, 3)}
    results = "".join(rng.choices("11X-", k=3))
    run = closed(*slips.values(), entry=12).do(do.FillIn(HOST, results))

    def paid(results):
        return pool_payouts.of_a_card(slips, results, 12) or dict.fromkeys(slips, 12)

    others = [paid(each) for each in itertools.product("1X2-", repeat=3)]
    could_gain = {n for n in slips for each in others if each.get(n, 0) > paid(results).get(n, 0)}
    assert could_gain <= settling.awaited(run.pool)
