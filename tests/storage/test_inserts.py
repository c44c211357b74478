"""An `INSERT` that names no columns breaks, or fills the wrong ones, when its table gains one."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
UNNAMED = re.compile(r"\bINSERT\s+(OR\s+\w+\s+)?INTO\s+[^\s(]+\s+(VALUES|SELECT|WITH)\b", re.I)


def strings(source):
    """Parsed, so that a statement is whole even where it is written in pieces."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.JoinedStr):
            yield "".join(p.value if isinstance(p, ast.Constant) else "x" for p in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def unnamed(source):
    return [found[0] for text in strings(source) for found in UNNAMED.finditer(text)]


def test_every_insert_names_its_columns():
    paths = [path for floor in ("storage", "bot", "cogs") for path in (ROOT / floor).rglob("*.py")]
    sources = {path.name: path.read_text("utf-8") for path in (ROOT / "storage").rglob("*.sql")}
    found = [(name, match[0]) for name, sql in sources.items() for match in UNNAMED.finditer(sql)]
    for path in paths:
        if "insert" in (source := path.read_text("utf-8")).lower():
            found += [(str(path.relative_to(ROOT)), insert) for insert in unnamed(source)]
    assert found == []


def test_the_search_finds_one_however_it_is_written():
    assert unnamed('run("INSERT INTO facts " "VALUES (?)")')
    assert unnamed('run(f"INSERT INTO {table}\\n SELECT 1")')
    assert not unnamed('run(f"INSERT INTO {table} ({columns}) VALUES (?)")')
