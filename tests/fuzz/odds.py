"""Positions, as a line of `pubdice odds --batch`. Its texts are also typed into `/odds`."""

import json

from bot.cli.odds import _parsed
from cogs.kit.voice import speaking, translate
from rules import odds
from rules.refusal import Refusal
from tests.fuzz.typist import VOICES, attempt

LONGEST = 2_000
IS_JSON = True
FIELDS, OPTIONS = odds.fields(), odds.options()
# These load on first use, which would be too late for the fuzzer to see their branches.
SOLVERS = [odds._odds_of(game) for game in odds.games_with_odds()]


def seeds():
    box, climb = {"game": "shut-the-box"}, {"game": "cant-stop"}
    queries = [
        box | {"open": [3, 5, 8], "roll": [3, 5]},
        box | {"open": [1], "rules": {"one-die": "never", "scoring": "digits"}},
        box | {"rules": {"variant": "thai"}, "roll": [3, 5]},
        {"open": "3 5, 8", "roll": "3+5", "rules": {"tiles": 9}},
        {"game": "canoga", "open": [[1, 2], [3, 9]], "roll": [1, 2]},
        {"open": "1 2 / 3 9", "roll": "۲ 1"},
        climb | {"markers": [{"7": 3}, {"6": 2}], "runners": {"7": 5}, "roll": [1, 2, 3, 4]},
        climb | {"rules": {"board": "classic", "squares": "jump", "claims": "all"}},
        {"markers": "7:3 2:3 / 6:2", "runners": "6:3 7:5 8:1", "roll": "1 2 3 4", "rules": {}},
    ]
    return [json.dumps(query).encode() for query in queries]


def words():
    choices = [str(choice) for option in OPTIONS.values() for choice in option.choices]
    numbers = [*map(str, range(-1, 14)), "12:3", "²", "①", "۷", " / ", ":", "+", "،"]
    return [*odds.games_with_odds(), "game", "rules", *FIELDS, *OPTIONS, *choices, *numbers]


def read(data):
    try:
        query = _parsed(data)
    except Refusal:
        return False
    with speaking(VOICES[len(data) % len(VOICES)]):
        answer = attempt(odds.answer, query)
        json.dumps(answer, allow_nan=False)
        words = isinstance(query, dict) and _typed(query)
        return bool(answer or (words and translate(words)))


def _typed(query):
    typed = {name: query[name] for name in FIELDS if isinstance(query.get(name), str)}
    rules = query["rules"] if isinstance(query.get("rules"), dict) else {}
    if not typed:
        return None
    game = query.get("game") or odds.likeliest_game(typed, rules).name
    return attempt(odds.ask, game, rules=rules, **typed)
