"""The columns without a picture: the text board, and the alt text."""

from collections.abc import Iterable, Sequence

from cogs.art.pieces import letter_of
from cogs.boards import Player
from cogs.boards.cant_stop.scene import Attempt, attempt_shown
from rules.cant_stop.mountain import COLUMNS
from rules.cant_stop.position import CantStop

_LONGEST_NAME = 32


def text(position: CantStop, players: Sequence[Player], viewer: int | None) -> str:
    """A table of heights, since four markers on one step would not fit a drawing of it."""
    attempt = attempt_shown(position)
    letters = "".join(f"{letter_of(seat):>3}" for seat in range(len(players)))
    lines = [f"Col Top{letters} Runner", *(_row(position, c, attempt) for c in COLUMNS)]
    if any(map(position.conquered, position.playing)):
        lines.append("* conquered")
    lines.append("")
    if attempt.roll:
        lines.append(" ".join(f"[{face}]" for face in attempt.roll))
    lines += [f"{letter_of(attempt.seat)}: {attempt.headline}", attempt.stake]
    return "```\n" + "\n".join(lines) + "\n```"


def alt_text(position: CantStop, players: Sequence[Player]) -> str:
    attempt, tops = attempt_shown(position), position.mountain.tops
    names = [player.plain_name[:_LONGEST_NAME] for player in players]
    sentences = [f"{names[attempt.seat]}: {attempt.headline.rstrip('!?').lower()}", attempt.stake]
    if attempt.roll:
        sentences.append("Dice: " + ", ".join(map(str, attempt.roll)))
    if attempt.runners:
        fallen = "Fallen runners" if attempt.bust else "Runners"
        sentences.append(f"{fallen}: {_places(position, attempt.runners.items())}")
    for seat, heights in enumerate(position.markers):
        markers = _places(position, ((c, heights[c]) for c in COLUMNS if heights[c]))
        sentences.append(f"{names[seat]} ({letter_of(seat)}): {markers or 'no markers'}")
    if position.closed:
        sentences.append("Closed: " + ", ".join(map(str, sorted(position.closed))))
    heights_in_words = ", ".join(str(tops[column]) for column in COLUMNS)
    top = heights_in_words if min(tops[2:]) < max(tops) else max(tops)
    return ". ".join([*sentences, f"Columns 2 to 12 are {top} steps high."])


def _row(position: CantStop, column: int, attempt: Attempt) -> str:
    top = position.mountain.tops[column]
    heights = (own[column] for own in position.markers)
    cells = "".join(f"{'*' if at == top else at or '·':>3}" for at in heights)
    note = "closed" if column in position.closed else ""
    if reached := attempt.runners.get(column):
        note = f"{'lost' if attempt.bust else 'at'} {reached}"
    return f"{column:>3}{top:>4}{cells} {note}".rstrip()


def _places(position: CantStop, pieces: Iterable[tuple[int, int]]) -> str:
    tops = position.mountain.tops
    return ", ".join(f"{column} at {'top' if at == tops[column] else at}" for column, at in pieces)
