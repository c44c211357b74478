"""The docs' example runs, and their links, paths and pictures lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

from tests.screenshots.__main__ import DOCS_PICTURES

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_example_of_the_rules_runs():
    failed, tried = doctest.testfile(
        str(ROOT / "docs/developers/architecture.md"), module_relative=False
    )
    assert tried and not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    links = re.findall(r"\]\(([^)#]+)", index.read_text("utf-8"))
    assert set(index.parent.rglob("*.md")) - {index.parent / link for link in links} == {index}


@pytest.mark.parametrize("name", ["architecture", "stored-formats", "adding-a-game", "testing"])
def test_the_paths_that_guide_a_newcomer_exist(name):
    page = (ROOT / f"docs/developers/{name}.md").read_text("utf-8")
    paths = re.findall(r"`((?:bot|cogs|rules|storage|tests)/[\w/.]*)`", page)
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_picture_is_shown_and_can_be_remade():
    shown = {
        (page.parent / path).resolve()
        for page in PAGES
        for path in re.findall(r'(?:src="|\]\()([^")]+\.png)', page.read_text("utf-8"))
    }
    folder = (ROOT / "docs/images").resolve()
    assert shown == set(folder.iterdir()) == {folder / f"{name}.png" for name in DOCS_PICTURES}
