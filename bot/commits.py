"""Whether the command or press in hand has taken effect, which it may do only once.

Each interaction is served by a task of its own, so a context variable belongs to it alone.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar

from rules.refusal import Refusal, Stale
from rules.text.messages import msg
from storage.database import Database, Transaction, Unavailable, Unconfirmed, Violation
from storage.due import receipts

_interaction: ContextVar[int | None] = ContextVar("interaction", default=None)
_took_effect = ContextVar("took_effect", default=False)


class Repeat(Refusal):
    """The interaction was delivered twice. Whoever counted it answers it."""

    code = "repeat"

    def __init__(self) -> None:
        super().__init__(
            msg("That went through, but the bot could not show you. Do not do it again.")
        )


def begin(interaction: int) -> None:
    _interaction.set(interaction)


def note() -> None:
    _took_effect.set(True)


def took_effect() -> bool:
    return _took_effect.get()


def uncounted() -> int | None:
    """The interaction in hand, unless it has taken effect already."""
    return None if took_effect() else _interaction.get()


async def leave_receipt(tx: Transaction, interaction: int | None) -> None:
    """Call it last in the write, where it costs no round trip, and within `refusing_repeats`."""
    if interaction:
        await receipts.add(tx, interaction)


@asynccontextmanager
async def refusing_repeats(database: Database) -> AsyncIterator[None]:
    """A repeat fails at its receipt, unless the first delivery's work has it refused sooner.

    A receipt also proves a commit whose answer was lost. Without one, it may yet be under way.
    """
    try:
        yield
    except Stale:  # as a repeated move is, which only redraws
        raise
    except (Refusal, Violation):
        if await _has_receipt(database):
            raise Repeat from None
        raise
    except Unconfirmed:
        with suppress(Unavailable):
            if await _has_receipt(database):
                note()
        raise


async def _has_receipt(database: Database) -> bool:
    if interaction := uncounted():
        async with database.read() as tx:
            return await receipts.has(tx, interaction)
    return False
