"""`opening`, `sevens` and `shut-wins`."""

from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from rules import odds
from rules.games.game import Setting
from rules.games.shut_the_box import coach, forecast, last_round
from rules.games.shut_the_box.box import without
from rules.games.shut_the_box.position import Turn
from rules.games.shut_the_box.race import Race
from rules.games.shut_the_box.rules import Rules
from rules.games.shut_the_box.solver import solved
from rules.refusal import Refusal
from tests.rules.playing import Sitting, seeded_dice
from tests.strength.shut_the_box_duel import BestResponse

SHUT_WINS = {"shut-wins": True}


def rules_of(options):
    return Rules.from_options(options, Setting())


def end_turn(sitting, score, seat=None):
    """On a score of 0, or of one tile above 2."""
    seat = sitting.due[0] if seat is None else seat
    turns = list(sitting.position.turns)
    turns[seat] = Turn((score or 2,))
    sitting.arrange(turns=tuple(turns)).roll(1, 1, seat=seat)
    return sitting if score else sitting.press("shut 2", seat=seat)


def play_round(sitting, *scores):
    for seat, score in zip(sitting.due, scores, strict=True):
        end_turn(sitting, score, seat)
    return sitting


@pytest.mark.parametrize(
    ("rules", "chance", "score"),
    [
        ({"opening": "2-to-go"}, 0.04739861, 18.649708),
        ({"opening": "3-down"}, 0.01510081, 23.194187),
        ({"sevens": "unlucky"}, 0.03244590, 25.025664),
    ],
)
def test_the_odds_of_the_usual_box(rules, chance, score):
    answer = odds.answer({"game": "shut-the-box", "rules": rules})
    assert answer["shut_chance"] == pytest.approx(chance, abs=5e-9)
    assert answer["expected_score"] == pytest.approx(score, abs=5e-7)


@pytest.mark.parametrize(
    "options",
    [
        {"opening": "3-to-go", "sevens": "unlucky", "scoring": "count"},
        {"opening": "2-to-go", "closing": "dice"},
        {"opening": "3-to-go", "variant": "thai"},
        {"opening": "3-down", "sevens": "unlucky", "tiles": 10},
    ],
)
def test_the_solver_agrees_with_plain_recursion_over_the_rules(options):
    box = rules_of(options).box

    @cache
    def expected(tiles):
        def after(roll):
            left = [expected(without(tiles, closing)) for closing in box.closings(tiles, roll)]
            return min(left, default=box.score(tiles))

        counts = (1, 2) if tiles and box.allows_one_die(tiles) else (2,)
        return min(sum(map(after, product(range(1, 7), repeat=n))) / 6**n for n in counts)

    solution = solved(box)
    assert solution.expected_score(box.at_start) == pytest.approx(expected(box.at_start))
    spread = solution.graph.spread(solution.for_score.values)
    assert spread @ solution.graph.scores == pytest.approx(expected(box.at_start))


def test_the_first_closing_must_include_the_tile_to_go():
    sitting = Sitting(options={"opening": "3-to-go"}).start().roll(3, 5)
    assert sitting.offered() == ["shut 5 3", "shut 4 3 1"]
    assert sitting.press("shut 5 3").roll(1, 1).offered() == ["shut 2"]
    stuck = Sitting(options={"opening": "2-to-go"}).start().roll(2, 2)
    assert stuck.position.scores == ((45,), ())


def test_every_turn_starts_three_down():
    sitting = Sitting(options={"opening": "3-down"}).start().roll(1, 2)
    assert sitting.position.scores == ((39,), ())
    assert sitting.roll(4, 5).offered() == ["shut 9", "shut 5 4"]


def test_an_unlucky_seven_ends_the_turn():
    assert Sitting(options={"sevens": "unlucky"}).start().roll(3, 4).position.scores[0] == (45,)


@pytest.mark.parametrize("other", [{"closing": "dice"}, {"variant": "thai"}])
def test_a_box_that_could_never_be_shut_is_refused(other):
    with pytest.raises(Refusal, match=f"{next(iter(other))}.*nobody could shut"):
        Sitting(options={"sevens": "unlucky"} | other)


def test_a_shut_box_wins_at_once_and_the_unfinished_round_places_nobody():
    sitting = Sitting(options=SHUT_WINS | {"rounds": 5}, people=3).start()
    for score in 9, 5, 4, 3, 9, 9, 3, 0:  # by seats 0 1 2, 1 2 0, 2 0
        end_turn(sitting, score)
    assert sitting.position.scores == ((9, 9, 0), (5, 3), (4, 9, 3))
    assert sitting.table.result.places == (1, 2, 3)


def test_all_who_shut_it_in_one_round_of_a_night_tie():
    sitting = play_round(Sitting(options=SHUT_WINS, people=3, night=True).start(), 9, 3, 4)
    assert end_turn(sitting, 0, 0).due == [1, 2]
    assert play_round(sitting, 3, 0).table.result.places == (1, 3, 1)


def test_their_play_off_starts_level():
    sitting = Sitting(options=SHUT_WINS | {"ties": "playoff"}, people=3, night=True).start()
    play_round(play_round(sitting, 9, 3, 4), 0, 3, 0)
    assert Race.seen_by(sitting.position, 0).to_come == (0,)
    assert play_round(sitting, 5, 6).table.result.places == (1, 3, 2)


def test_the_expert_goes_for_the_shut_box_when_it_is_far_behind():
    def share(options):
        position = replace(rules_of(options).begin(2, 0), round=1, scores=((90,), (3,)))
        return coach.advise(position, 0).outlook

    assert "under 0.1%" in share({"rounds": 2})
    assert "9.8%" in share({"rounds": 2} | SHUT_WINS)


@pytest.mark.parametrize("blind", [False, True])
def test_the_forecast_counts_a_rivals_shut_box(blind):
    box = rules_of({}).box
    shuts = solved(box).rival_spread[0]
    far_ahead = Race(box, (), (500,), 0, None, blind, shut_wins=True)
    shares = forecast.shares(far_ahead)
    assert shares[0] == pytest.approx(1 - blind * shuts / 2, abs=1e-3)
    assert np.allclose(shares[1:], 1 - shuts, atol=1e-3)
    best = solved(box).shut_chance(box.all_open)
    assert np.allclose(last_round.shares(far_ahead)[1:], 1 - best)


@pytest.mark.parametrize("options", [SHUT_WINS, SHUT_WINS | {"rounds": 2, "scoring": "count"}])
def test_the_best_response_gains_next_to_nothing_from_the_house(options):
    assert BestResponse(Rules.from_options(options, Setting(one_winner=True))).chance() < 0.501


def test_a_review_takes_par_from_the_start_of_the_turn():
    sitting = Sitting(options={"opening": "3-down"}, people=1, dice=seeded_dice(1)).start()
    review = coach.review(sitting.play_out().steps, 0)
    assert review.par == pytest.approx(23.194187) and not review.caveat


def test_a_seat_that_never_played_can_be_reviewed():
    sitting = end_turn(Sitting(options=SHUT_WINS).start(), 0)
    assert coach.review(sitting.steps, 1).result == 0


@pytest.mark.parametrize("variant", ["plain", "double-shutter", "fecha-a-caixa"])
def test_computers_play_legally(variant):
    options = {"variant": variant, "opening": "2-to-go", "sevens": "unlucky", "limit": 90}
    position, chance = rules_of(options | SHUT_WINS).begin(3, 0), Random(1)
    while position.due:
        seat = min(position.due)
        move = coach.choose(position, seat, list(coach.Level)[seat], chance)
        assert move in position.moves(seat)
        position = position.play(seat, move, lambda _, n: tuple(chance.choices(range(1, 7), k=n)))


def test_each_rule_has_its_own_board_and_the_old_boards_keep_their_names():
    assert rules_of({}).scale == "9 tiles, any, high-shut, sum"
    assert rules_of({"variant": "double-shutter"}).scale == "double-shutter"
    every = product(("plain", "double-shutter"), ("any", "2-to-go", "3-to-go", "3-down"))
    scales = [
        rules_of(
            {"variant": variant, "opening": opening, "sevens": sevens, "shut-wins": wins}
        ).scale
        for (variant, opening), sevens, wins in product(every, ("plain", "unlucky"), (False, True))
    ]
    assert len(set(scales)) == len(scales)
