"""The odds of a position in any game, asked as data or in the forms that people type."""

import re
from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Protocol, cast

from rules.games import GAMES
from rules.messages import msg
from rules.options import Chosen
from rules.refusal import Refusal
from rules.words import quoted

LONGEST_TEXT = 300


class Odds(Protocol):
    """Met by the `odds` module in a game's folder. Slow: call it off the event loop."""

    def answer(self, query: Mapping[str, object]) -> dict[str, object]:
        """Refuses a query that is not a position of the game."""

    def in_words(self, answer: Mapping[str, object]) -> str: ...


def games_with_odds() -> list[str]:
    return [name for name, game in GAMES.items() if find_spec(f"rules.{game.module}.odds")]


def answer(query: object) -> dict[str, object]:
    """For one parsed line of `pubdice odds --batch`."""
    if not isinstance(query, dict):
        raise Refusal(
            msg('A position must be an object, such as {{"game": "shut-the-box"}}.'),
            code="position-not-object",
        )
    return _odds_of(query.get("game")).answer(query)


def ask(
    game: str,
    *,
    open: str = "",
    roll: str = "",
    markers: str = "",
    runners: str = "",
    rules: Chosen,
) -> str:
    """In words, for a typed position. A refusal never repeats what was typed."""
    odds = _odds_of(game)
    query: dict[str, object] = {"game": game, "rules": dict(rules)}
    for field, text, read in (
        ("open", open, _tiles),
        ("roll", roll, _dice),
        ("markers", markers, _markers),
        ("runners", runners, _runners),
    ):
        if len(text) > LONGEST_TEXT:
            raise Refusal(
                msg(
                    "`{field}` is too long: the most is {most} characters.",
                    field=field,
                    most=LONGEST_TEXT,
                ),
                code="position-too-long",
            )
        if text.strip():
            query[field] = read(text)
    return odds.in_words(odds.answer(query))


def _odds_of(name: object) -> Odds:
    if not isinstance(name, str) or name not in GAMES:
        raise Refusal(
            msg("`game` must be {games}.", games=quoted(games_with_odds(), "or")),
            code="unknown-game",
        )
    module = f"rules.{GAMES[name].module}.odds"
    if not find_spec(module):
        raise Refusal(msg("There are no odds for {game}.", game=GAMES[name].title), code="no-odds")
    return cast("Odds", import_module(module))


def _words(text: str, form: str, help: str) -> list[str]:
    words = re.findall(r"[^\s,+]+", text)
    if not all(re.fullmatch(form, word) for word in words):
        raise Refusal(help, code="position-unreadable")
    return words


def _tiles(text: str) -> list[int]:
    words = _words(text, "-?[0-9]{1,2}", msg("Write `open` as tiles with spaces between: `3 5 8`."))
    return [int(word) for word in words]


def _dice(text: str) -> list[int]:
    words = _words(text, "[0-9]", msg("Write `roll` as dice with spaces between, such as `3 5`."))
    return [int(word) for word in words]


def _markers(text: str) -> list[dict[str, int]]:
    return [_steps(player, "markers") for player in text.split("/")]


def _runners(text: str) -> dict[str, int]:
    return _steps(text, "runners")


def _steps(text: str, field: str) -> dict[str, int]:
    help = msg("Write `{field}` as column:step, such as `7:3 6:2`.", field=field)
    words = _words(re.sub(r"\s*:\s*", ":", text), "[0-9]{1,2}:[0-9]{1,2}", help)
    steps = {str(int(column)): int(step) for column, step in (word.split(":") for word in words)}
    if len(steps) < len(words):
        raise Refusal(
            msg("`{field}` names a column twice for one player.", field=field), code="column-twice"
        )
    return steps
