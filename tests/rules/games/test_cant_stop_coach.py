from dataclasses import replace
from itertools import islice, product
from random import Random

import pytest

from rules.games.cant_stop.coach import advise, choose, review
from rules.games.cant_stop.mountain import Mountain
from rules.games.cant_stop.outlook import winning_chance
from rules.games.cant_stop.position import ROLL, STOP
from rules.games.cant_stop.rules import Rules
from rules.games.coach import Level
from rules.games.match import Absent, Match, Moved, advance
from rules.refusal import Refusal
from tests.rules.games.cant_stop_positions import CLASSIC, TEN, arranged, positions_of_a_game
from tests.rules.playing import seeded_dice

MOUNTAINS = [Mountain(*one) for one in product(("ten", "classic"), ("own", "all"), (3, 4, 5))]


def expert(position):
    return choose(position, position.seat, Level.EXPERT, Random(0))


@pytest.mark.parametrize("mountain", MOUNTAINS, ids=str)
def test_every_level_plays_legally_under_every_option(mountain):
    chance = Random(str(mountain))
    most = min(4, 10 // (mountain.to_win - 1)) if mountain.claims == "all" else 4

    def any_level(position):
        seat = position.seat
        moves = [choose(position, seat, level, chance) for level in Level]
        assert set(moves) <= set(position.moves(seat))
        return chance.choice(moves)

    for players in (1, most):
        game = list(islice(positions_of_a_game(mountain, players, chance, any_level), 5000))
        assert len(game) < 5000


def test_advice_ranks_every_move_and_begins_with_the_experts():
    for players, unit in ((1, "turns"), (3, "% of the pot")):
        for position in positions_of_a_game(TEN, players, Random(2), expert):
            advice = advise(position, position.seat)
            moves, costs = zip(*advice.choices, strict=True)
            assert sorted(moves) == sorted(position.moves(position.seat))
            assert (moves[0], costs[0], advice.unit) == (expert(position), 0, unit)
            assert list(costs) == sorted(costs)


@pytest.mark.parametrize("level", Level)
def test_every_level_keeps_a_win(level):
    for runners in ({7: 10}, {5: 1, 7: 10, 9: 1}):
        position = arranged(TEN, {2: 10, 12: 10, 7: 9}, {}, runners=runners)
        assert {choose(position, 0, level, Random(seed)) for seed in range(20)} == {STOP}


@pytest.mark.parametrize("mountain", [CLASSIC, TEN])
def test_the_expert_risks_more_when_behind_and_less_when_ahead(mountain):
    tops = mountain.tops
    own = {4: 4, 10: 4, 5: 2, 6: 2, 8: 2}
    nearly_home = {3: tops[3], 11: tops[11], 7: tops[7] - 2, 9: tops[9] - 2}

    def steps_before_stopping(rival):
        runners = {5: 3, 6: 3, 8: 3}
        while expert(position := arranged(mountain, own, rival, runners=runners)) == ROLL:
            column = min(runners, key=lambda one: runners[one] / tops[one])
            runners[column] += 1
        return position.at_risk(0)

    ahead, level, behind = map(steps_before_stopping, ({}, own | {7: 7}, nearly_home))
    assert ahead < level < behind


def test_a_column_is_worth_more_when_conquering_it_shuts_a_rival_out():
    def chance_after_conquering(column, claims):
        rival = {2: 3, 12: 3, 6: 10}
        position = arranged(Mountain("classic", claims), {}, rival, runners={column: 11})
        return winning_chance(position, 0)

    assert chance_after_conquering(6, "all") > 2 * chance_after_conquering(8, "all")
    assert chance_after_conquering(6, "own") == pytest.approx(chance_after_conquering(8, "own"))


def test_a_seat_that_has_forfeited_is_no_threat():
    duel = arranged(TEN, {6: 3}, {7: 4}, runners={5: 2, 6: 5, 8: 3})
    crowd = arranged(TEN, {6: 3}, {6: 10, 7: 10, 8: 9}, {7: 4}, runners=duel.runners)
    assert advise(crowd.leave(frozenset({1})), 0) == advise(duel, 0) != advise(crowd, 0)


def test_a_climber_with_one_poor_column_left_still_plays():
    own, rival = {4: 10, 5: 10, 6: 10, 7: 10}, {8: 10, 9: 10, 10: 10, 11: 10}
    position = arranged(Mountain("ten", "all", 5), own, rival, closed={3, *own, *rival})
    assert 0 < winning_chance(position, 0) < 100
    assert expert(replace(position, runners=((2, 1),))) == STOP


def test_chances_add_up_and_fall_with_distance_from_the_dice():
    chances = [winning_chance(arranged(CLASSIC, {}, {}, {}, {}), seat) for seat in range(4)]
    assert sum(chances) == pytest.approx(100)
    assert chances == sorted(set(chances), reverse=True)


def played(*levels, seed=0, most=None):
    dice, chance, steps = seeded_dice(seed), Random(seed), []
    match = Match.begin(Rules(CLASSIC), len(levels), frozenset(), "salt", dice)
    while not match.over and len(steps) != most:
        (seat,) = match.due
        move = choose(match.position, seat, levels[seat], chance)
        steps.append(advance(match, Moved(seat, move), dice))
        match = steps[-1].after
    return steps


def absent(steps, timed_out=(), forfeited=()):
    event = Absent(frozenset(timed_out), frozenset(forfeited))
    return [*steps, advance(steps[-1].after, event, seeded_dice(0))]


def reviewed(steps, seat):
    told = review(steps, seat)
    assert told.par + told.luck + told.skill == pytest.approx(told.result)
    return told


def test_a_review_blames_only_the_seat_that_erred():
    steps = played(Level.EXPERT, Level.NOVICE)
    sound, wild = reviewed(steps, 0), reviewed(steps, 1)
    assert (sound.skill, sound.mistakes, sound.low_is_good) == (0, (), False)
    assert sound.par + wild.par == pytest.approx(100)
    assert [sound.result, wild.result] == [100 * (n == 1) for n in steps[-1].after.places]
    costs = [mistake.cost for mistake in wild.mistakes]
    assert costs == sorted(costs, reverse=True)
    assert wild.skill <= -sum(costs) < 0
    for mistake in wild.mistakes:
        step = steps[mistake.step]
        assert step.event == Moved(1, mistake.played)
        assert mistake.best == expert(step.before.position) != mistake.played


def test_a_game_alone_is_reviewed_in_turns():
    steps = played(Level.NOVICE)
    told = reviewed(steps, 0)
    assert (told.unit, told.low_is_good) == ("turns", True)
    assert told.result == steps[-1].after.position.tally(0).turns
    assert told.par == pytest.approx(6.75, abs=0.15)
    assert told.skill > 0


@pytest.mark.parametrize("most", [1, 2, 3])
def test_a_timeout_costs_what_it_gave_up(most):
    steps = played(Level.EXPERT, Level.EXPERT, most=most)
    before = steps[-1].after.position
    told = reviewed(absent(steps, timed_out={before.seat}), before.seat)
    (mistake,) = told.mistakes
    assert mistake[:3] == (most, None, expert(before))
    # What the turn was worth, less what was left, as the rival's own turn then judges it.
    lost = winning_chance(before, before.seat) - told.result
    assert -told.skill == mistake.cost == pytest.approx(lost, abs=3)
    assert "ended early" in told.caveat


def test_a_forfeit_counts_against_skill_and_is_the_rivals_luck():
    steps = played(Level.EXPERT, Level.EXPERT, most=40)
    had = winning_chance(steps[-1].after.position, 1)
    gone, stayed = (reviewed(absent(steps, forfeited={1}), seat) for seat in (1, 0))
    assert (gone.result, gone.skill, stayed.result, stayed.skill) == (0, -had, 100, 0)
    assert "forfeit" in gone.caveat


def test_a_forfeit_from_a_game_that_goes_on_has_no_chance_left():
    steps = absent(played(*[Level.REGULAR] * 3, most=40), forfeited={2})
    results = [reviewed(steps, seat).result for seat in range(3)]
    assert (sum(results), results[2]) == (pytest.approx(100), 0)


def test_when_all_walk_out_together_their_standing_decides():
    steps = absent(played(Level.REGULAR, Level.REGULAR, most=80), forfeited={0, 1})
    assert sorted(reviewed(steps, seat).result for seat in range(2)) == [0, 100]


def test_a_game_alone_that_was_left_counts_the_turns_still_expected():
    steps = absent(played(Level.EXPERT, most=40), forfeited={0})
    assert reviewed(steps, 0).result >= steps[-1].after.position.tally(0).turns + 1


def test_a_game_with_no_moves_has_no_review():
    with pytest.raises(Refusal, match="nothing to review"):
        review([], 0)
