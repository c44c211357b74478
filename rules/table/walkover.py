"""A game that nobody contested: the others left before they threw and before a turn was done."""

from collections.abc import Iterable

from rules.games.match import Moved, Step
from rules.table.state import Table


def stayer(table: Table) -> int | None:
    """The seat of the best-placed person, if all the other people forfeited without a throw."""
    match = table.game_on
    people = [n for n, seat in enumerate(table.seats) if not seat.level]
    best, *others = sorted(people, key=match.places.__getitem__)
    gone = all(seat in match.forfeited and not match.thrown[seat] for seat in others)
    return best if others and gone else None


def is_walkover(table: Table, steps: Iterable[Step]) -> bool:
    """Of a settled table. It reads the steps only if there is a `stayer`."""
    seat = stayer(table)
    if seat is None:
        return False
    for before, event, _, after in steps:
        if before.people <= {seat}:
            break
        turn_ended = after.position.turn != before.position.turn or seat not in after.due
        if isinstance(event, Moved) and event.seat == seat and turn_ended:
            return False
    return True
