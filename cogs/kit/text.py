"""Names and numbers as they are shown, and text made to fit."""

import re
from collections.abc import Callable, Iterable, Sequence

from cogs.kit.escaping import MOST_CHARACTERS, clip, escape, isolated, one_line
from cogs.kit.voice import Voice, current, speaking, tr, tr_n, translate, voice_for
from rules.text.messages import Number, Ordinal, TokenName, Tokens, msg
from rules.text.names import is_blank, likeness
from storage.players import Person
from storage.servers import ServerSettings

LONGEST_NAME = 32
SHORTER_NAMES = (20, 14, 10, 6)
ERASED = msg("A former player")
_RIGHT_TO_LEFT = ("ar", "fa", "he", "ur")
_ROBOT, _PERSON = "🤖", "👤"


def plain_name(person: Person, width: int = MOST_CHARACTERS) -> str:
    """For a label or alt text, where nothing is markup."""
    plain = bare_name(person)
    return _isolated(clip(plain, _room_for(plain, width)))


def name(person: Person, width: int = LONGEST_NAME) -> str:
    return name_as_markup(bare_name(person), width)


def name_as_markup(plain: str, width: int = LONGEST_NAME) -> str:
    return _isolated(escape(plain, _room_for(plain, width)))


def _room_for(plain: str, width: int) -> int:
    """The names that the bot itself gives are words, which mean nothing when they are cut."""
    if len(plain) <= width:
        return width
    ours = rf"{_ROBOT} .*|{re.escape(translate(ERASED))}|{re.escape(tr('Player'))} #\d{{1,9}}"
    return len(plain) if re.fullmatch(f"\u2068?({ours})\u2069?", plain) else width


def bare_name(person: Person) -> str:
    """Not isolated. It cannot be taken for a computer, an erased player or a namesake."""
    if not person.user_id:
        return translate(ERASED)
    shown = one_line(person.name).replace(_ROBOT, _PERSON)
    if is_blank(shown):
        return f"{tr('Player')} #{person.number}"
    if person.has_namesake or likeness(shown) == likeness(translate(ERASED)):
        return f"{shown} #{person.number}"
    return shown


def _isolated(words: str) -> str:
    """In a sentence that reads from right to left, any name may be the odd one out."""
    return isolated(words, always=current().language in _RIGHT_TO_LEFT)


def voice_of(settings: ServerSettings) -> Voice:
    """The present language, with a server's own names for tokens if it has any."""
    if settings.token_name == ServerSettings.token_name and not settings.one_token:
        return voice_for(current().language)
    return voice_for(current().language, settings.token_singular, settings.token_name)


def tokens(amount: int, settings: ServerSettings) -> str:
    with speaking(voice_of(settings)):
        return translate(Tokens(amount, bold=True))


def token_title(settings: ServerSettings) -> str:
    """Their name as a label, with a capital, and not escaped."""
    with speaking(voice_of(settings)):
        return capital(translate(TokenName(markup=False)))


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def signed(amount: int) -> str:
    return translate(Number(amount, signed=True))


def when(time: float, style: str = "R") -> str:
    """Discord shows it in each reader's own zone, and counts down by itself."""
    return f"<t:{round(time)}:{style}>"


def place(number: int) -> str:
    """Never "1.", which Discord would take for a list and renumber where places are shared."""
    if number <= 3:
        return "🥇🥈🥉"[number - 1]
    return translate(Ordinal(number))


def and_more(left_out: int) -> list[str]:
    """The small line that ends a list, if it needs one."""
    return ["-# " + tr_n("and {count} more", "and {count} more", left_out)] if left_out else []


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways in which Discord might count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def pages(rows: Iterable[str], room: int = MOST_CHARACTERS) -> list[str]:
    """Whole rows, as many to a page as fit."""
    found: list[list[str]] = [[]]
    used = 0
    for row in rows:
        if found[-1] and used + length(row) > room:
            found.append([])
            used = 0
        found[-1].append(row)
        used += length(row) + 1
    return ["\n".join(page) for page in found]


def fitted(rows_at: Callable[[int], Sequence[str]], room: int, widest: int) -> list[str]:
    """One page if shorter names can make it so. `rows_at` takes the width of a name."""
    for width in (widest, *(width for width in SHORTER_NAMES if width < widest)):
        if len(found := pages(rows_at(width), room)) == 1:
            return found
    return pages(rows_at(widest), room)
