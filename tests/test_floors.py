"""What import-linter cannot see: no cog opens a write, and only `storage/` holds SQL."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SQL = re.compile(
    r"\b(SELECT\s|INSERT\s+(OR|INTO)\b|UPDATE\s.*\bSET\b|DELETE\s+FROM\b|WHERE\s|ORDER\s+BY\b"
    r"|(CREATE|ALTER|DROP)\s+(TABLE|INDEX)\b|PRAGMA\s|VACUUM\b)",
    re.DOTALL,
)


def opens_a_write(node):
    """Pictures and files have a `write` too, but nobody enters theirs."""
    match node:
        case ast.Attribute(attr="serving"):
            return True
        case ast.Attribute(attr="write", value=owner):
            return ast.unparse(owner).endswith("database")
        case ast.withitem(context_expr=ast.Call(func=ast.Attribute(attr="write"))):
            return True
    return False


def is_sql(node):
    match node:
        case ast.Constant(value=str(words)):
            return bool(SQL.search(words))
        case ast.Attribute(value=ast.Name(id="tx"), attr="run" | "row" | "rows" | "value"):
            return True
    return False


def found_in(source, is_wrong):
    return [ast.unparse(node) for node in ast.walk(ast.parse(source)) if is_wrong(node)]


def offenders(floor, is_wrong):
    files = list((ROOT / floor).rglob("*.py"))
    assert files
    return [
        f"{file.relative_to(ROOT)}: {code}"
        for file in files
        for code in found_in(file.read_text("utf-8"), is_wrong)
    ]


def test_no_cog_opens_a_write():
    assert offenders("cogs", opens_a_write) == [], "give it a function in bot/"


@pytest.mark.parametrize("floor", ["rules", "bot", "cogs"])
def test_only_storage_holds_sql(floor):
    assert offenders(floor, is_sql) == [], "give it a function in storage/"


@pytest.mark.parametrize(
    ("is_wrong", "source"),
    [
        (opens_a_write, "async with self.context.serving(server) as tx: ..."),
        (opens_a_write, "async with lock, db.write(server) as tx: ..."),
        (opens_a_write, "await stack.enter_async_context(self._database.write(server))"),
        (is_sql, "sql = f'SELECT {column} FROM players'"),
        (is_sql, "sql = 'DELETE FROM players'"),
        (is_sql, "await tx.run(sql, server)"),
    ],
)
def test_a_breach_is_noticed(is_wrong, source):
    assert found_in(source, is_wrong)
