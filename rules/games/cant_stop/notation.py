"""How a position is typed."""

import re

from rules.games.notation import Field, roll_of, words
from rules.refusal import Refusal
from rules.text.messages import msg


def _markers(text: str) -> list[dict[str, int]]:
    return [_steps(player, "markers") for player in text.split("/")]


def _runners(text: str) -> dict[str, int]:
    return _steps(text, "runners")


def _steps(text: str, field: str) -> dict[str, int]:
    help = msg("Write `{field}` as column:step, such as `7:3 6:2`.", field=field)
    pairs = words(re.sub(r"\s*:\s*", ":", text), r"\d{1,2}:\d{1,2}", help)
    steps = {str(int(column)): int(step) for column, step in (pair.split(":") for pair in pairs)}
    if len(steps) < len(pairs):
        raise Refusal(
            msg("`{field}` names a column twice for one player.", field=field), code="column-twice"
        )
    return steps


NOTATION = (
    roll_of(4, 4),
    Field("runners", msg("Can't Stop: column and height, such as 6:2 7:5 8:1."), _runners),
    Field(
        "markers",
        msg("Can't Stop: yours, then each rival's after a slash: 7:3 / 6:2."),
        _markers,
        assumed=msg("Without `markers`, you play alone and have no steps saved."),
    ),
)
