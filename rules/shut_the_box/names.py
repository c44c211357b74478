"""Short names for sets of rules, in a table's title and on the boards of averages."""

from rules.messages import Joined, msg_in
from rules.options import Chosen
from rules.shut_the_box.options import TILES, VARIANT

_VARIANTS = {
    "full-house": msg_in("a version of Shut the Box", "full-house"),
    "fecha-a-caixa": msg_in("a version of Shut the Box", "fecha-a-caixa"),
    "thai": msg_in("a version of Shut the Box", "thai"),
    "double-shutter": msg_in("a version of Shut the Box", "double-shutter"),
}
_PARTS_OF_SCALES = {
    **_VARIANTS,
    **{f"{tiles} tiles": words for tiles, words in TILES.choices.items()},
    "any": msg_in("a roll may shut any tiles that add up to it", "any"),
    "dice": msg_in("a roll may shut its total, or what the dice show", "dice"),
    "high-shut": msg_in("one die is allowed once the high tiles are shut", "high-shut"),
    "total-six": msg_in("one die is allowed once the tiles total six or less", "total-six"),
    "never": msg_in("one die is never allowed", "never"),
    "sum": msg_in("how open tiles are scored", "sum"),
    "digits": msg_in("how open tiles are scored", "digits"),
    "count": msg_in("how open tiles are scored", "count"),
    "2-to-go": msg_in("the first roll must shut the 2", "2-to-go"),
    "3-to-go": msg_in("the first roll must shut the 3", "3-to-go"),
    "3-down": msg_in("tiles 1, 2 and 3 start shut", "3-down"),
    "unlucky": msg_in("a roll of 7 ends the turn", "unlucky sevens"),
    "shut-wins": msg_in("shutting the box wins the game", "shut-wins"),
}


def edition(chosen: Chosen) -> str:
    return _VARIANTS.get(VARIANT.of(chosen), "")


def scale_in_words(scale: str) -> str:
    return Joined(", ", (_PARTS_OF_SCALES.get(part, part) for part in scale.split(", ")))
