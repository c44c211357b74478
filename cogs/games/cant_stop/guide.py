"""How to play, with an example."""

from cogs.kit.voice import tr, translate
from rules.games.cant_stop.rules import Rules
from rules.text.messages import msg

CLAIMS = {
    "own": msg("You cannot climb it again, but the others still can, and may conquer it too."),
    "all": msg("Nobody can climb it again, and everyone else's markers leave it."),
}
SQUARES = {
    "jump": msg(
        "A runner that would land on a rival's marker **jumps** on to the next free step. "
        "The top is always free."
    ),
    "forced": msg(
        "You **cannot stop** while a runner stands on a rival's marker below the top. "
        "Running out of time there is a bust."
    ),
}


def guide(rules: Rules) -> str:
    mountain = rules.mountain
    paragraphs = [
        tr(
            "Roll four dice and split them into two pairs. Each pair's sum is a column, 2 to 12, "
            "where a white **runner** climbs one step, starting from your marker. You must climb "
            "both columns if you can. You have only three runners, and each stays in its column "
            "for the whole turn."
        ),
        tr(
            "Then choose. **Stop**, and your markers move up to the runners for good. **Roll** "
            "again, and you may climb higher, but if no pair can move a runner you go **bust** and "
            "lose all of this turn's steps, even at the top. The Roll button shows the risk."
        ),
        tr(
            "Stop with a runner at the top to conquer its column. {what_follows} "
            "The game ends as soon as someone has {columns}.",
            what_follows=CLAIMS[mountain.claims],
            columns=mountain.to_win,
        ),
        tr(
            "**Example.** You start with 2 3 4 5, which offers `5 & 9`, `6 & 8` or `7 & 7`, and "
            "take `5 & 9`. Next, 3 3 4 4 lets your last runner climb `7 & 7`: two steps. Stop now "
            "and you keep four steps. Roll 1 1 2 2 instead, which makes no 5, 7 or 9, and you lose "
            "them all."
        ),
    ]
    if mountain.squares in SQUARES:
        paragraphs.insert(2, translate(SQUARES[mountain.squares]))
    return "\n\n".join(paragraphs)
