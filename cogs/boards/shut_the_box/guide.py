"""How to play, with an example worked out by the very rules that it explains."""

from cogs.boards.shut_the_box.wording import closing_label
from cogs.kit.voice import tr
from rules.messages import Code, Listed, Number, msg
from rules.shut_the_box.box import Box
from rules.shut_the_box.rules import Rules

_TURN = {
    "any": msg("Roll two dice, shut any open tiles that add up to the roll, and roll again."),
    "dice": msg(
        "Roll two dice, shut either the tile for their total, or both tiles that they show (so a "
        "double leaves only the total), and roll again."
    ),
    "one-tile": msg(
        "Roll two dice, shut exactly one tile: the number on either die, or their total, and roll "
        "again."
    ),
}


def guide(rules: Rules) -> str:
    box, contest = rules.box, rules.contest
    paragraphs = [
        tr(
            "Every turn starts with all the tiles open. {how_to_shut} If you can use a roll, you "
            "must. When you cannot, you are stuck, and the tiles still open count against you. "
            "Shut them all and you have **shut the box**, for a perfect 0.",
            how_to_shut=_TURN[box.closing],
        )
    ]
    if box.back_row:
        paragraphs.append(
            tr(
                "Behind the front row, 1 to 9, stands a back row, 9 to 1. Shutting a front tile "
                "frees the one behind it, even for the same roll: a 10 can shut `{tiles}`.",
                tiles=closing_label((3, -7)),
            )
        )
    if contest.together:
        paragraphs.append(
            tr("Nobody waits for a turn: you all play at once, each on your own box.")
        )
    if contest.limit:
        paragraphs.append(
            tr(
                "Scores add up, and nobody goes out until the round is over. If the last players "
                "go out together, the lowest total wins."
            )
        )
    return "\n\n".join([*paragraphs, _example(box)])


def _example(box: Box) -> str:
    closings = box.closings(box.all_open, (3, 5))
    left = (-7, -4, 3) if box.back_row else (3, 4, 7)
    return tr(
        "**Example.** With every tile open, you roll 3 and 5. You may shut {choices}. Later, with "
        "only {tiles} open, you roll two 6s. You are stuck, and score **{score}**.",
        choices=Listed((Code(closing_label(closing)) for closing in closings), "or"),
        tiles=tr("the front 3 and the back 7 and 4") if box.back_row else Listed(left),
        score=Number(box.score(left)),
    )
