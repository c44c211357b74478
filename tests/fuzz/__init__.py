"""Fuzzing for the readers of what people type, upload and press.

Each target is a module with these names:

- `LONGEST`, the most bytes in an input;
- `IS_JSON`, if its inputs should also be changed value by value;
- `seeds()`, valid inputs to start from, and `words()`, pieces to splice into them;
- `prepare()` and `close()`, if it needs more than its input;
- `read(data)`, which says whether the input gave a value. It raises only for a fault.
"""

from importlib import import_module

COVERS = {
    "times": ["bot.reading"],
    "amounts": ["bot.reading"],
    "fixtures": ["bot.reading"],
    "imports": ["bot.wallets", "bot.reading"],
    "records": ["rules", "bot.cli"],
    "odds": ["rules", "bot.cli"],
    "buttons": ["cogs", "bot"],
}
"""Each target, and the packages whose branches guide its fuzzer."""


def target(name):
    return import_module(f"tests.fuzz.{name}")
