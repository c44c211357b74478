"""One box: which tiles a roll may shut, and what the open ones score."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rules.games.game import Roll

Tiles = tuple[int, ...]
"""In ascending order. A tile of the back row is negative: -7 is the 7 behind the 3."""

_TO_GO = {"2-to-go": 2, "3-to-go": 3}


def in_front_of(back_tile: int) -> int:
    return 10 + back_tile


@dataclass(frozen=True)
class Box:
    tiles: int = 9
    closing: str = "any"
    """`any`, `dice`, or the Thai `one-tile`."""
    one_die: str = "high-shut"
    scoring: str = "sum"
    back_row: bool = False
    opening: str = "any"
    """`any`, `2-to-go`, `3-to-go` or `3-down`. It is about tiles of the front row."""
    sevens: str = "plain"

    @property
    def all_open(self) -> Tiles:
        front = range(1, self.tiles + 1)
        return (*range(-self.tiles, 0), *front) if self.back_row else tuple(front)

    @property
    def at_start(self) -> Tiles:
        """The tiles that are open when a turn begins."""
        return without(self.all_open, (1, 2, 3)) if self.opening == "3-down" else self.all_open

    def must_shut(self, open_tiles: Tiles) -> int | None:
        """The tile that any closing must include, if there is one."""
        tile = _TO_GO.get(self.opening)
        return tile if tile and open_tiles == self.all_open else None

    def is_unlucky(self, roll: Roll) -> bool:
        return self.sevens == "unlucky" and sum(roll) == 7

    def allows_one_die(self, open_tiles: Tiles) -> bool:
        if self.one_die == "high-shut":
            return max(open_tiles) <= 6
        if self.one_die == "total-six":
            exposed = (t for t in open_tiles if t > 0 or in_front_of(t) not in open_tiles)
            return sum(map(abs, exposed)) <= 6
        return False

    def closings(self, open_tiles: Tiles, roll: Roll) -> tuple[Tiles, ...]:
        """Each lists its tiles in descending order. The shortest come first."""
        if self.is_unlucky(roll):
            return ()
        offered, needed = self._fitting(open_tiles, roll), self.must_shut(open_tiles)
        return tuple(tiles for tiles in offered if needed in tiles) if needed else offered

    def _fitting(self, open_tiles: Tiles, roll: Roll) -> tuple[Tiles, ...]:
        total = sum(roll)
        if self.closing == "any":
            return _adding_up(open_tiles, total)
        offered: list[Tiles] = [(total,)]
        faces = tuple(sorted(set(roll) - {total}, reverse=True))
        if self.closing == "one-tile":
            offered += [(face,) for face in faces]
        elif len(faces) == 2:
            offered.append(faces)
        return tuple(tiles for tiles in offered if all(tile in open_tiles for tile in tiles))

    def score(self, open_tiles: Tiles) -> int:
        if self.back_row:
            return sum(2 * tile if tile > 0 else -tile for tile in open_tiles)
        if self.scoring == "count":
            return len(open_tiles)
        if self.scoring == "digits":
            # Repeating each numeral sorts them as they compare side by side: 10, 1, 12, 2.
            return int("".join(sorted(map(str, open_tiles), key=lambda text: text * 3)) or 0)
        return sum(open_tiles)


def without(open_tiles: Tiles, closing: Tiles) -> Tiles:
    return tuple(tile for tile in open_tiles if tile not in closing)


@lru_cache(maxsize=4096)
def _adding_up(open_tiles: Tiles, total: int) -> tuple[Tiles, ...]:
    def uncovered(tiles: Tiles) -> bool:
        left = without(open_tiles, tiles)
        return not any(tile < 0 and in_front_of(tile) in left for tile in tiles)

    return tuple(sorted(filter(uncovered, _subsets(open_tiles[::-1], total)), key=len))


def _subsets(tiles: Tiles, total: int) -> Iterator[Tiles]:
    for index, tile in enumerate(tiles):
        if abs(tile) == total:
            yield (tile,)
        elif abs(tile) < total:
            for rest in _subsets(tiles[index + 1 :], total - abs(tile)):
                yield (tile, *rest)
