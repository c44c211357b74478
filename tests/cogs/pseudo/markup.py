"""Finds the bold or struck-out text that Discord, or the demo, would show with its signs."""

import re

from discord import ui
from markdown_it import MarkdownIt

from cogs import locales
from cogs.kit.fitting import fit
from cogs.kit.voice import Voice, speaking

_COMMONMARK = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
_SIGNS = re.compile(r"\*\*|~~")
_CODE = re.compile(r"```.*?```|`[^`]*`", re.DOTALL)
_PAIRED = re.compile(r"(\*\*|~~)(.+?)\1")
_ADDED_BY_THE_WALK = re.compile("[\ue000-\uf8ff\N{WORD JOINER}]")
AWKWARD = "🥇?"
"""A value with no letter at either end."""


def shows_its_signs(markdown):
    markdown = re.sub(r"\\.", "?", markdown)
    in_discord = _CODE.sub("?", markdown)
    while _PAIRED.search(in_discord):
        in_discord = _PAIRED.sub(r"\2", in_discord)
    (inline,) = _COMMONMARK.parseInline(markdown)
    in_the_demo = [token.content for token in inline.children if token.type == "text"]
    return any(map(_SIGNS.search, [in_discord, *in_the_demo]))


def faults(texts, places, codes):
    """Each line of the walk as each language lays it out, and each message as it words it."""
    lines = {
        _ADDED_BY_THE_WALK.sub("", line)
        for text in texts
        for line in _CODE.sub("`?`", text).splitlines()
        if _SIGNS.search(line)
    }
    messages = {said for place in places for said in place.said}
    found = []
    for code in codes:
        worded = filter(_SIGNS.search, (_worded(said, code) for said in messages))
        sent = (_as_sent(line, code) for line in {*lines, *worded})
        found += [f"{code}: markup shows in {line!r}" for line in sent if shows_its_signs(line)]
    return sorted(found)


def _worded(said, code):
    language = locales.language(code)
    if said.plural is None:
        template = language.sentence(said.english, said.context)
    else:
        template = language.sentence_for(said.english, said.plural, said.count, said.context)
    return language.fill(template, dict.fromkeys(re.findall(r"\{(\w+)", template), AWKWARD))


def _as_sent(markdown, code):
    display = ui.TextDisplay(markdown)
    with speaking(Voice(code)):
        fit(ui.LayoutView().add_item(display))
    return display.content
