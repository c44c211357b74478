"""A memory that is bounded by time."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

_V = TypeVar("_V")


class Recent(Generic[_V]):
    """Forgets each entry so many seconds after it was put in."""

    def __init__(self, life: float, now: Callable[[], float]) -> None:
        self._life, self._now = life, now
        self._entries: OrderedDict[Hashable, tuple[float, _V]] = OrderedDict()

    def put(self, key: Hashable, value: _V, since: float | None = None) -> None:
        now, entries = self._now(), self._entries
        entries[key] = now if since is None else since, value
        entries.move_to_end(key)
        while entries and abs(now - next(iter(entries.values()))[0]) > self._life:
            entries.popitem(last=False)

    def get(self, key: Hashable) -> _V | None:
        at, value = self._entries.get(key, (0, None))
        return value if self._now() - at <= self._life else None
