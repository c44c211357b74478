"""No code outside a game's folder and its board knows that game."""

import ast
import re
from pathlib import Path

import pytest

from rules.games import GAMES
from rules.games.game import InRounds, Setting
from rules.table.terms import PUB_GAME
from rules.text.messages import Phrase

ROOT = Path(__file__).parents[1]
MAY_KNOW = {
    "rules/games/__init__.py": "registers them",
    "rules/table/tuning.py": "holds the frozen defaults that stored tables leave out",
    "cogs/kit/packing.py": "reads the buttons that 1.0 stored",
}
COMPARED = (ast.Compare, ast.Subscript, ast.MatchValue)


def leaks(source):
    """A game's module, name or title anywhere but in a docstring, or a look-up of its option."""
    tree = ast.parse(source)
    docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    names = {name for g in GAMES.values() for name in (g.name, g.module, g.title)}
    named = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b")
    options = {option.name for game in GAMES.values() for option in game.options}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            texts = [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            texts = [] if id(node) in docstrings else [node.value]
        else:
            texts = []
        yield from (found[0] for text in texts for found in named.finditer(text))
        asks = isinstance(node, COMPARED) or (
            isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "get"
        )
        parts = list(ast.iter_child_nodes(node)) if asks else []
        typed = [p.value for p in parts if isinstance(p, ast.Constant) and p.value in options]
        if typed and re.search(r"\b(chosen|typed|house_rules)\b", ast.unparse(node)):
            yield from typed
        if isinstance(node, ast.Compare) and "PUB_GAME" in (getattr(p, "id", "") for p in parts):
            yield "PUB_GAME"


def test_nothing_else_knows_a_game():
    owned = tuple(
        f"{home}/{g.module}" for g in GAMES.values() for home in ("rules/games", "cogs/games")
    )
    found = {}
    for floor in "rules", "storage", "bot", "cogs":
        for path in (ROOT / floor).rglob("*.py"):
            name = path.relative_to(ROOT).as_posix()
            if name not in MAY_KNOW and not name.startswith(owned):
                found[name] = sorted(set(leaks(path.read_text("utf-8"))))
    assert {name: words for name, words in found.items() if words} == {}


@pytest.mark.parametrize(
    "source",
    [
        "from rules.games.shut_the_box.position import ShutTheBox",
        "from rules import cant_stop",
        "if game.name == 'high-rollers': pass",
        "say(f'Open Shut the Box for {seats}')",
        "terms.chosen.get('variant', 'plain')",
        "'tiles' in typed",
        "game.name == PUB_GAME",
    ],
)
def test_each_kind_of_leak_is_found(source):
    assert list(leaks(source))


def test_one_game_is_the_pubs_and_is_played_in_rounds():
    (game,) = (game for game in GAMES.values() if game.pub_game)
    assert game.name == PUB_GAME
    assert isinstance(game.rules({}, Setting(night=True)).begin(9, 0), InRounds)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_words_every_scale_that_it_can_store(game):
    for chosen in {}, *({o.name: value} for o in game.options for value in o.choices):
        words = game.scale_in_words(game.rules(chosen, Setting()).scale)
        assert all(isinstance(part, Phrase) for part in getattr(words, "items", [words])), chosen
