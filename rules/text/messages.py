"""Text for players that is English now, and can be put into any language later.

Use this below `cogs`, and for constants on every floor. Code in `cogs` that is drawing a screen
uses the same three makers from `cogs.kit.voice`, which translate at once.

    >>> msg("It is not your turn.")
    'It is not your turn.'
    >>> msg("{player} has only {amount}.", player=User(7), amount=Tokens(1200))
    '<@7> has only 1,200 tokens.'
    >>> msg_n("{count} tile is open.", "{count} tiles are open.", 3)
    '3 tiles are open.'
    >>> msg_in("button", "Roll")  # a context, for a word that has two senses
    'Roll'

Write whole sentences, as literals, with `{named}` values and no format specifications. A brace
that is meant literally is doubled. A value is shown as it is, and is never translated, unless it
is a `Phrase`: another message, or one of the classes below. A bare `int` is not grouped.

Every `Phrase` is a `str`, and equals its English. But `+`, `join` and f-strings give a plain `str`
that stays English, so put phrases together with a message, `Listed` or `Joined`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from rules.pubs import is_chat

_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))


class Wording:
    """How phrases are put into words. This one is English, and `cogs` has the others."""

    def sentence(self, text: str, context: str | None) -> str:
        """The template for a message's id."""
        return text

    def sentence_for(self, one: str, many: str, count: int, context: str | None) -> str:
        return one if count == 1 else many

    def number(self, value: float, places: int, grouped: bool) -> str:
        digits = "" if isinstance(value, int) and not places else f".{places}f"
        return format(value, f",{digits}" if grouped else digits)

    def percent(self, share: float, places: int) -> str:
        return f"{share:.{places}%}"

    def ordinal(self, number: int) -> str:
        last = 0 if number % 100 in (11, 12, 13) else number % 10
        return f"{number:,}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"

    def listed(self, items: Sequence[str], last: str) -> str:
        *most, final = items or [""]
        return f"{', '.join(most)} {last} {final}" if most else final

    def span(self, number: int, unit: str) -> str:
        """So many of a "day", "hour", "minute" or "second"."""
        return f"{number:,} {unit}{'' if number == 1 else 's'}"

    def token_name(self, count: int | None, markup: bool) -> str:
        return "token" if count == 1 else "tokens"

    def of(self, value: object) -> str:
        return value.worded(self) if isinstance(value, Phrase) else str(value)

    def fill(self, template: str, values: Mapping[str, object]) -> str:
        return template.format_map({name: self.of(value) for name, value in values.items()})


class _English(Wording):
    """A phrase is its own English, so nothing is worded twice."""

    def of(self, value: object) -> str:
        return str(value)


_ENGLISH = _English()


class Phrase(str):
    """English that remembers what it was made from, so that it can be worded again."""

    def worded(self, wording: Wording) -> str:
        raise NotImplementedError

    @classmethod
    def of_parts(cls, **parts: object) -> Self:
        blank = str.__new__(cls)
        blank.__dict__ = parts
        phrase = str.__new__(cls, blank.worded(_ENGLISH))
        phrase.__dict__ = parts
        return phrase

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (type(self), str(self)), vars(self)


def _restore(kind: type[Phrase], english: str) -> Phrase:
    return str.__new__(kind, english)


class Message(Phrase):
    """Made by `msg`, `msg_n` or `msg_in`. Its `id` and `context` find it in a catalogue."""

    id: str
    values: Mapping[str, object]
    plural: str | None = None
    count_of: int = 1
    """The number that chooses between `id` and `plural`."""
    context: str | None = None

    def worded(self, wording: Wording) -> str:
        if self.plural is None:
            template = wording.sentence(self.id, self.context)
        else:
            template = wording.sentence_for(self.id, self.plural, self.count_of, self.context)
        return wording.fill(template, self.values)


def msg(text: str, /, **values: object) -> Message:
    message = Message(text.format_map(values))
    message.id, message.values = text, values
    return message


def msg_n(one: str, many: str, count: int, /, **values: object) -> Message:
    """For a sentence that depends on a number, which it can show, grouped, as `{count}`."""
    values.setdefault("count", Number(count))
    message = Message((one if count == 1 else many).format_map(values))
    message.id, message.plural, message.count_of, message.values = one, many, count, values
    return message


def msg_in(context: str, text: str, /, **values: object) -> Message:
    """For short text that needs a hint, or whose English has another sense elsewhere."""
    message = Message(text.format_map(values))
    message.id, message.context, message.values = text, context, values
    return message


class Number(Phrase):
    """`Number(1200)` is "1,200", and `Number(2.5, places=2, signed=True)` is "+2.50"."""

    value: float
    places: int
    grouped: bool
    signed: bool

    def __new__(
        cls, value: float, places: int = 0, *, grouped: bool = True, signed: bool = False
    ) -> Self:
        return cls.of_parts(value=value, places=places, grouped=grouped, signed=signed)

    def worded(self, wording: Wording) -> str:
        if not self.signed:
            return wording.number(self.value, self.places, self.grouped)
        sign = "+" if self.value > 0 else "−" if self.value < 0 else "±"
        return sign + wording.number(abs(self.value), self.places, self.grouped)


class Percent(Phrase):
    """`Percent(0.125, places=1)` is "12.5%"."""

    share: float
    places: int

    def __new__(cls, share: float, places: int = 0) -> Self:
        return cls.of_parts(share=share, places=places)

    def worded(self, wording: Wording) -> str:
        return wording.percent(self.share, self.places)


class Ordinal(Phrase):
    """`Ordinal(22)` is "22nd"."""

    number: int

    def __new__(cls, number: int) -> Self:
        return cls.of_parts(number=number)

    def worded(self, wording: Wording) -> str:
        return wording.ordinal(self.number)


class Duration(Phrase):
    """In the largest unit that divides it: 120 is "2 minutes", and 90 is "90 seconds"."""

    seconds: int

    def __new__(cls, seconds: int) -> Self:
        return cls.of_parts(seconds=seconds)

    def worded(self, wording: Wording) -> str:
        unit, size = next((unit, size) for unit, size in _UNITS if self.seconds % size == 0)
        return wording.span(self.seconds // size, unit)


class TokenName(Phrase):
    """What the server calls its tokens: in general, or after the number `amount`.

    Pass `markup=False` for a button, a menu, a form or alt text, where nothing is escaped.
    """

    amount: int | None
    markup: bool

    def __new__(cls, amount: int | None = None, *, markup: bool = True) -> Self:
        return cls.of_parts(amount=amount, markup=markup)

    def worded(self, wording: Wording) -> str:
        return wording.token_name(self.amount, self.markup)


class Tokens(Phrase):
    """Such as "1 token" or "1,200 tokens", by the server's names. `bold` is for the number."""

    amount: int
    bold: bool
    markup: bool

    def __new__(cls, amount: int, *, bold: bool = False, markup: bool = True) -> Self:
        return cls.of_parts(amount=amount, bold=bold, markup=markup)

    def worded(self, wording: Wording) -> str:
        number = wording.number(self.amount, 0, True)
        name = wording.token_name(self.amount, self.markup)
        return f"**{number}** {name}" if self.bold else f"{number} {name}"


class Listed(Phrase):
    """`Listed([3, 5, 8], "or")` is "3, 5 or 8". `last` is "and" or "or". Items may be phrases."""

    items: tuple[object, ...]
    last: str

    def __new__(cls, items: Iterable[object], last: str = "and") -> Self:
        return cls.of_parts(items=tuple(items), last=last)

    def worded(self, wording: Wording) -> str:
        return wording.listed([wording.of(item) for item in self.items], self.last)


class Joined(Phrase):
    """`join` for sentences, lines or labels that each stand alone. It skips None and ""."""

    between: str
    items: tuple[object, ...]

    def __new__(cls, between: str, items: Iterable[object]) -> Self:
        return cls.of_parts(between=between, items=tuple(i for i in items if i not in (None, "")))

    def worded(self, wording: Wording) -> str:
        return self.between.join(map(wording.of, self.items))


class Bold(Phrase):
    item: object

    def __new__(cls, item: object) -> Self:
        return cls.of_parts(item=item)

    def worded(self, wording: Wording) -> str:
        return f"**{wording.of(self.item)}**"


class _Reference(Phrase):
    """Discord words these itself, so they are the same in every language."""

    def worded(self, wording: Wording) -> str:
        return str(self)


class Code(_Reference):
    """An option, a value or a command, as it is typed. It is not for users' own text."""

    def __new__(cls, typed: object) -> Self:
        return str.__new__(cls, f"`{typed}`")


class Channel(_Reference):
    def __new__(cls, channel_id: int) -> Self:
        return str.__new__(cls, f"<#{channel_id}>")


class User(_Reference):
    def __new__(cls, user_id: int) -> Self:
        return str.__new__(cls, f"<@{user_id}>")


class Role(_Reference):
    def __new__(cls, role_id: int) -> Self:
        return str.__new__(cls, f"<@&{role_id}>")


class Moment(_Reference):
    """In the reader's own zone. `style` is one of Discord's, where "R" reads "in 5 minutes"."""

    def __new__(cls, time: float, style: str = "R") -> Self:
        return str.__new__(cls, f"<t:{round(time)}:{style}>")


class Link(_Reference):
    """To a server, to a channel, or to a message in it."""

    def __new__(cls, server: int, channel: int | None, message: int | None = None) -> Self:
        pub = "@me" if is_chat(server) else server
        path = "/".join(str(part) for part in (pub, channel, message) if part)
        return str.__new__(cls, f"https://discord.com/channels/{path}")
