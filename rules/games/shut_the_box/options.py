"""The options of Shut the Box."""

from rules.games.options import AnyOption, Chosen, Option
from rules.text.messages import msg, msg_n

VARIANT = Option(
    "variant",
    msg("A well-known version of the game."),
    "plain",
    {
        "plain": msg("The plain game"),
        "full-house": msg("Full House: 12 tiles"),
        "fecha-a-caixa": msg("Fecha a Caixa: up to four play at once"),
        "thai": msg("Thai: shut one tile, for either die or the total"),
        "double-shutter": msg("Double Shutter: a second row behind the first"),
    },
    in_lobby=True,
    explained={
        "full-house": msg("The box has 12 tiles in place of 9, so it is much harder to shut."),
        "fecha-a-caixa": msg("Each player has 10 tiles, and nobody waits for a turn."),
        "thai": msg("Each roll shuts a single tile, and you always throw both dice."),
        "double-shutter": msg("Each tile hides another, and open tiles in front score double."),
    },
)
CLOSING = Option(
    "closing",
    msg("Which tiles a roll may shut."),
    "any",
    {
        "any": msg("Shut any tiles that add up to the roll"),
        "dice": msg("Shut the total, or both tiles that the dice show"),
    },
    in_lobby=True,
)
ONE_DIE = Option(
    "one-die",
    msg("When a player may roll one die instead of two."),
    "high-shut",
    {
        "high-shut": msg("You may roll one die once all tiles above 6 are shut"),
        "total-six": msg("You may roll one die once the open tiles add up to 6 or less"),
        "never": msg("Always two dice"),
    },
)
SCORING = Option(
    "scoring",
    msg("How the open tiles are scored."),
    "sum",
    {
        "sum": msg("Score the sum of the open tiles"),
        "digits": msg("Score the open tiles read as one number"),
        "count": msg("Score one for each open tile"),
    },
    in_lobby=True,
)
TILES = Option(
    "tiles",
    msg("The size of the box."),
    9,
    {n: msg_n("{count} tile", "{count} tiles", n) for n in (9, 10, 12)},
    in_lobby=True,
)
ROUNDS = Option(
    "rounds",
    msg("How many turns everyone plays. Scores add up."),
    1,
    {n: msg_n("{count} round", "{count} rounds", n) for n in (1, 3, 5, 10)},
    span=range(1, 21),
    in_lobby=True,
    in_odds=False,
)
LIMIT = Option(
    "limit",
    msg(
        "Elimination: reach this total and you are out. Try 45 (sum), 10 (count) or 5000 (digits)."
    ),
    0,
    span=range(1, 10**15 + 1),
    in_odds=False,
)
TIES = Option(
    "ties",
    msg("What happens when the best scores are equal."),
    "share",
    {"share": msg("Tied winners share"), "playoff": msg("Ties are played off")},
    in_odds=False,
)
OPENING = Option(
    "opening",
    msg("How a turn begins."),
    "any",
    {
        "any": msg("Start with any tiles"),
        "2-to-go": msg("The first roll must shut the 2"),
        "3-to-go": msg("The first roll must shut the 3"),
        "3-down": msg("1, 2 and 3 start shut"),
    },
    in_lobby=True,
)
SEVENS = Option(
    "sevens",
    msg("Whether a roll of 7 ends the turn."),
    "plain",
    {"plain": msg("A 7 is like any other roll"), "unlucky": msg("A roll of 7 ends the turn")},
    in_lobby=True,
)
SHUT_WINS = Option(
    "shut-wins",
    msg("Whether shutting the box wins the game at once."),
    False,
    {False: msg("Shutting the box only scores 0"), True: msg("Shutting the box wins the game")},
    in_lobby=True,
)

OPTIONS: tuple[AnyOption, ...] = (
    *(ROUNDS, VARIANT, TILES, CLOSING, SCORING, ONE_DIE, LIMIT, TIES),
    *(OPENING, SEVENS, SHUT_WINS),
)

FIXED_BY_VARIANT: dict[str, Chosen] = {
    "plain": {},
    "full-house": {"tiles": 12},
    "fecha-a-caixa": {"tiles": 10},
    "thai": {"closing": "one-tile", "one-die": "never"},
    "double-shutter": {"tiles": 9, "closing": "any", "one-die": "total-six", "scoring": "sum"},
}
