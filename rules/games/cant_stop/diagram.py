"""Can't Stop in a terminal."""

from collections.abc import Iterable, Sequence

from rules.games.cant_stop.mountain import COLUMNS
from rules.games.cant_stop.position import CantStop
from rules.text.words import count


def board(position: CantStop, seat: int, names: Sequence[str]) -> str:
    tops, runners = position.mountain.tops, dict(position.runners)
    lines = [
        _line(COLUMNS, "column"),
        _line(("x" if column in position.closed else tops[column] for column in COLUMNS), "top"),
        *(
            _line(
                (position.markers[n][column] for column in COLUMNS), f"{name}, {score(position, n)}"
            )
            for n, name in enumerate(names)
        ),
    ]
    if runners:
        lines.append(_line((runners.get(column, 0) for column in COLUMNS), "runners"))
    if runners and not position.roll:
        steps, bust = count(position.at_risk(seat), "step"), float(position.bust_chance(seat))
        lines.append(f"Another roll risks {steps}, with a {bust:.0%} chance of a bust.")
        if position.held_in(seat):
            lines.append("A runner is on a rival's marker, so you must roll.")
    return "\n".join(lines)


def news(before: CantStop, after: CantStop, seat: int, names: Sequence[str]) -> str:
    if after.turn == before.turn or after.last is None:
        return ""
    steps = count(after.last.steps, "step")
    outcome = f"busts, and loses {steps}" if after.last.how == "bust" else f"keeps {steps}"
    return f"{names[seat]} {outcome}."


def score(position: CantStop, seat: int) -> str:
    return f"{len(position.conquered(seat))} of {count(position.mountain.to_win, 'column')}"


def _line(cells: Iterable[int | str], label: str) -> str:
    return " ".join(f"{cell or '.':>2}" for cell in cells) + f"   {label}"
