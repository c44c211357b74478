from itertools import product
from random import Random

import pytest

from rules.games.coach import Level, coach_of
from rules.games.high_rollers import GAME
from rules.games.high_rollers.position import PASS, ROLL
from rules.games.high_rollers.solver import match_chance
from rules.refusal import Refusal
from tests.rules.playing import Sitting, seeded_dice
from tests.strength.high_rollers import share_won

coach = coach_of(GAME)


def duel(**position):
    return Sitting("high-rollers", {"ante": 10}).start().arrange(**position)


def endings(sitting):
    return [(game.winner, game.how) for game in sitting.position.games]


def test_a_match_needs_exactly_two_seats():
    with pytest.raises(Refusal, match="is a duel"):
        Sitting("high-rollers", people=1).start()
    with pytest.raises(Refusal, match="2 seats"):
        Sitting("high-rollers", people=3)


def test_control_alternates_whoever_rolls():
    sitting = duel().roll(3, 5).press("shut 8")
    assert (sitting.due, sitting.offered()) == ([1], ["roll 2", "pass"])
    assert (sitting.press("pass").due, sitting.offered()) == ([0], ["roll 2"])
    sitting.roll(4, 5).press("shut 9")
    assert (sitting.due, sitting.offered()) == ([0], ["roll 2", "pass"])
    assert sitting.position.open == (1, 2, 3, 4, 5, 6, 7)


def test_whoever_shuts_the_last_tile_wins():
    assert endings(duel(open=(9,)).press("pass").roll(4, 5).press("shut 9")) == [(1, "shut")]


def test_whoever_cannot_use_a_roll_loses_even_if_the_rival_is_insured():
    assert endings(duel(open=(9,), markers=(0, 1)).roll(1, 2)) == [(1, "stuck")]


@pytest.mark.parametrize("passes", [False, True])
def test_with_only_the_one_left_the_next_in_control_wins(passes):
    sitting = duel(open=(1, 9)).press("pass") if passes else duel(open=(1, 9))
    assert endings(sitting.roll(4, 5).press("shut 9")) == [(1, "only-the-one")]


def test_a_double_earns_a_marker_which_buys_another_roll():
    assert duel().press("pass").roll(2, 2).position.markers == (0, 1)
    sitting = duel(open=(9,), markers=(1, 0)).roll(1, 2)
    assert (sitting.position.markers, sitting.offered()) == ((0, 0), ["roll 2"])
    assert endings(sitting.roll(3, 3)) == []
    assert endings(sitting.roll(1, 2)) == [(1, "stuck")]


def test_each_game_starts_afresh_and_two_win_the_match():
    sitting = duel(open=(9,), markers=(2, 1)).roll(4, 5).press("shut 9")
    assert (sitting.position.markers, len(sitting.position.open), sitting.due) == ((0, 0), 9, [1])
    sitting.arrange(open=(9,)).roll(4, 5).press("shut 9")
    assert sitting.arrange(open=(9,)).roll(1, 2).gains == {1: -10, 2: 10}
    assert sitting.position.tally(1) == (2, 3, 1, 0)


def test_a_timeout_loses_that_game():
    sitting = duel().press("pass").time_out()
    assert (endings(sitting), sitting.table.is_running) == ([(0, "timeout")], True)


def test_leaving_while_ahead_loses_the_match():
    assert duel(open=(9,)).roll(4, 5).press("shut 9").forfeit(0).table.winners == (2,)


def played(seed):
    return Sitting("high-rollers", dice=seeded_dice(seed)).start().play_out(seed)


def looking_one_move_ahead(position, move):
    rolls = list(product(range(1, 7), repeat=2)) if move.throws else [()]
    afters = (position.play(position.seat, move, lambda *_, roll=roll: roll) for roll in rolls)
    return sum(match_chance(after, position.seat) for after in afters) / len(rolls)


@pytest.mark.parametrize("seed", range(10))
def test_the_solver_agrees_with_the_rules_at_every_position(seed):
    for position in (step.before.position for step in played(seed).steps):
        seat = position.seat
        chances = {move: looking_one_move_ahead(position, move) for move in position.moves(seat)}
        best = max(chances.values())
        assert match_chance(position, seat) == pytest.approx(best)
        assert match_chance(position, 1 - seat) == pytest.approx(1 - best)
        costs = {move: 100 * (best - chance) for move, chance in chances.items()}
        assert dict(coach.advise(position, seat).choices) == pytest.approx(costs, abs=1e-6)


@pytest.mark.parametrize(
    ("markers", "best"), [((0, 0), PASS), ((3, 0), PASS), ((4, 4), ROLL)], ids=str
)
def test_the_expert_counts_the_markers(markers, best):
    position = duel(open=(7,), markers=markers).position
    assert coach.choose(position, 0, Level.EXPERT, Random(0)) == best


@pytest.mark.parametrize("levels", [(Level.REGULAR, Level.NOVICE), (Level.EXPERT, Level.REGULAR)])
def test_each_level_beats_the_one_below(levels):
    assert share_won(levels, 500) > 0.55


@pytest.mark.parametrize(("seed", "seat"), list(product(range(3), range(2))))
def test_a_review_adds_up(seed, seat):
    sitting = played(seed)
    review = coach.review(sitting.steps, seat)
    assert review.result == 100 * (sitting.table.result.places[seat] == 1)
    assert review.par + review.luck + review.skill == pytest.approx(review.result)
    assert review.skill == pytest.approx(-sum(mistake.cost for mistake in review.mistakes))
    for mistake in review.mistakes:
        assert sitting.steps[mistake.step].event.move == mistake.played != mistake.best


def test_a_review_blames_a_timeout_on_the_absent_player_alone():
    steps = duel().press("pass").time_out().forfeit(0).steps
    assert [mistake.played for mistake in coach.review(steps, 1).mistakes] == [None]
    assert None not in [mistake.played for mistake in coach.review(steps, 0).mistakes]
