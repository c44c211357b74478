from pathlib import Path

import pytest

from rules.games import GAMES
from rules.table.terms import PUB_GAME, TIMER, options_of

PAGE = (Path(__file__).parents[2] / "docs/players/rules.md").read_text("utf-8")
OPTIONS = {
    option
    for game in GAMES.values()
    for night in (False, game.name == PUB_GAME)
    for option in options_of(game, night=night)
}


def rows_of(option):
    """Its row in a table, and those below that leave the first cell empty."""
    first, *following = PAGE.split(f"\n| `{option.name}` |")[1].split("\n")
    last = next(n for n, line in enumerate(following) if not line.startswith("| |"))
    return "\n".join([first, *following[:last]])


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_section(game):
    assert f"\n## {GAMES[game].title}\n" in PAGE


@pytest.mark.parametrize(
    "option", sorted(OPTIONS, key=lambda option: option.name), ids=lambda option: option.name
)
def test_every_option_has_its_values(option):
    if option is TIMER:
        values = option.choices.values()
    elif option.span is None:
        values = [f"`{value}`" for value in option.choices]
    elif option.default in option.span:
        values = [f"{option.span[0]:,} to {option.span[-1]:,}"]
    else:
        values = ["none"]
    rows = rows_of(option)
    assert [value for value in values if value not in rows] == []
