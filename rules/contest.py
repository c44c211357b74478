"""A contest is whatever holds stakes, has deadlines and keeps a log: a table, a pool or a cup."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from rules.dice import Dice
from rules.refusal import Refusal
from rules.text.messages import msg
from rules.tokens import Account, Transfer

AT_ONCE = 0.0
"""The time at which something that should not wait falls due."""


class Cause(StrEnum):
    """Why any kind of contest can be called off. Each kind's own `Why` has these values too."""

    MODERATOR = "moderator"
    UNREACHABLE = "unreachable"
    FAULT = "fault"


class State(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def version(self) -> int: ...
    @property
    def phase(self) -> StrEnum: ...
    @property
    def commitment(self) -> str: ...
    @property
    def is_running(self) -> bool: ...


class Outcome(Protocol):
    @property
    def state(self) -> State: ...
    @property
    def transfers(self) -> Sequence[Transfer]: ...


class Entry(NamedTuple):
    """A line of a log."""

    action: Any
    at: float


S = TypeVar("S", bound=State)
A = TypeVar("A")
O = TypeVar("O", bound=Outcome)  # noqa: E741


@dataclass(frozen=True)
class Reducer(Generic[S, A, O]):
    """All that the engine needs of one kind's rules."""

    opening: type
    """The action with which every log begins."""
    open: Callable[[Any, float], O]
    apply: Callable[[S, A, Dice, float], O]
    due_at: Callable[[S], float | None]
    held: Callable[[S], Mapping[Account, int]]
    """What each of its accounts must hold."""
    presser: Callable[[Any], int | None]
    """The person who took an action, if a person did."""
    give_time: Callable[[float], A]
    reseal: Callable[[str], A]
    call_off: Callable[[Cause], A]

    def replay(self, log: Iterable[Entry], dice: Dice) -> Iterator[O]:
        """The outcome of each entry in turn."""
        state: Any = None
        for action, at in log:
            if isinstance(action, self.opening):
                outcome = self.open(action, at)
            elif state is None:
                words = msg("A log begins with the opening of its table.")
                raise Refusal(words, code="log-not-opened")
            else:
                outcome = self.apply(state, action, dice, at)
            state = outcome.state
            yield outcome
