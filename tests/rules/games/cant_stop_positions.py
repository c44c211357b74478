"""Positions and games of Can't Stop for the strategy's tests."""

from dataclasses import replace

from rules.games.cant_stop.mountain import COLUMNS, Mountain
from rules.games.cant_stop.position import CantStop

CLASSIC, TEN = Mountain("classic", "all"), Mountain("ten", "own")


def arranged(mountain, *markers, runners=(), roll=(), closed=()):
    """Seat 0 is climbing. Markers and runners are heights by column."""
    return replace(
        CantStop.begin(mountain, len(markers), 0),
        markers=tuple(tuple(own.get(c, 0) for c in range(COLUMNS.stop)) for own in markers),
        runners=tuple(sorted(dict(runners).items())),
        roll=roll,
        closed=frozenset(closed),
    )


def thrower(chance):
    return lambda _seat, dice: tuple(chance.randint(1, 6) for _ in range(dice))


def positions_of_a_game(mountain, players, chance, choose):
    position = CantStop.begin(mountain, players, chance.randrange(players))
    while position.due:
        yield position
        position = position.play(position.seat, choose(position), thrower(chance))
