import doctest
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import get_args

import pytest
from pydantic import TypeAdapter

import rules.cups
from rules.contest import Entry
from rules.cups import (
    Cup,
    Ending,
    Phase,
    Release,
    Stage,
    Why,
    apply,
    draw_up,
    due_at,
    open_cup,
    replay,
    stakes,
)
from rules.cups import actions as do
from rules.dice import DerivedDice
from rules.games import GAMES
from rules.refusal import Refusal
from rules.table import actions, open_table, timing
from rules.tokens import HOUSE, wallet
from tests.rules.refusing import refused

DICE = DerivedDice(b"a secret")
DAY = 86_400
HOST, MODERATOR = 90, 91
SIZES = range(3, 65)
PODIUM = {"prizes": "50/30/10/10"}
STORED = {kind: TypeAdapter(kind) for kind in (Cup, do.Open, *get_args(do.Action))}


class Running:
    """A cup with a clock, a log, tables and a ledger, audited after every action.

    Player 1 is the top seed, and so on down.
    """

    def __init__(self, size, typed=(), starts_at=None):
        terms = draw_up("shut-the-box", {"ante": 25, **dict(typed)}, now=0, starts_at=starts_at)
        opening = do.Open(1, HOST, terms, DICE.commitment)
        self.cup, self.now, self.log = open_cup(opening, 0), 0, [Entry(opening, 0)]
        self.ledger, self.numbers, self.tables = Counter(), count(1), set()
        self.ratings = {player: -player for player in range(1, size + 1)}
        self.do(*(do.Join(player, player) for player in self.ratings))

    def do(self, *actions, at=None):
        self.now = self.now if at is None else at
        for action in actions:
            self.last = apply(self.cup, action, DICE, self.now)
            self.cup = self.last.cup
            self.log.append(Entry(action, self.now))
            for source, target, amount, _ in self.last.transfers:
                assert amount > 0
                self.ledger[source] -= amount
                self.ledger[target] += amount
            assert self.ledger[stakes.account_of(self.cup)] == stakes.held(self.cup)
            if isinstance(action, do.TableOpened):
                self.tables.add(action.table)
            if isinstance(action, do.Closing):
                self.tables.remove(action.table)
            for release in self.last.released:
                self.tables.remove(release.table)
            assert self.tables == {match.table for match in self.cup.matches} - {None}
        return self

    def start(self):
        return self.do(do.Start(HOST, 0, self.ratings))

    def open(self, player):
        table = next(self.numbers)
        match = self.cup.next_match(player)
        self.do(do.TableOpened(match.number, table, tuple(match.seated)))
        return table

    def begin(self, player):
        table, match = self.open(player), self.cup.next_match(player)
        if match.stage is Stage.SEATING:
            self.do(do.Seated(table, match.people))
        return table

    def win(self, *players):
        for player in players:
            self.do(do.GameOver(self.begin(player), (player,)))
        return self

    def lapse(self):
        return self.do(
            *(do.WaitOver(m.table) for m in self.cup.matches if m.stage is Stage.SEATING)
        )

    def refuses(self, code, action, at=None):
        with refused(code):
            apply(self.cup, action, DICE, self.now if at is None else at)

    def refunded(self, why):
        return self.cup.why is why and not any(self.ledger.values())


def reread(value):
    return STORED[type(value)].validate_json(STORED[type(value)].dump_json(value))


def test_the_example_runs():
    assert doctest.testmod(rules.cups) == (0, 7)


@pytest.mark.parametrize("game", GAMES)
def test_matches_have_no_ante_or_hints_whatever_the_house_rules(game):
    house_rules = {"ante": 5, "hints": "on", "ties": "share", "for-the-box": True, "timer": 30}
    terms = draw_up(game, {"ante": 10}, now=0, house_rules=house_rules)
    ties = {"ties": "playoff"} if game == "shut-the-box" else {}
    assert terms.each_game.chosen == {"ante": 0, "hints": "off", "timer": 30} | ties
    assert (terms.ante, terms.percents, terms.best_of, terms.wait) == (10, (100,), 1, 600)


@pytest.mark.parametrize(
    "typed", [{"best-of": 2}, {"wait": 2 * DAY + 1}, {"prizes": "50/30/20"}, {"hints": "on"}]
)
def test_a_bad_option_is_refused_by_name(typed):
    with pytest.raises(Refusal, match=next(iter(typed))):
        draw_up("shut-the-box", typed, now=0)


@pytest.mark.parametrize("starts_at", [0, 14 * DAY + 1])
def test_a_cup_starts_within_a_fortnight(starts_at):
    with refused("starts-out-of-range"):
        draw_up("shut-the-box", {}, now=0, starts_at=starts_at)


def test_a_matchs_table_keeps_the_wait():
    terms = draw_up("cant-stop", {"wait": 2 * DAY}, now=0)
    table = open_table(actions.Open(1, terms.of_table((1, 2)), ""), now=0)
    assert timing.closes_at(table) == 2 * DAY


def test_entries():
    Running(64).refuses("cup-full", do.Join(65, 0))
    run = Running(4).do(do.Leave(4), do.Remove(3, erased=True))
    assert [run.ledger[wallet(player)] for player in (2, 3, 4)] == [-25, 0, 0]
    run.refuses("already-in-cup", do.Join(1, 0))
    run.refuses("not-in-cup", do.Leave(4))
    run.refuses("cup-too-few", do.Start(HOST, 0, run.ratings))
    run.do(do.Join(4, 0)).refuses("cannot-start-cup", do.Start(1, 0, run.ratings))
    run.start().refuses("cup-drawn", do.Join(3, 0))
    run.refuses("stale", do.Start(HOST, 0, run.ratings))
    run.refuses("leaving-forfeits-cup", do.Leave(1))


def test_who_can_cancel():
    Running(3).refuses("cannot-cancel-cup", do.Cancel(1, moderator=True))
    assert Running(3).do(do.Cancel(HOST)).refunded(Why.CANCELLED)
    run = Running(4).start()
    table = run.begin(1)
    run.refuses("cannot-cancel-drawn-cup", do.Cancel(HOST))
    assert run.do(do.Cancel(MODERATOR, moderator=True)).refunded(Why.MODERATOR)
    assert (run.last.released, run.cup.queue) == ((Release(table),), ())
    run.refuses("cup-over", do.Join(5, 0))


def test_a_cup_starts_on_time_or_is_called_off():
    waiting = Running(5)
    waiting.refuses("stale", do.TimeUp(), at=14 * DAY - 1)
    assert waiting.do(do.TimeUp(), at=14 * DAY).refunded(Why.EXPIRED)
    assert Running(2, starts_at=DAY).do(do.TimeUp(), at=DAY).refunded(Why.TOO_FEW)
    run = Running(3, starts_at=DAY)
    run.refuses("cup-starts-itself", do.Start(HOST, 0, run.ratings))
    assert run.do(do.TimeUp(run.ratings), at=DAY).cup.seeds == (1, 2, 3)


def test_the_dice_order_equal_ratings_only():
    cup, ratings = Running(4).cup, {1: 10, 2: 10, 3: 20, 4: 10}
    orders = {apply(cup, do.Start(HOST, n, ratings), DICE, 0).cup.seeds for n in range(60)}
    assert len(orders) == 6
    assert {seeds[0] for seeds in orders} == {3}


@pytest.mark.parametrize("size", SIZES)
def test_byes_go_to_the_top_seeds_and_the_best_meet_last(size):
    run = Running(size, PODIUM).start()
    byes = sorted(match.winner for match in run.last.decided)
    assert byes == list(range(1, 2**run.cup.rounds - size + 1))
    assert len(byes) < size
    while run.cup.queue:
        run.win(min(run.cup.queue[0].people))
    assert sum(len(match.games) for match in run.cup.matches) == size - 1
    for match in run.cup.matches:
        lines = 2 ** (run.cup.rounds - match.round + 1)
        assert match.ending is Ending.BYE or sum(match.people) == lines + 1
    pot = 25 * size
    lesser = {2: pot * 3 // 10, 3: pot // 10} | ({4: pot // 10} if size > 3 else {})
    assert run.cup.prizes == {1: pot - sum(lesser.values())} | lesser
    assert (run.cup.champion, run.cup.counts) == (1, True)


def test_whoever_has_sat_down_goes_through_when_the_wait_is_over():
    run = Running(4).start()
    assert due_at(run.cup) is None
    run.now = DAY
    table = run.open(1)
    run.refuses("stale", do.TableOpened(0, 99))
    run.do(do.Seated(table, (4,))).refuses("stale", do.TimeUp(), at=99 * DAY)
    (match,) = run.lapse().last.decided
    assert (match.winner, match.ending, run.last.released) == (4, Ending.NO_SHOW, ())
    run.refuses("stale", do.Seated(table, (1, 4)))
    assert (run.cup.next_match(1), run.cup.next_match(4).stage) == (None, Stage.AHEAD)


@pytest.mark.parametrize("sat", [False, True])
def test_when_neither_plays_both_are_out_and_the_next_opponent_has_a_bye(sat):
    run = Running(4, PODIUM).start().win(2)
    if sat:
        run.do(do.TableCalledOff(run.begin(1), nobody_played=True))
    else:
        run.open(1)
        run.lapse()
    assert (run.cup.champion, run.cup.counts, run.cup.matches[-1].ending) == (2, False, Ending.BYE)
    assert run.cup.prizes == ({2: 80, 1: 7, 3: 7, 4: 6} if sat else {2: 90, 3: 10})


def test_nobody_wins_by_byes_alone():
    run = Running(3).start()
    run.do(do.TableCalledOff(run.begin(2), nobody_played=True))
    assert (run.cup.champion, run.cup.prizes) == (None, {2: 38, 3: 37})
    run = Running(3).start()
    run.open(2)
    assert run.lapse().refunded(Why.NOBODY_PLAYED)


def test_finalists_who_both_stay_away_share_the_prizes_that_nobody_took():
    run = Running(4, PODIUM).start().win(1, 2)
    run.open(1)
    assert (run.lapse().cup.champion, run.cup.prizes) == (None, {1: 40, 2: 40, 3: 10, 4: 10})


def test_a_match_keeps_its_score_and_its_later_games_start_by_themselves():
    run = Running(4, {"best-of": 3}).start().win(3)
    assert [match.number for match in run.cup.queue] == [1, 0]
    table = run.open(3)
    assert (run.cup.match_at(table).stage, due_at(run.cup)) == (Stage.PLAYING, None)
    run.do(do.TableCalledOff(table)).refuses("stale", do.GameOver(table, (2,)))
    run.do(do.GameOver(run.begin(3), (2, 3))).win(2)
    assert not run.last.decided
    (match,) = run.win(3).last.decided
    assert (match.winner, match.wins(3), match.wins(2)) == (3, 2, 1)


def test_a_match_that_can_never_be_played_ends_in_a_refund():
    run = Running(4).start()
    run.open(2)
    for _ in range(11):
        run.do(do.TableCalledOff(run.open(1)))
    assert run.refunded(Why.UNPLAYABLE)


@pytest.mark.parametrize("contested", [False, True])
def test_leaving_loses_the_match_and_any_prize(contested):
    run = Running(4, PODIUM).start().win(1, 2).do(do.Remove(4))
    table = run.begin(1)
    run.do(do.Leave(1, may_forfeit=True, contested=contested))
    assert run.last.released == (Release(table, forfeits=1),)
    assert (run.cup.prizes, run.cup.counts) == ({2: 90, 3: 10}, contested)


def test_a_final_that_was_a_walkover_pays_but_does_not_count():
    run = Running(3, {"prizes": "70/30"}).start().win(2)
    run.do(do.GameOver(run.begin(2), (2,), walkover=True))
    assert (run.cup.prizes, run.cup.counts) == ({2: 53, 1: 22}, False)


def test_whoever_would_meet_a_leaver_goes_through():
    run = Running(3).start().do(do.Remove(1)).win(3)
    assert [match.ending for match in run.last.decided] == [Ending.WON, Ending.LEFT]
    assert run.cup.prizes == {3: 75}


def test_an_erased_players_ante_goes_back_to_the_house():
    run = Running(5).start().do(do.Remove(1), do.Remove(1, erased=True), do.Remove(2))
    run.do(do.CallOff(Why.UNREACHABLE))
    assert [run.ledger[account] for account in (wallet(1), wallet(2), HOUSE)] == [-25, 0, 25]


def test_an_outage_is_given_back():
    run = Running(3, starts_at=DAY)
    run.refuses("stale", do.GiveTime(3_600), at=7_200)
    assert due_at(run.do(do.GiveTime(3_600), at=DAY + 60).cup) == DAY + 960
    Running(4).start().refuses("stale", do.GiveTime(3_600), at=14 * DAY)


def test_only_a_draw_that_is_still_to_come_takes_a_new_seal():
    assert Running(3).do(do.Reseal("new")).cup.commitment == "new"
    Running(3).start().refuses("stale", do.Reseal("new"))


def test_a_cup_keeps_the_limits_that_it_opened_with():
    run = Running(0)
    limits = replace(run.cup.terms.limits, most_entrants=1, starts_within=5)
    run.cup = open_cup(do.Open(1, HOST, replace(run.cup.terms, limits=limits), ""), now=2)
    assert due_at(run.cup) == 7
    run.do(do.Join(1, 0)).refuses("cup-full", do.Join(2, 0))


def carry_on(run, chance):
    """One thing that could happen next. An open cup must always have something to wait for."""
    cup = run.cup
    match = chance.choice([m for m in cup.matches if m.stage not in (Stage.AHEAD, Stage.DECIDED)])
    assert len(match.people) == 2
    assert cup.gone.isdisjoint(match.people)
    luck, player = chance.random(), chance.choice(match.people)
    if luck < 0.04:
        run.do(do.Remove(chance.choice(cup.players), erased=luck < 0.02))
    elif match.stage is Stage.QUEUED:
        run.open(player)
    elif luck < 0.14:
        run.do(do.TableCalledOff(match.table, match.stage is Stage.PLAYING and luck < 0.1))
    elif match.stage is Stage.PLAYING:
        run.do(do.GameOver(match.table, (player,)))
    elif luck < 0.3:
        run.lapse()
    else:
        run.do(do.Seated(match.table, (player,) if luck < 0.5 else match.people), at=run.now + 1)


@pytest.mark.parametrize("size", SIZES)
def test_whatever_happens_a_cup_ends_in_prizes_or_refunds_and_replays_from_its_stored_log(size):
    chance = random.Random(size)
    prizes = chance.choice(["winner", "70/30", "50/30/10/10"])
    run = Running(size, {"prizes": prizes, "best-of": chance.choice([1, 3, 5])}).start()
    while run.cup.is_running:
        with suppress(Refusal):
            carry_on(run, chance)
    cup = run.cup
    assert not run.tables
    assert set(cup.prizes) <= cup.sat - cup.gone
    assert (cup.phase is Phase.SETTLED) == bool(cup.sat - cup.gone)
    if cup.champion:
        assert cup.prizes[cup.champion] >= cup.pot // 2
    *_, last = replay([Entry(reread(action), at) for action, at in run.log], DICE)
    assert last.cup == reread(cup) == cup
