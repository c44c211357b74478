import re
from dataclasses import replace

from cogs.art.palette import PLAYERS as PAINTS
from cogs.games import cant_stop as board
from rules.games.cant_stop.position import ROLL, STOP
from rules.games.game import Move
from rules.table.current_tuning import COLOURS
from tests.cogs.games.games import positions, rules_of, seated

PLAYERS = seated(4)


def begin(*markers, runners=(), **options):
    """Each seat's markers are given as heights by column."""
    heights = tuple(tuple(own.get(column, 0) for column in range(13)) for own in markers)
    position = rules_of("cant-stop", options).begin(len(markers), 0)
    return replace(position, markers=heights, runners=runners)


def roll(position, *faces):
    return position.play(position.seat, ROLL, lambda seat, dice: faces)


def labels(position):
    return [board.label(position, position.seat, [move]) for move in position.moves(position.seat)]


def picture(position):
    return board.picture(position, PLAYERS[: len(position.markers)], None)


def test_every_colour_has_its_paint():
    assert tuple(PAINTS) == COLOURS


def test_roll_shows_the_exact_risk():
    assert labels(begin({})) == ["Roll"]
    assert labels(begin({}, runners=((7, 1),))) == ["Roll · 0% bust", "Stop · keep 1"]
    assert labels(begin({12: 10})) == ["Roll · 0.1% bust"]
    middle = begin({}, runners=((6, 1), (7, 2), (8, 1)))
    assert labels(middle) == ["Roll · 8.0% bust", "Stop · keep 4"]
    topped_out = begin({}, runners=((6, 10), (7, 10), (8, 10)))
    assert labels(topped_out) == ["Roll · 100% bust", "Stop · win"]


def test_a_quick_press_shows_the_risk_after_its_climb():
    assert labels(roll(begin({}), 2, 3, 4, 5)) == ["5 & 9", "6 & 8", "7 & 7"]
    position, climb = roll(begin({}, runners=((7, 1),)), 2, 3, 4, 5), Move("climb", (6, 8))
    assert board.label(position, 0, [climb, ROLL]) == "6 & 8 · roll, 8.0% bust"
    assert board.label(position, 0, [climb, STOP]) == "6 & 8 · stop"


def test_a_bust_stays_on_show_until_the_next_roll():
    bust = roll(begin({7: 3}, {}, runners=((5, 1), (7, 5), (9, 1))), 1, 1, 2, 2)
    assert board.news(bust, PLAYERS, None) == (
        "💥 **Player\\_0** rolled 1 1 2 2 and went **bust**, losing 4 steps on 5, 7 and 9.\n"
        "-# Pairs of those dice make 2, 3 or 4, but all three runners were on other columns."
    )
    assert "Dice: 1, 1, 2, 2. Fallen runners: 5 at 1, 7 at 5, 9 at 1." in picture(bust).alt
    assert "  7  10  3  · lost 5" in board.text(bust, PLAYERS[:2], None)
    after = roll(bust, 1, 2, 3, 4)
    assert board.news(after, PLAYERS, None) == ""
    assert "Fallen" not in picture(after).alt


def test_a_bust_on_finished_columns_says_so():
    finished = roll(begin({2: 10}, {}), 1, 1, 1, 1)
    assert board.news(finished, PLAYERS, None).endswith("make 2, where nothing is left to climb.")
    at_the_top = roll(begin({}, {}, runners=((2, 10), (7, 1), (9, 1))), 1, 1, 2, 2)
    assert "no runner was free, or could climb any higher" in board.news(at_the_top, PLAYERS, None)


def test_each_choice_is_shown_with_the_dice_that_make_it():
    two_out = roll(begin({9: 10}, runners=((4, 1), (7, 1))), 2, 3, 4, 5)
    assert labels(two_out) == ["5", "6", "7 & 7", "8"]
    assert board.workings(two_out, 0).splitlines() == [
        "🎲 2+3 = **5** & ~~4+5 = 9~~",
        "🎲 2+4 = **6** or 3+5 = **8**",
        "🎲 2+5 = **7** & 3+4 = **7**",
    ]
    one_step_left = roll(begin({6: 9}), 3, 3, 3, 3)
    assert board.workings(one_step_left, 0) == "🎲 3+3 = **6** & ~~3+3 = 6~~"


def test_the_workings_offer_exactly_what_the_buttons_do():
    for seed in range(4):
        for position in positions(rules_of("cant-stop", {"board": "classic"}), 2, seed):
            shown = set()
            for line in board.workings(position, position.seat).splitlines():
                shown |= {" & ".join(re.findall(r"\*\*(\d+)", part)) for part in line.split(" or ")}
            assert shown == set(labels(position) if position.roll else ())


def test_the_winner_is_on_show():
    nearly = replace(begin({}, {2: 10, 3: 10}, runners=((4, 10),)), seat=1)
    won = nearly.play(1, STOP, None)
    assert picture(won).alt.startswith("Player_1: wins")
    assert board.news(won, PLAYERS, None).endswith("**conquered 4**!")
    assert board.score(won, 1) == "**3** of 3"


def test_a_column_stays_closed_after_its_conqueror_has_left():
    closed = begin({}, {}, {}, runners=((2, 3),), board="classic").play(0, STOP, None)
    left = closed.leave(frozenset({0}))
    assert board.score(left, 0) == "out"
    assert "Closed: 2" in picture(left).alt
    assert picture(left).png != picture(replace(left, closed=frozenset())).png


def test_every_huddle_on_one_step_looks_different():
    huddles = [[{7: 4 * (who >> seat & 1)} for seat in range(4)] for who in range(16)]
    boards = [begin(*huddle) for huddle in huddles]
    boards += [begin(*huddle, runners=((7, 4),)) for huddle in huddles[::2]]
    assert len({picture(position).png for position in boards}) == len(boards)


def test_the_fullest_board_fits_its_alt_text():
    tops = dict.fromkeys(range(2, 13), 10)
    full = roll(begin(*[{**tops, 2: 9, 3: 9, 4: 9}] * 4, runners=((2, 10), (3, 10))), 1, 3, 6, 6)
    assert len(board.picture(full, seated(4, "W" * 98), None).alt) <= 1024


def test_the_guide_follows_the_rules():
    assert "others still can" in board.guide(rules_of("cant-stop", {}))
    classic = board.guide(rules_of("cant-stop", {"board": "classic", "columns": 4}))
    assert "Nobody can climb it again" in classic
    assert "has 4." in classic
