"""The proof of a cup's draw. It names nobody."""

from collections.abc import Iterable

from cogs.kit import text
from cogs.kit.screen import FELT, GREY, Screen
from cogs.kit.voice import tr
from rules.contest import Entry
from rules.cups import Cup, replay
from rules.dice import DerivedDice
from rules.refusal import Refusal
from rules.text.messages import Code
from storage.cups.rows import StoredCup


def is_true_draw(cup: Cup, log: Iterable[Entry], dice: DerivedDice) -> bool:
    """Makes the draw again, from the entries and the ratings in the log."""
    try:
        again = next((outcome.cup for outcome in replay(log, dice) if outcome.cup.seeds), None)
    except (Refusal, ValueError):
        return False
    return again is not None and again.commitment == dice.commitment and _draw(again) == _draw(cup)


def cup_screen(stored: StoredCup, *, is_true: bool) -> Screen:
    """It gives the secret away, so the draw must have been made."""
    heading = "### " + tr("The draw of cup {number}", number=stored.number)
    if not is_true:
        failed = tr("**This draw fails its check.** Please tell whoever runs the bot.")
        return Screen(heading, f"❌ {failed}", accent=GREY)
    return Screen(
        text.lines(
            heading,
            tr("✅ The secret matches the seal, and gives the same draw again."),
        ),
        tr("Players are seeded by rating, and the secret decides only between equal ratings."),
        text.lines(
            tr("**Dice seal**"),
            Code(stored.cup.commitment),
            tr("**Secret**"),
            Code(stored.dice.secret.hex()),
        ),
        accent=FELT,
    )


def _draw(cup: Cup) -> object:
    pairs = [match.players for match in cup.matches if match.round == 1]
    return cup.commitment, cup.salt, cup.seeds, pairs
