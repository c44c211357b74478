"""The odds of a position in any game, asked as data or in the forms that people type."""

import re
from collections.abc import Iterable, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Protocol

from rules.games import GAMES
from rules.games.game import Game
from rules.games.options import AnyOption, Chosen
from rules.refusal import Refusal
from rules.text.messages import Joined, msg
from rules.text.typed import plain
from rules.text.words import quoted

LONGEST_TEXT = 300


class Odds(Protocol):
    """Met by the `odds` module in a game's folder. Slow: call it off the event loop."""

    def answer(self, query: Mapping[str, object]) -> Mapping[str, object]:
        """Refuses a query that is not a position of the game."""

    def in_words(self, answer: Mapping[str, object]) -> str: ...


def games_with_odds() -> list[str]:
    return [name for name, game in GAMES.items() if find_spec(f"rules.games.{game.module}.odds")]


def fields() -> dict[str, str]:
    """The name of every field that a position can be typed in, and what to write there."""
    helps: dict[str, list[str]] = {}
    for name in games_with_odds():
        for field in GAMES[name].notation:
            helps.setdefault(field.name, []).append(field.help)
    return {name: Joined(" ", dict.fromkeys(each)) for name, each in helps.items()}


def options() -> dict[str, AnyOption]:
    """Those of every game that has odds."""
    return {option.name: option for game in games_with_odds() for option in GAMES[game].options}


def likeliest_game(typed: Mapping[str, str], rules: Chosen) -> Game:
    """The first of the games that best fit what was typed."""
    given = {name: text for name, text in typed.items() if text.strip()}

    def fit(game: Game) -> tuple[int, int]:
        own = [field for field in game.notation if field.name in given]
        shaped = sum(bool(re.fullmatch(f.shape, given[f.name][:LONGEST_TEXT])) for f in own)
        return len(own) + sum(option.name in rules for option in game.options), shaped

    return max((GAMES[name] for name in games_with_odds()), key=fit)


def answer(query: object) -> dict[str, object]:
    """For one parsed line of `pubdice odds --batch`."""
    if not isinstance(query, dict):
        raise Refusal(
            msg(
                'A position must be an object, such as {{"game": "{game}"}}.',
                game=games_with_odds()[0],
            ),
            code="position-not-object",
        )
    return dict(_odds_of(query.get("game")).answer(query))


def ask(game: str, *, rules: Chosen, **typed: str) -> str:
    """In words, for a position typed in the game's fields. A refusal never repeats their text."""
    odds = _odds_of(game)
    given = {name: text for name, text in typed.items() if text.strip()}
    own = {field.name: field for field in GAMES[game].notation}
    known = {field.name: field for each in GAMES.values() for field in each.notation} | own
    query: dict[str, object] = {"game": game, "rules": dict(rules)}
    for name, text in given.items():
        if len(text) > LONGEST_TEXT:
            raise Refusal(
                msg(
                    "`{field}` is too long: the most is {most} characters.",
                    field=name,
                    most=LONGEST_TEXT,
                ),
                code="position-too-long",
            )
        query[name] = known[name].read(plain(text)) if name in known else text
        if name not in own:
            raise Refusal(_not_a_field(GAMES[game], name, own), code="unknown-field")
    return odds.in_words(odds.answer(query))


def _not_a_field(game: Game, name: str, known: Iterable[str]) -> str:
    return msg(
        "A position of {game} has only {fields}, so leave out `{field}`.",
        game=game.title,
        fields=quoted(known),
        field=name,
    )


def _odds_of(name: object) -> Odds:
    if not isinstance(name, str) or name not in GAMES:
        raise Refusal(
            msg("`game` must be {games}.", games=quoted(games_with_odds(), "or")),
            code="unknown-game",
        )
    module = f"rules.games.{GAMES[name].module}.odds"
    if not find_spec(module):
        raise Refusal(msg("There are no odds for {game}.", game=GAMES[name].title), code="no-odds")
    odds: Odds = import_module(module)
    return odds
