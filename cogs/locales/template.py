"""Finds every message in the source, and writes the template that translations are made from."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog
from babel.messages.pofile import write_po

from cogs.locales import FOLDER

TEMPLATE = FOLDER / "messages.pot"
_ROOT = FOLDER.parents[1]
_PACKAGES = ("bot", "cogs", "rules", "storage")
_LITERALS = {"msg": 1, "tr": 1, "msg_n": 2, "tr_n": 2, "msg_in": 2, "tr_in": 2}
"""How many of each maker's first arguments are text."""
_HEADER = """\
# The text of pubdice, made by `python -m cogs.locales`.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

"""


class Untranslatable(ValueError):
    """A message is written in a way that no catalogue could serve."""


def extract(root: Path = _ROOT) -> Catalog:
    """Babel's own scanner passes over an f-string or a missing value, so this reads the syntax."""
    catalogue = Catalog()
    for path in sorted(path for package in _PACKAGES for path in (root / package).rglob("*.py")):
        file = path.relative_to(root).as_posix()
        for maker, call in _calls(ast.parse(path.read_text("utf-8"))):
            where = f"{file}:{call.lineno}"
            texts = _texts(call, _LITERALS[maker], where)
            context = texts.pop(0) if maker.endswith("_in") else None
            _check_values(texts, call, where)
            key = tuple(texts) if len(texts) > 1 else texts[0]
            if (known := catalogue.get(key, context)) and known.id != key:
                raise Untranslatable(f"{where}: {texts[0]!r} has another plural elsewhere.")
            entry = catalogue.add(key, locations=[(file, 0)], context=context)
            entry.flags.discard("python-format")  # a percent sign is only a percent sign
    return catalogue


def render(catalogue: Catalog) -> str:
    """With no dates or line numbers, so that it changes only when the text does."""
    file = io.BytesIO()
    write_po(file, catalogue, width=100, omit_header=True, include_lineno=False)
    return _HEADER + file.getvalue().decode().rstrip() + "\n"


def _calls(tree: ast.AST) -> Iterator[tuple[str, ast.Call]]:
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if name in _LITERALS:
            yield name, call


def _texts(call: ast.Call, how_many: int, where: str) -> list[str]:
    literals = [node.value for node in call.args[:how_many] if isinstance(node, ast.Constant)]
    texts = [text for text in literals if isinstance(text, str) and text]
    if len(texts) < how_many:
        raise Untranslatable(f"{where}: the text of a message must be a literal.")
    return texts


def _check_values(texts: list[str], call: ast.Call, where: str) -> None:
    given = {keyword.arg for keyword in call.keywords} | ({"count"} if len(texts) > 1 else set())
    for text in texts:
        for _, name, spec, conversion in Formatter().parse(text):
            if name is None:
                continue
            if spec or conversion or not name.isidentifier():
                raise Untranslatable(f"{where}: a value is written as a bare {{name}}.")
            if name not in given and None not in given:  # None stands for **values
                raise Untranslatable(f"{where}: no value is given for {{{name}}}.")
