from itertools import pairwise
from random import Random
from statistics import mean

import pytest
from openskill.models import PlackettLuce

from rules.games.game import places
from rules.ranking.formula import Formula
from rules.ranking.ratings import (
    GAMES_NEEDED,
    MOST_FROM_ONE_RIVAL,
    RIVALS_REMEMBERED,
    START,
    Finish,
    Rating,
    rate,
)

CHAMPION, FARMER, FRIEND = 1, 100, 101


def play(ratings, *order, walked_out=()):
    finishes = [Finish(n, place, n in walked_out) for place, n in enumerate(order, 1)]
    ratings |= rate(finishes, ratings)
    return ratings


def league(seed):
    """Eight regulars, of whom the champion wins two games in three."""
    random, ratings = Random(seed), {}
    for _ in range(400):
        pair = random.sample(range(1, 9), 2)
        if CHAMPION in pair:
            pair.sort(reverse=random.random() > 2 / 3)
        play(ratings, *pair)
    return ratings


def test_the_whole_finishing_order_counts_as_openskill_says():
    model = PlackettLuce(mu=1500, sigma=100, beta=123, tau=2)
    expected = model.rate([[model.rating()] for _ in range(4)], ranks=[1, 2, 3, 4])
    ratings = play({}, 1, 2, 3, 4)
    assert [ratings[n].mu for n in (1, 2, 3, 4)] == [
        pytest.approx(team[0].mu, abs=1e-3) for team in expected
    ]
    assert ratings[1].mu > ratings[2].mu > ratings[3].mu > ratings[4].mu


def test_a_shared_place_is_rated_alike():
    ratings = rate([Finish(1, 1), Finish(2, 1), Finish(3, 3)], {})
    assert ratings[1].mu == ratings[2].mu > START > ratings[3].mu


def test_one_person_is_not_rated():
    assert rate([Finish(1, 1)], {}) == {}


@pytest.mark.parametrize("seed", range(5))
def test_beating_one_friend_a_hundred_times_does_not_reach_the_top(seed):
    ratings = league(seed)
    for _ in range(100):
        play(ratings, FARMER, FRIEND)
    assert ratings[FARMER].points == START + MOST_FROM_ONE_RIVAL
    assert ratings[FARMER].provisional
    assert max(ratings, key=lambda player: ratings[player].mu) == CHAMPION


@pytest.mark.parametrize("seed", range(5))
def test_the_limit_does_not_drain_the_ratings_of_regulars(seed):
    assert mean(rating.mu for rating in league(seed).values()) == pytest.approx(START, abs=10)


def test_throwing_games_to_win_them_back_gains_nothing():
    ratings = {}
    for order in [(FRIEND, FARMER)] * 30 + [(FARMER, FRIEND)] * 100:
        play(ratings, *order)
    assert ratings[FARMER].points <= START + MOST_FROM_ONE_RIVAL


def test_walking_out_gives_nothing_and_costs_as_much_as_losing():
    walkover, fought = play({}, FARMER, FRIEND, walked_out=[FRIEND]), play({}, FARMER, FRIEND)
    assert FARMER not in walkover
    assert walkover[FRIEND] == fought[FRIEND]
    assert walkover[FRIEND].mu < START


def test_those_who_stay_are_rated_against_each_other():
    ratings = play({}, 1, 2, 3, walked_out=[3])
    assert {n: ratings[n] for n in (1, 2)} == play({}, 1, 2)


def test_a_rating_is_provisional_until_enough_games_against_enough_rivals():
    ratings = {}
    for game in range(GAMES_NEEDED):
        assert ratings.get(1, Rating()).provisional
        play(ratings, 1, 2 + game % 3)
    assert not ratings[1].provisional


def test_a_crowd_of_rivals_does_not_make_the_friend_forgotten():
    ratings = {}
    for _ in range(10):
        play(ratings, FARMER, FRIEND)
    play(ratings, FARMER, *range(1, 50))
    assert len(ratings[FARMER].takings) == RIVALS_REMEMBERED
    before = ratings[FARMER].mu
    assert play(ratings, FARMER, FRIEND)[FARMER].mu == before


def random_finishes(random, size):
    """With ties of every size, and people who walk out from any place."""
    order = places([(random.randrange(random.randint(1, size * 2)),) for _ in range(size)])
    leaving = random.choice([1, 0.9, 0.5]) * size
    return [
        Finish(n, place, place > 1 and random.random() < (0.8 if place > leaving else 0.05))
        for n, place in enumerate(order)
    ]


@pytest.mark.parametrize("size", range(2, 51))
def test_among_equals_a_tie_gets_the_same_and_a_better_place_gets_more(size):
    random = Random(size)
    for _ in range(6):
        finishes = sorted(random_finishes(random, size), key=lambda finish: finish.place)
        old = Rating(random.randint(1200, 1800), random.uniform(15, 100))
        after = rate(finishes, dict.fromkeys(range(size), old))
        for better, worse in pairwise(finishes):
            lead = after.get(better.player, old).mu - after.get(worse.player, old).mu
            assert lead == 0 if better.place == worse.place else lead > 0, finishes


@pytest.mark.parametrize("size", range(2, 51))
def test_a_sole_winner_never_loses_the_last_never_gains_and_no_rival_gives_over_40(size):
    random = Random(size)
    ratings = {n: Rating(random.randint(500, 2500), random.uniform(5, 100)) for n in range(size)}
    for _ in range(6):
        finishes = random_finishes(random, size)
        after = ratings | rate(finishes, ratings)
        for edge, sign in (min, 1), (max, -1):
            place = edge(finish.place for finish in finishes)
            first, *tied = [finish.player for finish in finishes if finish.place == place]
            assert tied or sign * (after[first].mu - ratings[first].mu) >= 0
        ratings = after
        assert all(abs(t) <= 40 for rating in after.values() for t in rating.takings.values())


def test_two_who_share_a_win_get_more_than_the_third_which_1_0_did_not_give():
    finishes = [Finish(n, place) for n, place in enumerate([1, 1, 3, 4, 5, 6])]
    assert [r.points for r in rate(finishes, {}, Formula()).values()][:3] == [1509, 1509, 1515]
    assert [r.points for r in rate(finishes, {}).values()][:3] == [1519, 1519, 1510]
