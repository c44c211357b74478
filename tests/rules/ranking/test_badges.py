from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from rules.games.cant_stop.position import STOP
from rules.games.coach import Level
from rules.games.game import Setting
from rules.games.match import Match, Moved, advance
from rules.ranking import badges
from rules.ranking.badges import BADGES, Badge, Deed, earned_by
from rules.table import Seat, Table, Terms
from tests.rules.games.cant_stop_positions import CLASSIC, arranged

NOVICE = SimpleNamespace(best_streak=2)
EDGES = {
    Badge.FIRST_WIN: (Deed(people=2), {"won": True}),
    Badge.CROWD: (Deed(won=True, people=3), {"people": 4}),
    Badge.COMEBACK: (Deed(won=True), {"came_back": True}),
    Badge.EXPERT: (Deed(), {"beat_expert": True}),
    Badge.SHUT_BOX: (Deed(), {"boxes_shut": 1}),
    Badge.TWO_BOXES: (Deed(boxes_shut=1), {"boxes_shut": 2}),
    Badge.THREE_COLUMNS: (Deed(columns_in_a_turn=2), {"columns_in_a_turn": 3}),
    Badge.NO_BUST: (Deed(won=True, turns_without_a_bust=4), {"turns_without_a_bust": 5}),
    Badge.PERFECT_DAILY: (Deed(), {"perfect_daily": True}),
    Badge.DAILY_EXPERT: (Deed(), {"beat_expert_at_daily": True}),
    Badge.DAILY_WEEK: (Deed(daily_streak=6), {"daily_streak": 7}),
    Badge.SIDE_BET: (Deed(bet_returned=2.99), {"bet_returned": 3}),
    Badge.LONG_ODDS: (Deed(pool_returned=4.99), {"pool_returned": 5}),
    Badge.CUP: (Deed(), {"won_cup": True}),
}


def finished(*scores, expert=False, **changes):
    terms = Terms("shut-the-box", {"rounds": len(scores[0])})
    begun = terms.game.rules(terms.chosen, Setting()).begin(len(scores), 0)
    match = Match(replace(begun, scores=scores, waiting=()), "", (0,) * len(scores), **changes)
    seats = (Seat(1), Seat(-1, level=Level.EXPERT if expert else Level.REGULAR))
    return Table(1, terms, "", 0, seats=seats, match=match)


@pytest.mark.parametrize("badge", EDGES)
def test_each_badge_begins_where_it_says(badge):
    nearly, step = EDGES[badge]
    gained = {*earned_by(replace(nearly, **step), NOVICE)} - {*earned_by(nearly, NOVICE)}
    assert gained == {badge}


def test_the_page_gives_every_badge_and_its_condition():
    page = (Path(__file__).parents[3] / "docs/players/leaderboards.md").read_text("utf-8")
    assert set(BADGES) == set(Badge) == {*EDGES, Badge.THREE_WINS}
    for emoji, name, needs, _ in BADGES.values():
        assert f"| {emoji} {name} | {needs} |" in page


def test_a_comeback_is_from_behind_everybody_and_not_by_a_forfeit():
    assert badges.came_back(finished((20, 0), (10, 30)), 0)
    assert not badges.came_back(finished((10, 0), (10, 30)), 0)
    assert not badges.came_back(finished((20, 0), (10, 30), (25, 9)), 0)
    assert not badges.came_back(finished((0,), (10,)), 0)
    assert not badges.came_back(finished((20, 0), (10, 30), forfeits=(frozenset({1}),)), 0)


def test_only_an_outright_win_beats_the_expert():
    assert badges.beat_expert(finished((3,), (4,), expert=True), 0)
    assert not badges.beat_expert(finished((4,), (4,), expert=True), 0)
    assert not badges.beat_expert(finished((3,), (4,)), 0)


@pytest.mark.parametrize(("held", "taken"), [({}, 3), ({2: 3}, 2)])
def test_columns_that_were_held_before_the_turn_do_not_count(held, taken):
    runners = {column: CLASSIC.tops[column] for column in (2, 3, 12) if column not in held}
    match = Match(arranged(CLASSIC, held, {}, runners=runners), "", (0, 0))
    steps = [advance(match, Moved(0, STOP), None)]
    assert [badges.most_columns_in_a_turn(steps, seat) for seat in (0, 1)] == [taken, 0]
    table = SimpleNamespace(game_on=steps[-1].after)
    assert [badges.columns_taken(table, seat) for seat in (0, 1)] == [(taken, 3 - taken), (0, 0)]
