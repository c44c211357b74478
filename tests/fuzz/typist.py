"""What the targets share. The first byte of typed text chooses its language."""

from cogs import locales
from cogs.kit.escaping import MOST_CHARACTERS
from cogs.kit.voice import Voice, speaking, translate
from rules.refusal import Refusal

VOICES = [Voice(code) for code in locales.available()]


def typed(data):
    """Discord sends only whole characters."""
    return VOICES[sum(data[:1]) % len(VOICES)], data[1:].decode(errors="ignore")


def in_english(texts):
    return [b"\0" + text.encode() for text in texts]


def in_every_language(messages):
    """Each voice's first byte, with each entry of these lists as it has them."""
    for number, voice in enumerate(VOICES):
        with speaking(voice):
            lists = [translate(message).replace("،", ",") for message in messages]
        yield from ((bytes([number]), each.strip()) for one in lists for each in one.split(","))


def vocabulary(module):
    """Every list of words that a module's reader knows, in every language."""
    found = []
    for value in vars(module).values():
        many = value.values() if isinstance(value, dict) else value
        found += many if isinstance(value, dict | tuple) else [value]
    lists = [each for each in found if (getattr(each, "context", "") or "").startswith("typed")]
    return [word for _, word in in_every_language(lists)]


def attempt(reader, *args, **named):
    """The value, or None after a refusal that can be shown."""
    try:
        return reader(*args, **named)
    except Refusal as refusal:
        assert refusal.code != Refusal.code, refusal
        assert 0 < len(translate(refusal.message).encode().decode()) <= MOST_CHARACTERS, refusal
        return None
