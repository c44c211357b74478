"""Whether the walk's screens would fit Discord's limits in each real language.

The walk runs once. Each message is tagged with a character of its own, so that whatever was sent
shows which messages it was made of. It is then measured with their translations in their place.
"""

import re
from string import Formatter
from typing import NamedTuple

from cogs import locales
from cogs.locales.pseudo import Pseudo
from tests.wire.messages import BUTTON, LABEL, TEXT_INPUT

_FIRST_TAG = 0xE000
_TAG = re.compile("[\ue000-\uf8ff]")
_TEXT_DISPLAY = 10


class Said(NamedTuple):
    context: str | None
    english: str
    plural: str | None = None
    count: int = 1

    def growth(self, language):
        if self.plural is None:
            english, words = self.english, language.sentence(self.english, self.context)
        else:
            english = self.english if self.count == 1 else self.plural
            words = language.sentence_for(self.english, self.plural, self.count, self.context)
        return _length(words) - _length(english)


class Place(NamedTuple):
    kind: str
    most: int
    in_english: int
    said: tuple[Said, ...]

    def length(self, language):
        return self.in_english + sum(said.growth(language) for said in self.said)


class Tags:
    def __init__(self, monkeypatch):
        self._tags, self._said = {}, {}
        sentence, sentence_for = Pseudo.sentence, Pseudo.sentence_for

        def tagged(pseudo, text, context):
            return self._tag(Said(context, text)) + sentence(pseudo, text, context)

        def tagged_for(pseudo, one, many, count, context):
            tag = self._tag(Said(context, one, many, min(abs(count), 2)))
            return tag + sentence_for(pseudo, one, many, count, context)

        monkeypatch.setattr(Pseudo, "sentence", tagged)
        monkeypatch.setattr(Pseudo, "sentence_for", tagged_for)

    def place(self, kind, most, text):
        said = tuple(self._said[tag] for tag in _TAG.findall(text))
        return Place(kind, most, len(text) - len(said), said)

    def _tag(self, said):
        if (said.context or "").startswith("typed:"):
            return ""
        tag = self._tags.setdefault(said, chr(_FIRST_TAG + len(self._tags)))
        self._said[tag] = said
        return tag


def places_in(calls, tags):
    for call in calls:
        if "/applications/" not in call.path:
            fields = list(_fields(call.body))
            screen = "".join(text for kind, _, text in fields if kind == "screen")
            for kind, most, text in [*fields, ("screen", 4_000, screen)]:
                # What was clipped in the walk is clipped by design, as a long name is.
                if _TAG.search(text) and not (len(text) >= most - 2 and text.endswith("…")):
                    yield tags.place(kind, most, text)


def faults(places, codes):
    found = set()
    for code in codes:
        language = locales.language(code)
        for place in places:
            if (length := place.length(language)) > place.most:
                worst = max(place.said, key=lambda said: said.growth(language)).english
                found.add(f"{code}: a {place.kind} is {length - place.most} too long: {worst!r}")
    return sorted(found)


def _fields(node):
    if isinstance(node, list):
        for item in node:
            yield from _fields(item)
    elif isinstance(node, dict):
        for key, value in node.items():
            if not isinstance(value, str):
                yield from _fields(value)
            elif limit := _limit(node, key):
                yield *limit, value


def _limit(node, key):
    kind = node.get("type")
    if key == "content":
        return ("screen", 4_000) if kind == _TEXT_DISPLAY else ("notice", 2_000)
    if key == "label":
        return {BUTTON: ("button", 80), LABEL: ("form label", 45)}.get(kind, ("option", 100))
    if key == "description":
        return ("alt text", 1_024) if "media" in node else ("description", 100)
    if key == "placeholder":
        return "placeholder", 100 if kind == TEXT_INPUT else 150
    return {"title": ("form title", 45), "name": ("name", 100)}.get(key)


def _length(template):
    return sum(len(words) for words, *_ in Formatter().parse(template))
