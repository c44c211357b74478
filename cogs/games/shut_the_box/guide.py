"""How to play, with an example worked out by the very rules that it explains."""

from cogs.games.shut_the_box.wording import closing_label
from cogs.kit.voice import tr, translate
from rules.games.shut_the_box.box import Box, Tiles
from rules.games.shut_the_box.rules import Rules
from rules.text.messages import Code, Listed, Number, msg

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
_HOUSE_RULES = {
    "2-to-go": msg("Your first roll must shut the 2, alone or with other tiles, or you are stuck."),
    "3-to-go": msg("Your first roll must shut the 3, alone or with other tiles, or you are stuck."),
    "unlucky": msg("Sevens are unlucky: a roll that adds up to 7 ends your turn."),
}


def guide(rules: Rules) -> str:
    box, contest = rules.box, rules.contest
    paragraphs = [
        tr(
            "{start} {how_to_shut} If you can use a roll, you "
            "must. When you cannot, you are stuck, and the tiles still open count against you. "
            "Shut them all and you have **shut the box**, for a perfect 0.",
            start=tr("Every turn starts with 1, 2 and 3 shut, and the other tiles open.")
            if box.at_start != box.all_open
            else tr("Every turn starts with all the tiles open."),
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
        if box.opening != "any":
            paragraphs.append(tr("The rule for the start of a turn is about the front row."))
    paragraphs += [
        translate(_HOUSE_RULES[r]) for r in (box.opening, box.sevens) if r in _HOUSE_RULES
    ]
    if contest.shut_wins:
        paragraphs.append(
            tr("Shut the box and you **win the game** when that round ends. All who shut it tie.")
            if contest.together
            else tr("Shut the box and you **win the game** at once, whatever the scores.")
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
    roll = (2, 6) if box.opening == "2-to-go" else (3, 5)
    left: Tiles = (-7, -4, 3) if box.back_row else (3, 4, 7)
    tiles = tr("the front 3 and the back 7 and 4") if box.back_row else Listed(left)
    if 3 not in box.at_start:
        left = (-7, -4) if box.back_row else (4, 7)
        tiles = tr("the back 7 and 4") if box.back_row else Listed(left)
    closings = box.closings(box.at_start, roll)
    return tr(
        "**Example.** You start by rolling {dice}. You may shut {choices}. Later, with "
        "only {tiles} open, you roll two 6s. You are stuck, and score **{score}**.",
        dice=Listed(roll),
        choices=Listed((Code(closing_label(closing)) for closing in closings), "or"),
        tiles=tiles,
        score=Number(box.score(left)),
    )
