from random import Random

import pytest

from rules import daily
from rules.daily import SEAT, Grade, Run
from rules.dice import DerivedDice
from rules.games.coach import coach_of
from rules.record import Mismatch, check, dumps, loads, record_of
from rules.record.seal import seal

SECRETS = [bytes([n]) * 32 for n in range(25)]


def played(dice, choose, run=None):
    run = run or Run.begin("5a17")
    while not run.match.over:
        run = run.after([str(choose(run.match.position))], dice)
    return run


def at_random(seed):
    chance = Random(seed)
    return lambda position: chance.choice(position.moves(SEAT))


def ranked(index):
    return lambda position: coach_of(daily.TERMS.game).advise(position, SEAT).choices[index].move


def test_roll_n_of_turn_t_is_fixed_whatever_was_shut_and_one_die_is_its_first():
    after_one_die = 0
    for secret in SECRETS:
        dice = DerivedDice(secret)
        for seed in range(8):
            rolls = [[] for _ in range(3)]
            for step in played(dice, at_random(seed)).steps:
                rolls[step.before.position.turn] += [step.dice] if step.dice else []
            for t, turn in enumerate(rolls):
                after_one_die += any(len(roll) == 1 for roll in turn[:-1])
                for n, roll in enumerate(turn):
                    both = tuple(dice.die("5a17", 0, 100 * t + 2 * n + k) for k in (0, 1))
                    assert roll == both[: len(roll)]
    assert after_one_die


def test_unplayed_turns_score_45_and_a_begun_one_scores_as_it_stands():
    dice = DerivedDice(SECRETS[0])
    assert Run.begin("5a17").lapsed(dice).total == 135
    run = Run.begin("5a17").after(["roll 2"], dice)
    run = run.after([str(run.match.position.moves(SEAT)[0])], dice)
    assert run.lapsed(dice).total == 135 - sum(run.steps[0].dice)


def test_best_play_is_graded_best_and_scores_what_the_expert_does():
    dice = DerivedDice(SECRETS[1])
    best, worst = played(dice, ranked(0)), played(dice, ranked(-1))
    good, bad = daily.judge(best.steps, dice), daily.judge(worst.steps, dice)
    assert good.expert == bad.expert == best.total != worst.total
    assert good.best == good.choices > 0
    assert good.choices == sum(len(s.before.position.moves(SEAT)) > 1 for s in best.steps)
    assert bad.best == 0 and Grade.POOR in bad.grades[0]


def test_a_record_proves_an_attempt_even_across_a_new_secret():
    dice = DerivedDice(SECRETS[2], (SECRETS[3],))
    begun = Run.begin("5a17").after(["roll 2", daily.seal_entry(SECRETS[3])], dice)
    run = played(dice, at_random(0), begun)
    table = run.as_table(dice.commitment)
    record = record_of(table, run.steps, dice.secret, dice.later, daily=True)
    assert check(loads(dumps(record).encode())) == run.match

    del record["daily"]
    with pytest.raises(Mismatch, match="changed after sealing"):
        check(record)
    seal(record)
    with pytest.raises(Mismatch, match="but the secret gives"):
        check(record)
