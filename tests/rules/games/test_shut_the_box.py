from itertools import combinations, permutations, product

import pytest

from rules.games.game import Setting
from rules.games.shut_the_box import GAME
from rules.refusal import Refusal
from rules.table import Phase
from tests.rules.playing import Sitting


def box_of(options):
    return GAME.rules(options, Setting()).box


def every_position(box):
    tiles = box.all_open
    return [kept for size in range(1, len(tiles) + 1) for kept in combinations(tiles, size)]


def score(sitting, *scores):
    """The seats that are due, in turn, get stuck on these scores."""
    for points in scores:
        seat, turns = sitting.due[0], list(sitting.position.turns)
        turns[seat] = type(turns[seat])({1: (1,), 3: (1, 2)}.get(points, (points,)))
        sitting.arrange(turns=tuple(turns)).roll(6, 6)
    return sitting


def test_any_closing_offers_every_set_that_adds_up():
    assert Sitting().start().roll(3, 5).offered() == [
        "shut 8", "shut 7 1", "shut 6 2", "shut 5 3", "shut 5 2 1", "shut 4 3 1",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("options", "open_tiles", "roll", "closings"),
    [
        ({"closing": "dice"}, range(1, 10), (3, 5), [(8,), (5, 3)]),
        ({"closing": "dice"}, (1, 2, 3, 4, 6, 7, 8, 9), (3, 5), [(8,)]),
        ({"closing": "dice"}, range(1, 10), (4, 4), [(8,)]),
        ({"closing": "dice"}, (4, 5), (4, 4), []),
        ({"closing": "dice"}, (1, 2, 3), (3,), [(3,)]),
        ({"variant": "thai"}, range(1, 10), (3, 5), [(8,), (5,), (3,)]),
        ({"variant": "thai"}, range(1, 10), (6, 6), [(6,)]),
        ({"variant": "thai"}, (1, 7), (3, 5), []),
        # The back 1 is behind the front 9, and the back 9 behind the front 1.
        ({"variant": "double-shutter"}, (-1, 9), (4, 6), [(9, -1)]),
        ({"variant": "double-shutter"}, (-9, 1), (4, 5), []),
        ({"variant": "double-shutter"}, (-9, 9), (4, 5), [(9,), (-9,)]),
    ],
)
def test_closings(options, open_tiles, roll, closings):
    assert list(box_of(options).closings(tuple(open_tiles), roll)) == closings


@pytest.mark.parametrize(("tiles", "most"), [(9, 12), (12, 15)])
def test_the_most_closings_of_one_roll(tiles, most):
    box = box_of({"tiles": tiles})
    assert max(len(box.closings(box.all_open, (total,))) for total in range(1, 13)) == most


def test_any_closing_agrees_with_trying_every_subset():
    box = box_of({})
    for open_tiles, total in product(every_position(box)[::7], range(1, 13)):
        subsets = (c for size in range(1, 5) for c in combinations(open_tiles[::-1], size))
        assert set(box.closings(open_tiles, (total,))) == {c for c in subsets if sum(c) == total}


@pytest.mark.parametrize(
    ("closing", "plays", "stuck", "scores"),
    [
        (
            "any",
            [((5, 5), "9 1"), ((2, 3), "5"), ((6, 4), "8 2")],
            (6, 2),
            {"sum": 20, "digits": 3467, "count": 4},
        ),
        (
            "dice",
            [((4, 4), "8"), ((4, 1), "4 1"), ((4, 3), "7"), ((5, 1), "6")],
            (6, 1),
            {"sum": 19, "digits": 2359, "count": 4},
        ),
    ],
)
@pytest.mark.parametrize("scoring", ["sum", "digits", "count"])
def test_worked_turns(closing, plays, stuck, scores, scoring):
    sitting = Sitting(options={"closing": closing, "scoring": scoring}, people=1).start()
    for roll, tiles in plays:
        sitting.roll(*roll).press(f"shut {tiles}")
    assert sitting.roll(*stuck).position.scores == ((scores[scoring],),)
    assert sitting.table.phase is Phase.SETTLED


def test_digits_make_the_smallest_number():
    box = box_of({"tiles": 12, "scoring": "digits"})
    assert box.score((1, 2, 10, 12)) == 101122
    for tiles in combinations((1, 2, 9, 10, 11, 12), 4):
        assert box.score(tiles) == min(int("".join(map(str, p))) for p in permutations(tiles))


def test_double_shutter_scores_the_front_row_twice():
    box = box_of({"variant": "double-shutter"})
    assert (box.score(box.all_open), box.score((-7, -2, 3))) == (135, 15)


@pytest.mark.parametrize(
    ("options", "open_tiles", "allowed"),
    [
        ({}, (1, 5, 6), True),
        ({}, (7,), False),
        ({"tiles": 12}, (1, 10), False),
        ({"one-die": "total-six"}, (1, 5), True),
        ({"one-die": "total-six"}, (2, 5), False),
        ({"one-die": "never"}, (1,), False),
        ({"variant": "thai"}, (1,), False),
        ({"variant": "double-shutter"}, (-9, -5, 1), True),
        ({"variant": "double-shutter"}, (-9, -6, 1), False),
    ],
)
def test_when_one_die_is_allowed(options, open_tiles, allowed):
    assert box_of(options).allows_one_die(open_tiles) is allowed


def test_one_die_is_a_fresh_choice_at_every_roll():
    sitting = Sitting(people=1).start()
    with pytest.raises(Refusal, match="not on offer"):
        sitting.roll(3)
    for tile in (7, 8, 9):
        sitting.roll(tile - 3, 3).press(f"shut {tile}")
    assert sitting.roll(3).press("shut 3").offered() == ["roll 2", "roll 1"]


@pytest.mark.parametrize(
    ("options", "tiles", "seats", "together"),
    [
        ({}, 9, 8, False),
        ({"tiles": 10}, 10, 8, False),
        ({"variant": "full-house"}, 12, 8, False),
        ({"variant": "fecha-a-caixa"}, 10, 4, True),
        ({"variant": "double-shutter"}, 18, 8, False),
    ],
)
def test_sizes(options, tiles, seats, together):
    rules = GAME.rules(options, Setting())
    assert (len(rules.box.all_open), rules.most_seats, rules.together) == (tiles, seats, together)


@pytest.mark.parametrize("scoring", ["sum", "digits", "count"])
def test_a_shut_box_scores_nothing_and_does_not_end_the_round(scoring):
    sitting = Sitting(options={"scoring": scoring}).start()
    for roll, tiles in [((5, 5), "9 1"), ((5, 5), "8 2"), ((5, 5), "7 3"), ((5, 5), "6 4")]:
        sitting.roll(*roll).press(f"shut {tiles}")
    sitting.roll(5).press("shut 5")
    assert (sitting.position.scores, sitting.due) == (((0,), ()), [1])
    assert sitting.position.tally(0).boxes_shut == 1


def test_the_dice_draw_who_starts_and_the_start_passes_on():
    sitting = Sitting(options={"rounds": 3}, people=3)
    sitting.dice.first = 1
    sitting.start()
    order = []
    while sitting.table.is_running:
        order += sitting.due
        score(sitting, 5)
    assert order == [1, 2, 0, 2, 0, 1, 0, 1, 2]


def test_rounds_add_up_and_each_turn_has_a_fresh_box():
    sitting = score(Sitting(options={"rounds": 2}).start(), 3, 8)
    assert sitting.position.current(1).open == tuple(range(1, 10))
    assert score(sitting, 1, 7).position.scores == ((3, 7), (8, 1))
    assert sitting.table.result.places == (2, 1)


def test_tied_winners_share():
    sitting = score(Sitting(options={"ante": 5}, people=3).start(), 9, 4, 4)
    assert (sitting.table.result.places, sitting.table.result.prizes) == ((3, 1, 1), (0, 8, 7))


def test_only_the_tied_play_off_until_one_is_lowest():
    sitting = score(Sitting(options={"ties": "playoff"}, people=4).start(), 4, 4, 5, 4)
    assert sitting.position.waiting == (1, 3, 0)
    assert score(sitting, 9, 8, 8).position.waiting == (3, 0)
    assert score(sitting, 6, 7).table.result.places == (2, 3, 4, 1)
    assert sitting.position.total(3) == 4


def test_elimination_is_judged_when_the_round_is_complete():
    sitting = score(Sitting(options={"limit": 9}, people=3).start(), 9)
    assert sitting.position.playing == {0, 1, 2}
    assert score(sitting, 8, 1).position.playing == {1, 2}
    # Seat 1 ends on more than seat 0 did, but lasted longer.
    assert score(sitting, 9, 1).table.result.places == (3, 2, 1)


@pytest.mark.parametrize(
    ("ties", "scores", "places"),
    [("share", (9, 7), (2, 1)), ("share", (7, 7), (1, 1)), ("playoff", (7, 7, 9, 8), (1, 2))],
)
def test_when_all_go_out_together_the_lowest_wins(ties, scores, places):
    sitting = score(Sitting(options={"limit": 5, "ties": ties}).start(), *scores)
    assert sitting.table.result.places == places


def test_elimination_ends_after_fifty_rounds():
    sitting = score(Sitting(options={"limit": 1000}).start(), 2, *[1] * 99)
    assert sitting.table.result.places == (2, 1)
    assert sitting.position.tally(1).turns == 50


def test_elimination_needs_two():
    with pytest.raises(Refusal, match="needs two players"):
        Sitting(options={"limit": 45}, people=1).start()


def test_on_the_four_sided_box_a_move_leaves_the_others_buttons_good():
    sitting = Sitting(options={"variant": "fecha-a-caixa"}, people=4).start()
    drawn = sitting.button(2, (sitting.position.moves(2)[0],))
    sitting.roll(1, 2, seat=0).roll(3, 4, seat=3)
    sitting.dice.faces = [5, 5]
    assert sitting.do(drawn).position.turns[2].roll == (5, 5)
    assert sitting.due == [0, 1, 2, 3]
