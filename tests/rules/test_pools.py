import doctest
import json
import random
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import get_args

import pytest
from pydantic import TypeAdapter

import rules.pools
from rules.contest import Entry
from rules.dice import DerivedDice
from rules.pools import (
    Event,
    Kind,
    Phase,
    Pool,
    Why,
    apply,
    draw,
    draw_up,
    due_at,
    open_pool,
    payouts,
    replay,
    settling,
    stakes,
    timing,
)
from rules.pools import actions as do
from rules.refusal import Refusal
from rules.text.messages import Message
from rules.tokens import HOUSE, wallet

DICE = DerivedDice(bytes(range(32)))
HOUR, DAY = 3_600, 86_400
HOST, MODERATOR = 90, 91
NIGHT, CUP = Event("night", 7), Event("cup", 7)
OUTCOMES = {Kind.CLOSEST: "", Kind.CARD: ("a v b", "c v d", "e v f")}


class Running:
    """A pool with a clock, a log and a ledger, which is audited after every action."""

    def __init__(self, kind=Kind.PICK, players=(), **terms):
        if "event" not in terms:
            terms = {"question": "Who?", "outcomes": OUTCOMES.get(kind, "abc")} | terms
        terms = draw_up(kind, now=0, **{"entry": 0 if kind is Kind.PICK else 10} | terms)
        opening = do.Open(1, HOST, terms, DICE.commitment, players)
        self.pool, self.now = open_pool(opening), 0
        self.log, self.ledger, self.rows = [Entry(opening, 0)], Counter(), {}

    def do(self, *actions, at=None):
        self.now = self.now if at is None else at
        for action in actions:
            self.pool, transfers, changed = apply(self.pool, action, DICE, self.now)
            self.log.append(Entry(action, self.now))
            for source, target, amount, _ in transfers:
                assert amount > 0
                self.ledger[source] -= amount
                self.ledger[target] += amount
            self.rows |= {player: self.pool.stakes.get(player) for player in changed}
            assert self.ledger[stakes.account_of(self.pool)] == stakes.held(self.pool)
        return self

    def run_out(self):
        """Nobody presses anything again."""
        while (due := due_at(self.pool)) is not None:
            self.do(timing.next_action(self.pool), at=max(due, self.now))
        return self

    def refuses(self, code, action, at=None):
        with refused(code):
            apply(self.pool, action, DICE, self.now if at is None else at)

    def net(self, *players):
        return [self.ledger[wallet(player)] for player in players]

    def refunded(self, why):
        return self.pool.why is why and not any(self.ledger.values())


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code
    assert isinstance(caught.value.message, Message)


def backed(*more):
    return Running().do(do.Enter(1, 1, 30), do.Enter(2, 1, 10), do.Enter(3, 2, 25), *more)


def posted():
    """The host has a stake and says that it won, which 3 and 4 would pay for."""
    return backed(do.Enter(4, 3, 5), do.Enter(HOST, 1, 20), do.Close(HOST), do.Settle(HOST, 1))


def entering(*players):
    return [do.Enter(player, entropy=player) for player in players]


def test_the_example_runs():
    assert doctest.testmod(rules.pools) == (0, 8)


@pytest.mark.parametrize(
    ("code", "kind", "terms"),
    [
        ("pool-needs-question", Kind.PICK, {"question": " \n"}),
        ("question-too-long", Kind.PICK, {"question": "?" * 201}),
        ("outcome-count", Kind.PICK, {"outcomes": ["a", " "]}),
        ("outcome-count", Kind.PICK, {"outcomes": list(map(str, range(65)))}),
        ("outcome-too-long", Kind.PICK, {"outcomes": ["a", "b" * 81]}),
        ("outcomes-repeat", Kind.PICK, {"outcomes": ["Yes", " yes"]}),
        ("pick-has-no-entry", Kind.PICK, {"entry": 5}),
        ("pool-needs-entry", Kind.SWEEPSTAKE, {}),
        ("pool-needs-entry", Kind.SWEEPSTAKE, {"entry": 1_000_001}),
        ("closest-has-no-outcomes", Kind.CLOSEST, {"entry": 5}),
        ("closest-on-cup", Kind.CLOSEST, {"entry": 5, "outcomes": [], "event": CUP}),
        ("players-are-outcomes", Kind.PICK, {"event": NIGHT}),
        ("closes-out-of-range", Kind.PICK, {"closes_at": 59}),
        ("closes-out-of-range", Kind.PICK, {"closes_at": 366 * DAY + 1}),
    ],
)
def test_terms_that_make_no_sense_are_refused(code, kind, terms):
    with refused(code):
        draw_up(kind, now=0, **{"question": "Who?", "outcomes": "ab"} | terms)


def test_backers_share_in_proportion_and_are_paid_once():
    run = backed()
    run.refuses("pool-still-open", do.Settle(HOST, 1))
    run.do(do.Close(HOST)).refuses("choose-an-outcome", do.Settle(HOST, 4))
    run.do(do.Settle(HOST, 1)).run_out()
    assert (run.net(1, 2, 3), run.pool.verdict.by) == ([19, 6, -25], HOST)
    run.refuses("pool-over", do.Settle(MODERATOR, 2, moderator=True))
    run.refuses("stale", do.CallOff(Why.FAULT))


def test_an_entry_can_be_added_to_moved_and_withdrawn_until_the_close():
    run = backed(do.Enter(1, amount=5), do.Enter(2, 3), do.Enter(3, 3, 1), do.Withdraw(1))
    assert run.net(1, 2, 3) == [0, -10, -26]
    assert payouts.backing(run.pool) == {1: (0, 0), 2: (0, 0), 3: (36, 2)}
    run.refuses("no-entry", do.Withdraw(1))
    run.refuses("already-entered", do.Enter(2, 3))
    run.refuses("choose-an-outcome", do.Enter(5, amount=5))
    for action in (do.Enter(5, 1), do.Enter(2, 3, -1), do.Enter(2, 3, 999_991)):
        run.refuses("stake-out-of-range", action)
    for action in (do.Enter(5, 1, 5), do.Enter(2, 1), do.Withdraw(2)):
        run.refuses("pool-closed", action, at=DAY)


def test_an_odd_token_goes_to_the_earliest_entry_and_withdrawing_loses_that_turn():
    for again, paid in (([], {1: 3, 2: 2}), ([do.Withdraw(1), do.Enter(1, 1, 2)], {1: 2, 2: 3})):
        run = Running().do(do.Enter(1, 2, 1), do.Enter(2, 1, 2), do.Enter(3, 2, 1))
        run.do(do.Enter(1, 1, 1), *again, do.Close(HOST), do.Settle(HOST, 1)).run_out()
        assert run.pool.paid == paid


def test_what_a_stake_would_return_is_what_it_is_paid():
    assert payouts.would_return(backed().pool, 10) == {1: 15, 2: 21, 3: 75}
    for on, quoted in payouts.would_return(backed().pool, 7).items():
        run = backed(do.Enter(4, on, 7))
        assert payouts.would_win(run.pool, 4) == quoted
        assert run.do(do.Close(HOST), do.Settle(HOST, on)).run_out().pool.paid[4] == quoted


def test_every_stake_comes_back():
    assert backed(do.Close(HOST), do.Settle(HOST, 3)).run_out().refunded(Why.NOBODY_WON)
    assert backed(do.Withdraw(1), do.Withdraw(2), do.Close(HOST)).refunded(Why.TOO_FEW)
    assert backed(do.Close(HOST), do.Cancel(HOST)).run_out().refunded(Why.CANCELLED)
    assert backed(do.Cancel(MODERATOR, moderator=True)).refunded(Why.MODERATOR)
    assert backed(do.CallOff(Why.UNREACHABLE)).refunded(Why.UNREACHABLE)


def test_the_clock_calls_last_bets_then_closes_then_refunds():
    run = backed()
    closing = (DAY - 60, do.Nudge()), (DAY, do.TimeUp())
    for at, action in (*closing, (12 * DAY, do.Warn()), (15 * DAY, do.TimeUp())):
        assert due_at(run.pool) == at
        run.refuses("stale", action, at=at - 1)
        run.do(action, at=at)
    assert run.refunded(Why.UNSETTLED)
    assert due_at(run.pool) is None


def test_only_the_host_or_a_moderator_who_never_entered_closes_or_cancels():
    run = backed(do.Withdraw(1))
    for player, moderator in ((2, False), (5, False), (1, True), (2, True)):
        run.refuses("cannot-close-pool", do.Close(player, moderator=moderator))
        run.refuses("cannot-cancel-pool", do.Cancel(player, moderator))
    run.do(do.Close(MODERATOR, moderator=True)).refuses("pool-already-closed", do.Close(HOST))


def test_a_host_with_a_stake_is_bound_once_another_has_entered():
    run = Running().do(do.Enter(HOST, 1, 5), do.Enter(HOST, 2), do.Withdraw(HOST))
    run.do(do.Enter(1, 1, 5)).refuses("host-cannot-cancel", do.Cancel(HOST, moderator=True))
    run.do(do.Withdraw(1), do.Enter(HOST, 1, 5), do.Enter(HOST, 1, 5))
    run.refuses("host-entry-bound", do.Enter(HOST, 2))
    run.refuses("host-entry-bound", do.Withdraw(HOST))


def test_an_interested_result_pays_when_all_who_would_lose_agree():
    run = posted().do(do.Agree(3, 1))
    assert (run.pool.phase, settling.awaited(run.pool)) == (Phase.CLOSED, {4})
    run.refuses("agreement-not-needed", do.Agree(1, 1))
    run.refuses("no-entry", do.Dispute(5, 1))
    run.refuses("result-already-posted", do.Settle(1, 2))
    assert run.do(do.Agree(4, 1)).pool.paid == {1: 45, 2: 15, HOST: 30}


def test_an_interested_result_pays_after_twelve_hours():
    run = posted()
    assert due_at(run.pool) == 12 * HOUR
    run.refuses("stale", do.TimeUp(), at=12 * HOUR - 1)
    assert run.do(do.TimeUp(), at=12 * HOUR).pool.phase is Phase.SETTLED


def test_a_host_cannot_escape_a_loss_by_naming_an_outcome_that_nobody_backed():
    run = backed(do.Enter(HOST, 2, 20), do.Close(HOST), do.Settle(HOST, 3))
    assert (run.pool.phase, settling.awaited(run.pool)) == (Phase.CLOSED, {1, 2, 3})


def test_any_entrant_may_post_a_day_after_the_close_and_a_dispute_needs_a_moderator():
    run = backed(do.Close(HOST))
    run.refuses("no-result-yet", do.Agree(1, 1))
    run.refuses("too-soon-to-settle", do.Settle(3, 2), at=DAY - 1)
    run.refuses("cannot-settle-pool", do.Settle(5, 2), at=DAY)
    run.do(do.Settle(3, 2), do.Dispute(1, 1), at=DAY)
    run.refuses("staked-ruling", do.Settle(2, 1, True))
    for action in (do.Agree(2, 1), do.Settle(HOST, 2), do.Cancel(HOST)):
        assert (due_at(run.do(action).pool), run.pool.disputed) == (11 * DAY, True)
    assert run.do(do.Settle(MODERATOR, 1, moderator=True)).run_out().pool.paid == {1: 49, 2: 16}


def test_an_outage_gives_time_to_dispute_and_to_settle_but_not_to_enter():
    backed().refuses("stale", do.GiveTime(HOUR), at=DAY - 1)
    assert due_at(posted().do(do.GiveTime(20 * HOUR), at=21 * HOUR).pool) == 32 * HOUR
    late = backed().do(do.GiveTime(20 * DAY), do.TimeUp(), at=20 * DAY)
    assert (late.pool.closed_at, late.run_out().now) == (DAY, 34 * DAY)


def test_erasure_withdraws_an_open_entry_and_gives_a_closed_one_to_the_house():
    assert backed(do.Enter(HOST, 1, 5), do.Erase(HOST)).net(HOST) == [0]
    for ending, kept in ((do.Settle(HOST, 1), 49), (do.Cancel(HOST), 30)):
        run = backed(do.Close(HOST), do.Erase(1), ending).run_out()
        assert (run.net(1), run.ledger[HOUSE]) == ([-30], kept)
    assert posted().do(do.Agree(3, 1), do.Erase(4)).pool.phase is Phase.SETTLED


@pytest.mark.parametrize(
    ("number", "paid"), [(-100, {1: 50}), (15, {2: 17, 3: 17, 4: 16}), (10, {2: 25, 4: 25})]
)
def test_equally_near_guesses_share(number, paid):
    guesses = [do.Enter(n, guess) for n, guess in enumerate((0, 10, 20, 10, 99), 1)]
    run = Running(Kind.CLOSEST).do(*guesses, do.Close(HOST), do.Settle(HOST, number)).run_out()
    assert run.pool.paid == paid


def test_guesses_are_hidden_until_the_close():
    run = Running(Kind.CLOSEST).do(do.Enter(1, 4), do.Enter(2, 5), do.Enter(1, 5))
    run.refuses("entry-is-fixed", do.Enter(3, 5, 11))
    run.refuses("number-out-of-range", do.Enter(3, 10**15 + 1))
    assert (run.pool.guesses_seen_by(None), run.pool.guesses_seen_by(1)) == ({}, {1: 5})
    assert payouts.would_win(run.pool, 1) == 20
    assert run.do(do.Close(HOST)).pool.guesses_seen_by(None) == {1: 5, 2: 5}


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


def test_a_pick_on_a_night_follows_its_players_and_settles_itself():
    run = Running(event=NIGHT, players=(1, 2, 3))
    run.refuses("back-only-yourself", do.Enter(1, 2, 5))
    run.refuses("choose-an-outcome", do.Enter(4, 4, 5))
    run.do(*(do.Enter(*bet) for bet in ((1, 1, 1), (4, 1, 5), (5, 3, 5), (6, 2, 99), (7, 1, 5))))
    run.do(do.PlayersChanged((1, 2, 4)), do.Enter(7, 4, 45))
    assert run.net(1, 4, 5) == [-1, 0, 0]
    run.refuses("cannot-cancel-pool", do.Cancel(2, moderator=True))
    run.do(do.EventStarted())
    assert (run.pool.phase, due_at(run.pool)) == (Phase.CLOSED, None)
    run.refuses("stale", do.PlayersChanged((1, 2)))
    run.refuses("pool-settles-itself", do.Settle(HOST, 1))
    assert run.do(do.EventFinished((1, 2))).pool.paid == {1: 26, 6: 124}


def test_a_pool_on_an_event_with_no_winner_is_refunded():
    run = Running(event=CUP, players=(1, 2)).do(do.Enter(4, 1, 5), do.Enter(5, 2, 5))
    assert run.do(do.EventStarted(), do.EventFinished(())).refunded(Why.NO_WINNER)


def test_closest_on_a_night_is_for_spectators_and_takes_the_winners_total():
    run = Running(Kind.CLOSEST, (1, 2), event=NIGHT)
    run.refuses("players-cannot-enter", do.Enter(1, 40))
    run.do(do.Enter(3, 40), do.Enter(4, 30), do.Enter(5, 60), do.PlayersChanged((1, 2, 3)))
    assert run.do(do.EventStarted(), do.EventFinished((1,), 40)).net(3, 4, 5) == [0, 10, -10]


def test_a_sweepstakes_places_on_an_event_are_counted_at_the_close():
    run = Running(Kind.SWEEPSTAKE, (1,), event=CUP).do(*entering(4, 5, 6, 7, 8))
    run.do(do.PlayersChanged((1, 2, 4)))
    assert [payouts.would_win(run.pool, player) for player in (4, 5, 8)] == [0, 30, 10]
    assert run.do(do.EventStarted()).net(4, 5, 6, 7, 8) == [0, -10, -10, -10, 0]


def test_joint_winners_of_a_sweepstake_split_what_the_others_lost():
    run = Running(Kind.SWEEPSTAKE, tuple(range(11, 19)), event=NIGHT)
    held_by = run.do(*entering(1, 2, 3, 4), do.EventStarted()).pool.draw.held_by
    assert run.do(do.EventFinished((*held_by(1), held_by(2)[0]))).pool.paid == {1: 23, 2: 17}


def test_a_sweepstake_closed_early_refunds_whoever_is_left_holding_nobody():
    run = Running(Kind.SWEEPSTAKE, (11, 12, 13), event=CUP).do(*entering(1, 2, 3), do.Close(HOST))
    dealt = run.pool.draw
    run.do(do.PlayersChanged((*dealt.held_by(1), *dealt.held_by(2), 14)))
    assert (run.net(1, 2, 3), run.pool.draw) == ([-10, -10, 0], dealt)
    assert run.do(do.EventStarted(), do.EventFinished((14,))).refunded(Why.NOBODY_WON)


def test_a_pool_keeps_the_limits_that_it_opened_with():
    run = Running()
    limits = replace(run.pool.terms.limits, most_entries=2, refund_after=5 * DAY, last_bets=7)
    run.pool = open_pool(do.Open(1, HOST, replace(run.pool.terms, limits=limits), ""))
    assert due_at(run.pool) == DAY - 7
    run.do(do.Enter(1, 1, 1), do.Enter(2, 1, 1)).refuses("pool-full", do.Enter(3, 1, 1))
    assert run.do(do.Close(HOST)).run_out().now == 5 * DAY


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


def test_a_dispute_from_1_1_by_somebody_since_erased_holds_nothing_up():
    terms = draw_up(Kind.PICK, now=0, question="Who?", outcomes="ab")
    actions = [
        do.Open(1, HOST, replace(terms, waits=None), DICE.commitment, ()),
        *(do.Enter(player, on, 10, 0) for player, on in ((HOST, 1), (1, 2))),
        *(do.Close(HOST, 0), do.Settle(HOST, 1), do.Dispute(1), do.Erase(1)),
        do.Adopt(terms.waits, 0),
    ]
    *_, (pool, _, _) = replay((Entry(action, 0) for action in actions), DICE)
    assert apply(pool, do.TimeUp(), DICE, due_at(pool)).pool.paid == {HOST: 20}
