from dataclasses import replace
from random import Random

import numpy as np
import pytest

from rules.games.coach import Level, coach_of
from rules.games.game import Move, Setting
from rules.games.match import Absent, Match, Moved, advance
from rules.games.shut_the_box import GAME, forecast, last_round
from rules.games.shut_the_box.box import Box
from rules.games.shut_the_box.position import ROLL_ONE, Contest, ShutTheBox, Turn
from rules.games.shut_the_box.pot import plan_for
from rules.games.shut_the_box.race import Race
from rules.games.shut_the_box.solver import solved
from tests.rules.playing import seeded_dice
from tests.strength.shut_the_box import LADDER, duel_rules, win_rate
from tests.strength.shut_the_box_duel import BestResponse, lowest_average

coach = coach_of(GAME)
BOX = Box()
TABLES = [
    ({}, 1),
    ({"rounds": 3, "closing": "dice"}, 3),
    ({"scoring": "count", "ties": "playoff"}, 8),
    ({"scoring": "digits", "tiles": 12, "limit": 10**11}, 3),
    ({"limit": 25, "ties": "playoff", "one-die": "total-six"}, 4),
    ({"variant": "thai", "rounds": 2}, 2),
    ({"variant": "double-shutter", "rounds": 2}, 2),
    ({"variant": "fecha-a-caixa", "scoring": "count", "ties": "playoff"}, 4),
    ({"scoring": "count", "limit": 3}, 50),
]


def begin(players=2, **contest):
    return ShutTheBox.begin(BOX, Contest(**contest), players, 0)


def chasing(target, turn):
    """The second of two players, in the only round."""
    position = begin()
    return replace(position, waiting=(1,), scores=((target,), ()), turns=(position.turns[0], turn))


def share(position, seat):
    return -plan_for(Race.seen_by(position, seat)).before_roll(position.current(seat).open)


def played(options, players, seed, level=None, absences=0.0):
    """The steps of one game. With no `level`, each move is made at any level."""
    chance, dice = Random(seed), seeded_dice(seed)
    rules = GAME.rules(options, Setting(night=players > 8))
    match, steps = Match.begin(rules, players, frozenset(), "salt", dice), []
    while not match.over:
        seat = chance.choice(sorted(match.due))
        if chance.random() < absences:
            late, anyone = frozenset({seat}), chance.choice(sorted(match.position.playing))
            gone = Absent(forfeited=frozenset({anyone}))
            event = chance.choice([Absent(late), Absent(late), Absent(late, late), gone])
        else:
            skill = level or chance.choice(list(Level))
            event = Moved(seat, coach.choose(match.position, seat, skill, chance))
        steps.append(advance(match, event, dice))
        match = steps[-1].after
    return steps


def luck_of_the_dice(steps, seat):
    """Roll by roll, over the turns that were scored."""
    luck, scored = 0.0, len(steps[-1].after.position.scores[seat])
    for before, event, dice, _ in steps:
        position = before.position
        rolled = dice and event.seat == seat
        if rolled and len(position.scores[seat]) < scored:
            plan, tiles = solved(position.box).for_score, position.current(seat).open
            luck += plan.after_roll(tiles, dice) - plan.after(tiles, event.move)
    return luck


def test_known_shares_of_the_pot():
    assert share(begin(), 0) == pytest.approx(0.49675567, abs=5e-9)
    assert share(chasing(10, Turn(BOX.all_open)), 1) == pytest.approx(0.49562733, abs=5e-9)


def test_the_first_of_three_takes_the_share_that_was_promised():
    graph = solved(BOX).graph

    def taken(made):
        if len(made) == 3:
            best = np.array(made) == min(made)
            return best / best.sum()
        race = Race(BOX, tuple(sorted(made)), (0,) * (2 - len(made)), 0, None, blind=False)
        spread = graph.spread(plan_for(race).values)
        return sum(
            p * taken((*made, s)) for s, p in zip(graph.scores.tolist(), spread, strict=True) if p
        )

    assert taken(())[0] == pytest.approx(share(begin(3), 0), abs=1e-8)


def test_the_target_changes_the_best_move():
    turn = Turn((1, 2, 3, 4, 7), (1, 4))
    best = {coach.advise(chasing(target, turn), 1).choices[0].move for target in range(12)}
    assert len(best) > 1


def test_exact_advice_has_no_caveat_and_estimates_have_one():
    assert coach.advise(begin(4), 0).caveat == ""
    for position in (begin(8), begin(rounds=2), begin(rounds=50, limit=45), begin(together=True)):
        assert "estimate" in coach.advise(position, 0).caveat


def test_a_player_alone_is_advised_in_points():
    advice = coach.advise(replace(begin(1), turns=(Turn((1,)),)), 0)
    assert advice.unit == "points"
    assert [choice.move for choice in advice.choices] == [ROLL_ONE, Move("roll", (2,))]
    assert [choice.cost for choice in advice.choices] == pytest.approx([0, 1 / 6])


def test_with_the_pot_out_of_reach_the_expert_still_plays_for_a_low_score():
    position = chasing(-1, Turn(BOX.all_open, (3, 5)))
    assert coach.choose(position, 1, Level.EXPERT, Random(0)) == Move("shut", (8,))


def test_playing_at_once_ignores_the_rest_of_this_round():
    start = replace(begin(3, rounds=2, together=True), round=1, scores=((9,), (12,), (7,)))
    start = replace(start, turns=(Turn(BOX.all_open, (3, 5)), *start.turns[1:]))
    later = replace(
        start,
        waiting=(0, 2),
        scores=((9,), (12, 0), (7,)),
        turns=(start.turns[0], Turn((), (1,), "shut"), Turn((1, 2))),
    )
    assert coach.advise(later, 0) == coach.advise(start, 0)
    assert coach.advise(replace(start, scores=((9,), (30,), (7,))), 0) != coach.advise(start, 0)


@pytest.mark.parametrize(("made", "to_come"), [((10, 10), ()), ((14,), (3, -2))])
def test_the_forecast_is_near_the_exact_shares(made, to_come):
    race = Race(BOX, made, to_come, 0, None, blind=False)
    assert forecast.shares(race) == pytest.approx(last_round.shares(race), abs=0.03)


def test_the_forecast_knows_who_goes_out():
    rival_is_out = forecast.shares(Race(BOX, (20,), (), 30, 15, blind=False))
    assert rival_is_out[19:22].tolist() == [1, 0.5, 0]
    rival_is_in = forecast.shares(Race(BOX, (14,), (), 30, 15, blind=False))
    assert rival_is_in[14] == pytest.approx(0.5, abs=0.03)
    assert not rival_is_in[15:].any()


@pytest.mark.parametrize(("options", "players"), TABLES)
def test_advice_ranks_every_legal_move(options, players):
    for step in played(options, players, seed=1, absences=0.03)[::3]:
        position = step.before.position
        seat = min(position.due)
        moves, costs = zip(*coach.advise(position, seat).choices, strict=True)
        assert sorted(moves) == sorted(position.moves(seat))
        assert costs[0] == 0
        assert list(costs) == sorted(costs)


@pytest.mark.parametrize(("options", "players"), TABLES)
def test_par_luck_and_skill_make_the_score(options, players):
    for seed in range(1 if players > 8 else 5):
        steps = played(options, players, seed, absences=0.03 * seed)
        for seat in range(players):
            par, luck, skill, result, *_, mistakes, _ = coach.review(steps, seat)
            assert par + luck + skill == result == steps[-1].after.position.tally(seat).score
            assert luck == pytest.approx(luck_of_the_dice(steps, seat), abs=1e-9 * (par + result))
            costs = [mistake.cost for mistake in mistakes]
            assert costs == sorted(costs, reverse=True)
            assert sum(costs) <= skill + 1e-9 * par


def test_reviews_cover_timeouts_forfeits_and_play_offs():
    seen = set()
    for seed in range(40):
        steps = played({"scoring": "count", "ties": "playoff"}, 3, seed, absences=0.05)
        for seat in range(3):
            review = coach.review(steps, seat)
            assert review.par + review.luck + review.skill == review.result
            assert review.luck == pytest.approx(luck_of_the_dice(steps, seat), abs=1e-9)
            seen |= {note for note in ("play-off", "never finished") if note in review.caveat}
            seen |= {"timeout" for mistake in review.mistakes if mistake.played is None}
    assert seen == {"play-off", "never finished", "timeout"}


def test_playing_for_the_pot_costs_points_but_is_no_mistake():
    reviews = [
        coach.review(steps, seat)
        for steps in (played({}, 2, seed, Level.EXPERT) for seed in range(60))
        for seat in (0, 1)
    ]
    assert not any(review.mistakes for review in reviews)
    assert any(review.skill for review in reviews)
    assert all(("right for winning" in review.caveat) == (review.skill > 0) for review in reviews)


def test_a_mistake_names_its_step_and_the_better_move():
    steps = played({"rounds": 3}, 1, 0, Level.NOVICE)
    review = coach.review(steps, 0)
    worst = review.mistakes[0]
    assert steps[worst.step].event.move == worst.played
    assert coach.advise(steps[worst.step].before.position, 0).choices[0].move == worst.best
    assert sum(mistake.cost for mistake in review.mistakes) == pytest.approx(review.skill)


@pytest.mark.parametrize(("level", "below"), LADDER)
def test_each_level_beats_the_one_below(level, below):
    rate, error = win_rate(duel_rules({}), level, below, 500)
    assert rate - 3 * error > 0.5


def test_the_best_response_finds_an_edge_on_average_play_but_not_on_the_expert():
    rules = duel_rules({"rounds": 2})
    assert BestResponse(rules).chance() == pytest.approx(0.5, abs=1e-4)
    assert BestResponse(rules, lowest_average).chance() > 0.501
