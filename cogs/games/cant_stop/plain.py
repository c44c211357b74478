"""The columns without a picture: the text board, and the alt text."""

from collections.abc import Iterable, Sequence

from cogs.art.pieces import letter_of
from cogs.games import Player
from cogs.games.cant_stop.scene import Attempt, attempt_shown, state_of
from cogs.kit.escaping import clip
from cogs.kit.voice import tr, tr_in
from rules.games.cant_stop.mountain import COLUMNS
from rules.games.cant_stop.position import CantStop

_LONGEST_NAME = 32


def text(position: CantStop, players: Sequence[Player], viewer: int | None) -> str:
    """A table of heights, since four markers on one step would not fit a drawing of it."""
    attempt = attempt_shown(position)
    letters = "".join(f"{letter_of(seat):>3}" for seat in range(len(players)))
    column, top = tr_in("at most 3 letters", "Col"), tr_in("at most 3 letters", "Top")
    lines = [
        f"{column:>3} {top:>3}{letters} {tr('Runner')}",
        *(_row(position, c, attempt) for c in COLUMNS),
    ]
    if any(map(position.conquered, position.playing)):
        lines.append(tr("* conquered"))
    lines.append("")
    if attempt.roll:
        lines.append(" ".join(f"[{face}]" for face in attempt.roll))
    lines += [f"{letter_of(attempt.seat)}: {attempt.headline}", attempt.stake]
    return "```\n" + "\n".join(lines) + "\n```"


def alt_text(position: CantStop, players: Sequence[Player]) -> str:
    attempt, tops = attempt_shown(position), position.mountain.tops
    names = [clip(player.plain_name, _LONGEST_NAME) for player in players]
    sentences = [_state(state_of(position)[0], names[attempt.seat]), f"{attempt.stake}."]
    if attempt.roll:
        sentences.append(tr("Dice: {dice}.", dice=", ".join(map(str, attempt.roll))))
    if runners := _places(position, attempt.runners.items()):
        sentences.append(
            tr("Fallen runners: {places}.", places=runners)
            if attempt.bust
            else tr("Runners: {places}.", places=runners)
        )
    for seat, heights in enumerate(position.markers):
        markers = _places(position, ((c, heights[c]) for c in COLUMNS if heights[c]))
        sentences.append(f"{names[seat]} ({letter_of(seat)}): {markers or tr('no markers')}.")
    if position.closed:
        closed = ", ".join(map(str, sorted(position.closed)))
        sentences.append(tr("Closed: {columns}.", columns=closed))
    heights_in_words = ", ".join(str(tops[column]) for column in COLUMNS)
    top = heights_in_words if min(tops[2:]) < max(tops) else max(tops)
    return " ".join([*sentences, tr("Columns 2 to 12 are {heights} steps high.", heights=top)])


def _state(state: str, name: str) -> str:
    match state:
        case "starting":
            return tr("{player}: to roll.", player=name)
        case "climbing":
            return tr("{player}: climbing.", player=name)
        case "deciding":
            return tr("{player}: roll or stop.", player=name)
        case "held":
            return tr("{player}: on a rival's marker, and must roll.", player=name)
        case "bust":
            return tr("{player}: bust.", player=name)
        case "stop":
            return tr("{player}: stopped.", player=name)
        case "timeout":
            return tr("{player}: out of time.", player=name)
    return tr("{player}: wins.", player=name)


def _row(position: CantStop, column: int, attempt: Attempt) -> str:
    top = position.mountain.tops[column]
    heights = (own[column] for own in position.markers)
    cells = "".join(f"{'*' if at == top else at or '·':>3}" for at in heights)
    note = tr_in("a column", "closed") if column in position.closed else ""
    if reached := attempt.runners.get(column):
        note = tr("lost {step}", step=reached) if attempt.bust else tr("at {step}", step=reached)
    return f"{column:>3}{top:>4}{cells} {note}".rstrip()


def _places(position: CantStop, pieces: Iterable[tuple[int, int]]) -> str:
    tops = position.mountain.tops
    return ", ".join(
        tr("{column} at top", column=column)
        if at == tops[column]
        else tr("{column} at {step}", column=column, step=at)
        for column, at in pieces
    )
