"""Pretends to be a later release, in which every constant and every default is different."""

import importlib
import pkgutil
import re
import sys
from contextlib import contextmanager

import pytest

import rules
import storage.leaderboards
from rules.games import GAMES
from rules.table.terms import options_of

NOT_TUNING = {
    # What a game is. Another value would be a new option.
    "GAMES_TO_WIN", "ONLY_THE_ONE", "RUNNERS", "AT_THE_FOOT", "WINNER_TAKES_ALL",
    # Stored formats, and the limits of a record's reader.
    "THE_TABLE", "SECRET_BYTES", "VERSION", "SHORT_SEAL", "HUNDREDTHS", "PROVISIONAL_HANDICAP",
    "_METHOD", "MOST_BYTES", "MOST_NESTING", "MOST_BRACKETS", "MOST_FIELDS",
    # The size of a recount's steps, and of its report.
    "GAMES_A_BATCH", "PLAYERS_A_BATCH", "MOST_REPORTED",
}  # fmt: skip


def constants():
    """Every number or tuple of numbers with a name in capitals, wherever it was imported."""
    for package in (rules, storage.leaderboards):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(found.name)
    for module_name, module in list(sys.modules.items()):
        if module_name.startswith(("rules.", "storage.leaderboards.")):
            for name, value in list(vars(module).items()):
                numbers = value if type(value) is tuple and value else (value,)
                numeric = all(type(number) in (bool, int, float) for number in numbers)
                if numeric and re.fullmatch("_?[A-Z][A-Z_0-9]*", name) and name not in NOT_TUNING:
                    yield module, name, value


def options():
    return {o for game in GAMES.values() for n in (False, True) for o in options_of(game, night=n)}


def raised(value):
    if isinstance(value, tuple):
        return (value[0] + 1, *value[1:-1], value[-1] - 1)
    return not value if isinstance(value, bool) else value * 2 + 1


def lowered(value):
    if isinstance(value, tuple):
        return value[::-1]
    return not value if isinstance(value, bool) else type(value)(value / 2)


def removed(value):
    """Any use of the constant then fails, even where another number would not have shown."""


@contextmanager
def retuned(change):
    with pytest.MonkeyPatch.context() as patch:
        for module, name, value in list(constants()):
            patch.setattr(module, name, change(value))
        for game in GAMES.values():
            patch.setitem(vars(game), "quick_choices", change(game.quick_choices))
        for option in options():
            others = [value for value in option.choices or [45] if value != option.default]
            patch.setitem(vars(option), "default", others[0 if change is raised else -1])
        yield
