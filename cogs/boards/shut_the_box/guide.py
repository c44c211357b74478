"""How to play, with an example worked out by the very rules that it explains."""

from cogs.boards.shut_the_box.wording import closing_label
from rules.shut_the_box.box import Box
from rules.shut_the_box.rules import Rules
from rules.words import listed

_CLOSING = {
    "any": "shut any open tiles that add up to the roll",
    "dice": (
        "shut either the tile for their total, or both tiles that they show (so a double leaves "
        "only the total)"
    ),
    "one-tile": "shut exactly one tile: the number on either die, or their total",
}


def guide(rules: Rules) -> str:
    box, contest = rules.box, rules.contest
    paragraphs = [
        f"Every turn starts with all the tiles open. Roll two dice, {_CLOSING[box.closing]}, and "
        "roll again. If you can use a roll, you must. When you cannot, you are stuck, and the "
        "tiles still open count against you. Shut them all and you have **shut the box**, for a "
        "perfect 0."
    ]
    if box.back_row:
        paragraphs.append(
            "Behind the front row, 1 to 9, stands a back row, 9 to 1. Shutting a front tile frees "
            "the one behind it, even for the same roll: a 10 can shut `3 + back 7`."
        )
    if contest.together:
        paragraphs.append("Nobody waits for a turn: you all play at once, each on your own box.")
    if contest.limit:
        paragraphs.append(
            "Scores add up, and nobody goes out until the round is over. If the last players go "
            "out together, the lowest total wins."
        )
    return "\n\n".join([*paragraphs, _example(box)])


def _example(box: Box) -> str:
    roll = (3, 5)
    choices = listed((f"`{closing_label(c)}`" for c in box.closings(box.all_open, roll)), "or")
    if box.back_row:
        left, tiles = (-7, -4, 3), "the front 3 and the back 7 and 4"
    else:
        left = (3, 4, 7)
        tiles = listed(left)
    return (
        f"**Example.** With every tile open, you roll {roll[0]} and {roll[1]}. You may shut "
        f"{choices}. Later, with only {tiles} open, you roll two 6s. You are stuck, and score "
        f"**{box.score(left):,}**."
    )
