"""Scenes know buttons and turns by their English. This lets them play in any language."""

import re

from cogs import locales

_MARKS = re.compile("[\u200f\u2066-\u2069]")


class Interpreter:
    """Notes the English of everything that the bot words in one language."""

    def __init__(self, code, monkeypatch):
        self._templates, self._said = {}, {}
        language = locales.language(code)
        sentence, sentence_for, fill_for = (
            language.sentence,
            language.sentence_for,
            language.fill_for,
        )

        def noted(template, english):
            self._templates[template] = english
            return template

        def noted_sentence(text, context):
            return noted(sentence(text, context), text)

        def noted_sentence_for(one, many, count, context):
            return noted(sentence_for(one, many, count, context), one if count == 1 else many)

        def noted_fill(wording, template, values):
            words = fill_for(wording, template, values)
            plain = {name: self.english(str(value)) for name, value in values.items()}
            english = self._templates.get(template, template).format_map(plain)
            self._said[_MARKS.sub("", words)] = english
            return words

        monkeypatch.setattr(language, "sentence", noted_sentence)
        monkeypatch.setattr(language, "sentence_for", noted_sentence_for)
        monkeypatch.setattr(language, "fill_for", noted_fill)

    def english(self, text):
        text = _MARKS.sub("", text).replace("👈", "👉")
        found = sorted((words for words in self._said if words in text), key=len, reverse=True)
        if not found:
            return text
        pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, found))})(?!\w)"
        return re.sub(pattern, lambda words: self._said[words[0]], text)
