import pytest

from storage.servers.token_names import singular

NAMES = {
    "tokens": "token",
    "Pints": "Pint",
    "PENNIES": "PENNY",
    "cookies": "cookie",
    "pies": "pie",
    "glasses": "glass",
    "peaches": "peach",
    "horses": "horse",
    "loaves": "loaf",
    "gold": "gold",
    "moss": "moss",
    "pieces of eight": "piece of eight",
    "bottle caps 🍺": "bottle cap 🍺",
    "🍺": "🍺",
    "s": "s",
}


@pytest.mark.parametrize(("many", "one"), NAMES.items())
def test_the_singular_is_guessed(many, one):
    assert singular(many) == one
