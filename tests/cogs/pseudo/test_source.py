"""What a walk could miss is found by reading the source: every refusal, and every message."""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from discord import app_commands

from cogs import locales
from cogs.kit.voice import Voice, speaking, tr, tr_in, tr_n
from cogs.locales.template import extract
from rules.text.messages import Phrase
from tests.cogs.pseudo.english import english_in

ROOT = Path(__file__).parents[3]
MAKERS = {"msg": 1, "tr": 1, "msg_n": 2, "tr_n": 2, "msg_in": 2, "tr_in": 2}
MARKUP = re.compile(r"<[#@]|<t:|<a?:\w|\*\*|~~|(^|\n)(-#|#{1,3}) |discord\.com/channels")
PATTERN = re.compile(r"<@!\?|\[0-9\]")
"""A regular expression reads the markup that people paste, and writes none."""
TERMINAL = ("bot/cli/",)
"""These talk to whoever runs the bot, in English."""

ONE_MEANING = {
    "bad-roll": 2,
    "box-shut": 2,
    "duel-needs-two": 2,
    "no-such-option": 3,
    "no-such-tile": 2,
    "own-stake": 3,
    "unknown-field": 4,
    "wagers-off": 2,
}
"""Codes that have so many wordings, which have been read and say the same thing."""


@cache
def sources():
    paths = (
        p for floor in ("bot", "cogs", "rules", "storage") for p in (ROOT / floor).rglob("*.py")
    )
    files = {path.relative_to(ROOT).as_posix(): path for path in sorted(paths)}
    return {
        file: ast.parse(path.read_text("utf-8"))
        for file, path in files.items()
        if not file.startswith(TERMINAL)
    }


@cache
def every_node():
    return [(file, node) for file, tree in sources().items() for node in ast.walk(tree)]


@cache
def nodes(kind):
    return [(file, node) for file, node in every_node() if isinstance(node, kind)]


@cache
def catalogue():
    return [entry for entry in extract() if entry.id]


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def keyword(call, name):
    return next((each.value for each in call.keywords if each.arg == name), None)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@cache
def kinds_of_refusal():
    """Each class by its file and name, with the code that it sets or inherits."""
    codes = {("rules/refusal.py", "Refusal"): None}
    for _ in range(3):  # generations
        for file, node in nodes(ast.ClassDef):
            bases = (home_of(name_of(base), file) for base in node.bases)
            if parent := next((base for base in bases if base in codes), None):
                own = [
                    line.value
                    for line in node.body
                    if isinstance(line, ast.Assign) and name_of(line.targets[0]) == "code"
                ]
                codes[file, node.name] = own[0] if own else codes[parent]
    return codes


@cache
def classes():
    homes = defaultdict(list)
    for file, node in nodes(ast.ClassDef):
        homes[node.name].append(file)
    return dict(homes)


def home_of(name, file):
    """The file and the name of a class. Of namesakes, it is the one that `file` has or imports."""
    homes = classes().get(name, [None])
    if homes[1:]:
        imports = [
            node.module.replace(".", "/")
            for where, node in nodes(ast.ImportFrom)
            if where == file and name in [alias.name for alias in node.names]
        ]
        homes = [home for home in homes if home.startswith((file, *imports))] or homes
    return homes[0], name


@cache
def refusals():
    """Where each is worded, the expression of its text, and that of its code."""
    codes, found = kinds_of_refusal(), []
    word_themselves = set()
    for file, node in nodes(ast.ClassDef):
        kind = file, node.name
        for call in ast.walk(node) if kind in codes and node.name != "Refusal" else ():
            if isinstance(call, ast.Call) and name_of(call.func) == "__init__":
                word_themselves.add(kind)
                found.append((file, call, codes[kind]))
    for file, call in nodes(ast.Call):
        if (kind := home_of(name_of(call.func), file)) in codes and kind not in word_themselves:
            found.append((file, call, codes[kind]))
    return [
        (file, call.lineno, call.args[0] if call.args else None, keyword(call, "code") or code)
        for file, call, code in found
    ]


def is_message(node, file, seen=()):
    """Follows names and functions within the file. What comes from outside it is trusted."""
    match node:
        case ast.IfExp(body=one, orelse=other):
            return is_message(one, file, seen) and is_message(other, file, seen)
        case ast.Call(func=func) if name_of(func) in MAKERS:
            return name_of(func).startswith("msg")
        case ast.Call(func=func) if name_of(func) in ("str", "format", "join", "translate"):
            return False
        case ast.Call(func=ast.Name(id="Joined"), args=[_, ast.List(elts=parts)]):
            return all(is_message(part, file, seen) for part in parts)
        case ast.Name(id=name) if seen and name in _parameters(seen[-1], file):
            return True
        case ast.Call(func=named) | (ast.Name() as named) if name_of(named) not in seen:
            name = name_of(named)
            return all(is_message(each, file, (*seen, name)) for each in _sources_of(name, file))
        case ast.Constant(value=None) if seen:
            return True
    return isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call)


def _parameters(function, file):
    found = (node for f, node in nodes(ast.FunctionDef) if (f, node.name) == (file, function))
    return {arg.arg for node in found for arg in node.args.args}


def _sources_of(name, file):
    for where, node in nodes(ast.FunctionDef):
        if where == file and node.name == name:
            yield from (n.value for n in ast.walk(node) if isinstance(n, ast.Return) and n.value)
    for where, node in nodes(ast.Assign):
        if where == file and name_of(node.targets[0]) == name:
            yield node.value


def test_every_refusal_takes_a_message_and_has_a_code():
    assert len(refusals()) > 100
    faults = []
    for file, line, text, code in refusals():
        if not is_message(text, file):
            faults.append(f"{file}:{line} needs a `msg`")
        if code is None:
            faults.append(f"{file}:{line} needs a code")
        elif isinstance(code, ast.Constant) and not re.fullmatch("[a-z]+(-[a-z]+)*", code.value):
            faults.append(f"{file}:{line} needs a code in lower case, with hyphens")
    assert not faults, "\n".join(["", *faults])


@pytest.mark.parametrize("text", ['"No."', 'f"No {a}."', 'tr("No.")', 'msg("No.") + a', "str(a)"])
def test_plain_text_is_not_taken_for_a_message(text):
    assert not is_message(ast.parse(text, mode="eval").body, "rules/refusal.py")


def test_a_code_has_one_meaning():
    wordings = defaultdict(dict)
    for file, line, text, code in refusals():
        if isinstance(code, ast.Constant):
            is_made_here = isinstance(text, ast.Call) and name_of(text.func) in MAKERS
            words = ast.unparse(text.args[0] if is_made_here else text)
            wordings[code.value][words] = f"{file}:{line}"
    faults = [
        f"{code}: {each}" for code, each in wordings.items() if len(each) > ONE_MEANING.get(code, 1)
    ]
    assert not faults, "\n".join(["Give each its own code, or add it to ONE_MEANING.", *faults])


def test_the_lower_floors_write_no_discord_markup():
    docstrings = {node.value for _, node in nodes(ast.Expr)}
    faults = [
        f"{file}:{node.lineno} {node.value!r}"
        for file, node in nodes(ast.Constant)
        if not file.startswith("cogs/")
        and file != "rules/text/messages.py"
        and node not in docstrings
        if isinstance(node.value, str)
        and MARKUP.search(node.value)
        and not PATTERN.search(node.value)
    ]
    assert not faults, "\n".join(["Use the typed values in rules/text/messages.py.", *faults])


def test_every_value_of_a_message_has_a_placeholder():
    """Extraction refuses the converse, a placeholder with no value."""
    faults = []
    for file, call in nodes(ast.Call):
        if (maker := name_of(call.func)) in MAKERS:
            texts = [arg.value for arg in call.args[: MAKERS[maker]]]
            wanted = set().union(*map(placeholders, texts))
            if unused := {each.arg for each in call.keywords} - wanted - {None}:
                faults.append(f"{file}:{call.lineno} never shows {sorted(unused)}")
    assert not faults, "\n".join(["", *faults])


def test_every_message_works_in_the_pseudo_language():
    assert len(catalogue()) > 500
    for entry in catalogue():
        texts = entry.id if entry.pluralizable else (entry.id,)
        names = sorted(set().union(*map(placeholders, texts)) - {"count"})
        values = {name: f"⟦{number}⟧" for number, name in enumerate(names)}
        with speaking(Voice(locales.PSEUDO)):
            if entry.pluralizable:
                worded = [tr_n(*texts, count, **values) for count in (1, 2)]
            elif entry.context:
                worded = [tr_in(entry.context, entry.id, count=1, **values)]
            else:
                worded = [tr(entry.id, count=1, **values)]
        for text, words in zip(texts, worded, strict=True):
            assert not english_in(words), text
            assert all(values[name] in words for name in placeholders(text) - {"count"}), text


async def test_every_description_and_choice_is_extracted(pub):
    known = {entry.id for entry in catalogue() if not entry.context}
    pseudo, faults = locales.language(locales.PSEUDO), []

    def check(where, text, value=None):
        text = text.message if isinstance(text, app_commands.locale_str) else text
        words = text.worded(pseudo) if isinstance(text, Phrase) else text
        # A choice may show the value that it stands for, which is typed in English.
        if text not in known and english_in(words.removeprefix(str(value))):
            faults.append(f"/{where}: {text!r}")

    for command in pub.bot.tree.walk_commands():
        check(command.qualified_name, command._locale_description or command.description)
        for option in getattr(command, "parameters", ()):
            where = f"{command.qualified_name} {option.display_name}"
            check(where, option.locale_description or option.description)
            for choice in option.choices:
                if choice.value not in locales.available():  # each goes by its own name
                    check(where, choice._locale_name or choice.name, choice.value)
    assert not faults, "\n".join(["", *faults])
