"""Fits the expert's `fitted.py` from nothing: `python -m tests.strength.fit_cant_stop`.

Paces are fitted to the solver's own games alone, round after round, until they agree with what a
solved turn says of them. Races are then fitted to who won games among experts.
"""

from dataclasses import replace
from pathlib import Path
from random import Random
from textwrap import wrap

import numpy as np

from rules.games.cant_stop.mountain import COLUMNS, Mountain, chance_of_any
from rules.games.cant_stop.position import CantStop
from rules.games.cant_stop.turn import Turn
from rules.games.cant_stop.worth import Climber, Pace, Race, Worth, choices, turns_to_go

TARGET = Path(__file__).parents[2] / "rules" / "games" / "cant_stop" / "fitted.py"
BOARDS = ("classic", "ten")
PACE_ROUNDS = {3: (30, 40, 60, 100, 150, 200), 4: (20, 30, 50, 100), 5: (20, 30, 40, 100)}
"""Games in each round, by the columns that it takes to win."""
RACE_ROUNDS = {2: (100, 1200), 3: (300,), 4: (200,)}
"""Games in each round, by players."""
FIRST_RACE = Race(2, 0.5, 2, 0.2, 0.4)
FADE = 0.7
"""How much of the next turn's error is passed back to this turn's target."""


def least_squares(errors, guess, steps=25):
    """Levenberg and Marquardt's method."""
    damping, now = 1e-2, errors(guess)
    for _ in range(steps):
        slopes = np.array([(errors(guess + nudge) - now) for nudge in np.eye(len(guess)) / 500])
        slopes *= 500
        while damping < 1e6:
            curvature = slopes @ slopes.T + damping * np.eye(len(guess))
            trial = guess - np.linalg.solve(curvature, slopes @ now)
            then = errors(trial)
            if then @ then < now @ now:
                guess, now, damping = trial, then, damping / 5
                break
            damping *= 5
    return guess


def play_turn(position, turn, chance):
    seat, number = position.seat, position.turn

    def throw(_seat, dice):
        return tuple(chance.randint(1, 6) for _ in range(dice))

    while position.due and position.turn == number:
        moves = position.moves(seat)
        move = next(iter(turn.gains(position, seat))) if moves[1:] else moves[0]
        position = position.play(seat, move, throw)
    return position


def climber_at(position, seat):
    return Climber.at(position.mountain, position.markers[seat], position.closed)


def first_guess(board):
    """Base, softness and then the costs, which start in proportion to the rolls needed."""
    tops = Mountain(board).tops
    costs = [
        0.7 + 0.22 * room / float(chance_of_any(frozenset({column})))
        for column in range(2, 8)
        for room in range(1, tops[column] + 1)
    ]
    return np.array([1, 0.55, *costs])


def unpack(board, numbers):
    ends = np.cumsum(Mountain(board).tops[2:7])
    return float(numbers[0]), float(numbers[1]), np.split(numbers[2:], ends)


def solo_start(mountain, chance):
    """Half are scattered, to teach the fit about places where good play seldom goes."""
    position = CantStop.begin(mountain, 1, 0)
    if chance.random() < 0.5:
        return position
    markers = [0] * COLUMNS.stop
    for column in chance.sample(COLUMNS, chance.randint(1, 6)):
        markers[column] = chance.randrange(mountain.tops[column])
    return replace(position, markers=(tuple(markers),))


def solo_lessons(mountain, paces, chance):
    """Each climber that began a turn in one game, with a better estimate of its turns to go."""
    position, seen = solo_start(mountain, chance), []
    while position.due:
        turn = Turn(Worth(climber_at(position, 0), paces))
        _, gain = turn.stop_and_roll(position)
        seen.append((turn.worth.climber, -turn.worth.bust, 1 - gain))
        position = play_turn(position, turn, chance)
    error = 0
    for climber, estimate, correction in reversed(seen):
        error = correction + FADE * error
        yield climber, estimate + error


def fit_pace(board, need, numbers, lessons):
    rooms = np.array([climber.room for climber, _ in lessons if climber.need == need]).T
    targets = np.array([turns for climber, turns in lessons if climber.need == need])
    columns, prior = np.arange(COLUMNS.stop)[:, None], first_guess(board)

    def errors(trial):
        base, softness, costs = unpack(board, trial)
        pace = Pace.of(need, base, softness, costs)
        turns = pace.turns(choices(pace.weights.astype(float)[columns, rooms], need)[-1])
        # Where lessons are few, keep each column's costs smooth, rising and near the first guess.
        bends = [0.4 * np.diff(row, 2) for row in costs]
        dips = [10 * np.minimum(np.diff(row) - 0.03, 0) for row in costs]
        return np.concatenate([turns - targets, *bends, *dips, 0.03 * (trial - prior)])

    return least_squares(errors, numbers)


def paces_of(mountain, numbers):
    return {need: Pace.of(need, *unpack(mountain.board, one)) for need, one in numbers.items()}


def fit_paces(mountain):
    board, chance, earlier = mountain.board, Random(str(mountain)), []
    numbers = dict.fromkeys(range(1, mountain.to_win + 1), first_guess(board))
    for games in PACE_ROUNDS[mountain.to_win]:
        paces = paces_of(mountain, numbers)
        lessons = [one for _ in range(games) for one in solo_lessons(mountain, paces, chance)]
        numbers = {n: fit_pace(board, n, one, earlier + lessons) for n, one in numbers.items()}
        earlier = lessons if games >= 100 else []  # the first rounds' lessons soon go stale
        start = climber_at(CantStop.begin(mountain, 1, 0), 0)
        print(f"{mountain}: {turns_to_go(start, paces_of(mountain, numbers)):.3f}", flush=True)
    return numbers


def race_lessons(mountain, players, paces, race, chance):
    """After each turn of one game: the turns to go, the climber's first, and whether it won."""
    position, seen = CantStop.begin(mountain, players, 0), []
    while position.due:
        seat = position.seat
        order = [(seat + n) % players for n in range(players)]
        climber, *rivals = (climber_at(position, one) for one in order)
        worth = Worth(climber, paces, rivals, race, closes_for_all=mountain.claims == "all")
        position = play_turn(position, Turn(worth), chance)
        if position.due:
            seen.append((seat, [turns_to_go(climber_at(position, one), paces) for one in order]))
    return [(*turns, one == seat) for one, turns in seen]


def fit_race(players, paces, rounds):
    chance, race = Random(players), FIRST_RACE
    mountains = (Mountain("classic", "all"), Mountain("ten", "own"))
    for games in rounds:
        lessons = []
        for game in range(games):
            mountain = mountains[game % 2]
            lessons += race_lessons(
                mountain, players, paces[Mountain(mountain.board)], race, chance
            )
        race = likeliest_race(np.array(lessons).T)
        print(f"{players} players: {np.round(race, 3)}", flush=True)
    return race


def likeliest_race(lessons):
    own, *rivals, won = lessons
    prior = np.log(FIRST_RACE)  # logarithms keep every number positive

    def errors(trial):
        race = Race(*np.exp(trial))
        chance = race.chance(own, sum(map(race.threat, rivals)))
        surprise = -2 * np.log(np.where(won, chance, 1 - chance) + 1e-12)
        return np.concatenate([np.sqrt(abs(surprise)), trial - prior])

    return Race(*np.exp(least_squares(errors, prior, steps=100)).tolist())


def write(numbers, races):
    def row(values):
        return "(" + ", ".join(f"{value:.3f}" for value in values) + "),"

    lines = [
        '"""Written by `python -m tests.strength.fit_cant_stop`. `worth` says what they mean."""',
        "",
        "Costs = tuple[tuple[float, ...], ...]",
        "",
        "PACES: dict[tuple[str, int], dict[int, tuple[float, float, Costs]]] = {",
    ]
    for mountain, by_need in numbers.items():
        lines.append(f'    ("{mountain.board}", {mountain.to_win}): {{')
        for need, one in by_need.items():
            base, softness, costs = unpack(mountain.board, one)
            lines.append(f"        {need}: ({base:.4f}, {softness:.4f}, (")
            for column in costs:
                lines += wrap(row(column), 100, initial_indent=" " * 12, subsequent_indent=" " * 13)
            lines.append("        )),")
        lines.append("    },")
    lines += [
        "}  # fmt: skip",
        "",
        "RACES: dict[int, tuple[float, float, float, float, float]] = {",
    ]
    lines += [f"    {players}: {row(race)}" for players, race in races.items()]
    TARGET.write_text("\n".join([*lines, "}", ""]))


def main():
    mountains = [Mountain(board, to_win=to_win) for to_win in PACE_ROUNDS for board in BOARDS]
    numbers = {mountain: fit_paces(mountain) for mountain in mountains}
    paces = {mountain: paces_of(mountain, numbers[mountain]) for mountain in mountains}
    write(numbers, {n: fit_race(n, paces, rounds) for n, rounds in RACE_ROUNDS.items()})


if __name__ == "__main__":
    main()
