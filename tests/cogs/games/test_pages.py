"""The pages of How to play, under every rule that changes them."""

import re
from itertools import product

import pytest

from cogs.games import view_of
from rules.games import GAMES
from rules.games.game import Setting
from rules.refusal import Refusal
from rules.table.play import quick_presses
from tests.cogs.games.games import rules_of, seated

WORDIEST = {"opening": "3-to-go", "sevens": "unlucky", "shut-wins": True, "limit": 45}


def spread(game):
    """Each choice, beside each choice of the first two options."""
    choices = [[{o.name: value} for value in o.choices] for o in game.options]
    singles = [{}, *(each for option in choices for each in option)]
    bases = [{}, *(each for option in choices[:2] for each in option)]
    extras = [{}, WORDIEST] if game.pub_game else [{}]
    found = set()
    for base, single, extra, night in product(bases, singles, extras, {False, game.pub_game}):
        try:
            found.add(game.rules(extra | base | single, Setting(night)))
        except Refusal:
            continue
    return found


def words_of(page):
    return " ".join([page.title, *page.paragraphs]).replace("\N{NO-BREAK SPACE}", " ")


def taught(game, options, quick_choices=0, night=False):
    pages = view_of(GAMES[game]).pages(rules_of(game, options, night), quick_choices)
    return " ".join(map(words_of, pages)).replace("*", "")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_table_has_three_or_four_pages_of_at_most_sixty_words(game):
    for rules, pace in product(spread(game), (0, game.quick_choices)):
        pages = view_of(game).pages(rules, pace)
        assert len({page.position for page in pages}) == len(pages) in (3, 4)
        for page in pages:
            words = [word for word in words_of(page).split() if re.search(r"\w", word)]
            assert len(words) <= 60, (rules, words_of(page))
            assert view_of(game).text(page.position, seated(2), 0 if rules.together else None)


@pytest.mark.parametrize("quick_choices", [0, 2])
def test_roll_or_stop_names_the_very_buttons_of_its_picture(quick_choices):
    view = view_of(GAMES["cant-stop"])
    page = view.pages(rules_of("cant-stop", {}), quick_choices)[1]
    offered = quick_presses(page.position, 0, quick_choices)
    assert [len(press) for press in offered] == [2 if quick_choices else 1] * 2
    labels = [view.label(page.position, 0, press) for press in offered]
    assert re.findall("`(.*?)`", words_of(page)) == labels


@pytest.mark.parametrize(
    ("game", "options", "said", "no_longer"),
    [
        ("shut-the-box", {"variant": "thai"}, "Shut one tile", "add up to the roll"),
        ("shut-the-box", {"closing": "dice"}, "is `5` or `3 + 2`", "`4 + 1`"),
        ("shut-the-box", {"opening": "2-to-go"}, "must shut the 2", "`4 + 1`"),
        ("shut-the-box", {"one-die": "never"}, "two dice", "one die"),
        ("shut-the-box", {"scoring": "digits"}, "read as one number", "added up"),
        ("shut-the-box", {"variant": "double-shutter"}, "count double", "above 6"),
        ("shut-the-box", {"limit": 45}, "Reach 45", "lowest score"),
        ("shut-the-box", {"rounds": 3}, "3 turns", "1 turn"),
        ("cant-stop", {"columns": 5}, "Conquer 5 columns", "Conquer 3"),
        ("cant-stop", {"board": "classic"}, "Nobody can climb it again", "others still can"),
    ],
)
def test_the_pages_teach_this_tables_rule_in_place_of_the_usual(game, options, said, no_longer):
    assert no_longer in taught(game, {})
    assert said in taught(game, options) and no_longer not in taught(game, options)


@pytest.mark.parametrize("game", ["shut-the-box", "canoga"])
def test_only_the_quick_pace_is_said_to_roll_for_you(game):
    assert "again for you" in taught(game, {}, GAMES[game].quick_choices)
    assert "again for you" not in taught(game, {})


def test_only_a_private_board_is_sent_for():
    assert "My board" in taught("shut-the-box", {}, night=True)
    assert "My board" not in taught("shut-the-box", {})
