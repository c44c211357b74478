"""Short names for sets of rules, in a table's title and on the boards of averages."""

from rules.games.options import Chosen
from rules.games.shut_the_box.options import TILES, VARIANT
from rules.text.messages import Joined, msg_in

_VARIANTS = {
    "full-house": msg_in("a version of Shut the Box", "Full House"),
    "fecha-a-caixa": msg_in("a version of Shut the Box", "Fecha a Caixa"),
    "thai": msg_in("a version of Shut the Box", "Thai"),
    "double-shutter": msg_in("a version of Shut the Box", "Double Shutter"),
}
_PARTS_OF_SCALES = {
    **_VARIANTS,
    **{f"{tiles} tiles": words for tiles, words in TILES.choices.items()},
    "dice": msg_in("a roll may shut its total, or what the dice show", "shut as the dice show"),
    "total-six": msg_in("one die is allowed once the tiles total six or less", "one die from 6"),
    "never": msg_in("one die is never allowed", "always two dice"),
    "digits": msg_in("how open tiles are scored", "scored as digits"),
    "count": msg_in("how open tiles are scored", "a point a tile"),
    "2-to-go": msg_in("the first roll must shut the 2", "the 2 goes first"),
    "3-to-go": msg_in("the first roll must shut the 3", "the 3 goes first"),
    "3-down": msg_in("tiles 1, 2 and 3 start shut", "1 to 3 start shut"),
    "unlucky": msg_in("a roll of 7 ends the turn", "unlucky sevens"),
    "shut-wins": msg_in("shutting the box wins the game", "a shut box wins"),
}
_GOES_WITHOUT_SAYING = ("any", "high-shut", "sum")


def edition(chosen: Chosen) -> str:
    return _VARIANTS.get(VARIANT.of(chosen), "")


def scale_in_words(scale: str) -> str:
    parts = (part for part in scale.split(", ") if part not in _GOES_WITHOUT_SAYING)
    return Joined(", ", (_PARTS_OF_SCALES.get(part, part) for part in parts))
