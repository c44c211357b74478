"""The language that the bot is speaking now, and the words that it has for tokens.

While drawing a screen, write text with `tr`, `tr_n` and `tr_in`. They take what `msg`, `msg_n` and
`msg_in` in `rules.text.messages` take, and give a plain `str` in the current voice:

    tr("{player} wins {pot}.", player=name, pot=Tokens(pot, bold=True))
    tr_n("{count} game played", "{count} games played", games)
    tr_in("button", "Roll")

Never call them while a module loads. A constant is a `msg`, as is all text from a lower floor, and
`translate(message)` puts it into the current voice. A message that is a value of another needs no
`translate`. A `Refusal` always takes a `msg`, and is translated when it is reported.

An interaction is handled in its user's voice, which suits a private answer. For a public one, or
outside an interaction, use `with speaking(...)` and a voice from `cogs.kit.audience`. A task
inherits the voice that started it. A cache of translated text must have `current()` in its key.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property, lru_cache

from cogs import locales
from cogs.kit.escaping import escape, one_line
from rules.text.messages import Number, Phrase, Wording


@dataclass(frozen=True)
class Voice:
    language: str = locales.ENGLISH
    one_token: str | None = None
    many_tokens: str | None = None
    """The server's own names for tokens, as typed. Without them, the language has its words."""

    @cached_property
    def wording(self) -> Wording:
        return _Speaker(self) if self.many_tokens else locales.language(self.language)

    @cached_property
    def is_plain(self) -> bool:
        """Whether every message already reads as it should."""
        return self.language == locales.ENGLISH and not self.many_tokens


class _Speaker(Wording):
    """A language, with one server's names for tokens."""

    def __init__(self, voice: Voice) -> None:
        self._language = locales.language(voice.language)
        self._many = voice.many_tokens or ""
        self._one = voice.one_token or self._many

    def token_name(self, count: int | None, markup: bool) -> str:
        name = self._one if count is not None and self._language.is_singular(count) else self._many
        return escape(name) if markup else one_line(name)

    def sentence(self, text: str, context: str | None) -> str:
        return self._language.sentence(text, context)

    def sentence_for(self, one: str, many: str, count: int, context: str | None) -> str:
        return self._language.sentence_for(one, many, count, context)

    def fill(self, template: str, values: Mapping[str, object]) -> str:
        return self._language.fill_for(self, template, values)

    def number(self, value: float, places: int, grouped: bool) -> str:
        return self._language.number(value, places, grouped)

    def percent(self, share: float, places: int) -> str:
        return self._language.percent(share, places)

    def ordinal(self, number: int) -> str:
        return self._language.ordinal(number)

    def listed(self, items: Sequence[str], last: str) -> str:
        return self._language.listed(items, last)

    def span(self, number: int, unit: str) -> str:
        return self._language.span(number, unit)


voice_for = lru_cache(maxsize=256)(Voice)
"""A `Voice` that has worked out its wording already."""

ENGLISH = Voice()
_voice = ContextVar("voice", default=ENGLISH)


def current() -> Voice:
    return _voice.get()


@contextmanager
def speaking(voice: Voice) -> Iterator[None]:
    token = _voice.set(voice)
    try:
        yield
    finally:
        _voice.reset(token)


def speak(voice: Voice) -> None:
    """For the rest of this task."""
    _voice.set(voice)


def translate(text: str) -> str:
    """A message or any other phrase, in the current voice. A plain `str` stays as it is."""
    voice = _voice.get()
    if voice.is_plain or not isinstance(text, Phrase):
        return text
    return text.worded(voice.wording)


def tr(text: str, /, **values: object) -> str:
    voice = _voice.get()
    if voice.is_plain:
        return text.format_map(values)
    return voice.wording.fill(voice.wording.sentence(text, None), values)


def tr_n(one: str, many: str, count: int, /, **values: object) -> str:
    """For a sentence that depends on a number, which it can show, grouped, as `{count}`."""
    voice = _voice.get()
    if voice.is_plain:
        return (one if count == 1 else many).format_map({"count": f"{count:,}"} | values)
    template = voice.wording.sentence_for(one, many, count, None)
    return voice.wording.fill(template, {"count": Number(count)} | values)


def tr_in(context: str, text: str, /, **values: object) -> str:
    """For short text that needs a hint, or whose English has another sense elsewhere."""
    voice = _voice.get()
    if voice.is_plain:
        return text.format_map(values)
    return voice.wording.fill(voice.wording.sentence(text, context), values)
