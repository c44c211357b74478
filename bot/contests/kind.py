"""What a kind of contest says for itself. `Engine` does the rest.

A kind is listed in `bot.kinds`. Its cog registers its `Timers`, because they need its painter.
"""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rules.contest import A, Cause, O
from rules.pools import Event
from rules.pools.actions import CallOff, News
from rules.refusal import Refusal
from rules.tokens import Reason
from storage.contests.rows import Rows, Stored
from storage.database import Transaction

C = TypeVar("C", bound=Stored[Any])
EventNews = News | CallOff
Pages = AsyncIterator[list[dict[str, Any]]]


class Words(NamedTuple):
    staked: Callable[[int, Sequence[int]], str]
    """Takes how much is staked, and the numbers of those where it is."""
    transfers: Callable[[int], Mapping[Reason, str]]
    """Takes a number, and names each transfer that can go in or out of it."""
    own_stake: Callable[[int], str]
    """Tells a moderator that they are not impartial there."""


class Offer(NamedTuple):
    """A night or a cup that a pool could be opened on."""

    event: Event
    channel: int
    players: tuple[int, ...]


class ContestKind(ABC, Generic[C, A, O]):
    """`C` is one as it is stored, `A` an action, and `O` what the rules make of an action."""

    rows: ClassVar[Rows[Any]]
    words: ClassVar[Words]
    layer: ClassVar[int]
    """It can ride only on kinds of a lower layer, as a cup does on its tables."""

    # Its rows

    @abstractmethod
    async def load(self, tx: Transaction, server: int, number: int) -> C | None: ...

    @abstractmethod
    def missing(self) -> Refusal:
        """For somebody who asks for one that is not there."""

    # An action, in the order in which these are called

    async def refresh(self, tx: Transaction, stored: C) -> C:
        """Apply, by `write`, whatever must come before any other action."""
        return stored

    async def inform(self, tx: Transaction, stored: C, action: A) -> A:
        """The action, with whatever its rules need to know and its maker could not."""
        return action

    async def admit(self, tx: Transaction, before: C, action: A, outcome: O, now: float) -> None:
        """The server's own checks, once the rules have accepted it and before it is written."""

    @abstractmethod
    async def record(
        self, tx: Transaction, before: C, action: A, outcome: O, after: C, now: float
    ) -> C:
        """Write all that follows besides its state, log and tokens: entries, results, notices."""

    def counts_itself(self, action: A) -> bool:
        """Whether the rules refuse a repeat of it, so that its press needs no receipt."""
        return False

    def used_secrets(self, stored: C) -> Sequence[bytes]:
        """Those that its log still needs when a new one takes over."""
        return ()

    @abstractmethod
    async def after_write_off(self, tx: Transaction, server: int, number: int) -> None: ...

    # A player's part

    @abstractmethod
    async def staked(self, tx: Transaction, server: int, player: int) -> Mapping[int, int]:
        """What they still stand to lose in each, by its number."""

    @abstractmethod
    async def interests(self, tx: Transaction, server: int, player: int) -> Collection[int]:
        """Where they are not impartial, which can be where they have nothing left at stake."""

    @abstractmethod
    def export(self, tx: Transaction, server: int, player: int) -> Mapping[str, Pages]: ...

    @abstractmethod
    async def erase(self, tx: Transaction, server: int, player: int) -> None:
        """Take them out, before their wallet is emptied."""

    # Other contests

    async def riding_on(self, tx: Transaction, server: int, kind: str, number: int) -> list[int]:
        """Those of this kind that the result of that contest helps to decide."""
        return []

    async def offers(self, tx: Transaction, server: int) -> list[Offer]:
        return []

    async def hear(self, tx: Transaction, server: int, event: Event, news: EventNews) -> None:
        """News of a night or a cup, in the transaction that makes it true. It may be repeated."""

    # The audit

    async def whole(self, tx: Transaction, server: int, state: Any) -> Any:
        """A state that has just been decoded, with any parts that have rows of their own."""
        return state

    @abstractmethod
    async def findings(self, tx: Transaction, server: int, state: Any) -> list[str]:
        """Whatever in the rows that `record` wrote is at odds with the state."""

    # `Engine` supplies these two, for whoever acts on every kind.

    @abstractmethod
    async def refund(self, tx: Transaction, server: int, number: int, cause: Cause) -> None: ...

    @abstractmethod
    async def reseal(self, server: int, number: int) -> None: ...
