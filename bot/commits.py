"""Whether the command or press in hand has taken effect.

Each interaction is served by a task of its own, so a context variable belongs to it alone.
"""

from contextvars import ContextVar

_took_effect = ContextVar("took_effect", default=False)


def note() -> None:
    _took_effect.set(True)


def took_effect() -> bool:
    return _took_effect.get()
