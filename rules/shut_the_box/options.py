"""The options of Shut the Box."""

from rules.options import AnyOption, Chosen, Option

VARIANT = Option(
    "variant",
    "A well-known version of the game.",
    "plain",
    {
        "plain": "The plain game",
        "full-house": "Full House: 12 tiles",
        "fecha-a-caixa": "Fecha a Caixa: up to four play at once",
        "thai": "Thai: shut one tile, for either die or the total",
        "double-shutter": "Double Shutter: a second row behind the first",
    },
    in_lobby=True,
)
CLOSING = Option(
    "closing",
    "Which tiles a roll may shut.",
    "any",
    {
        "any": "Shut any tiles that add up to the roll",
        "dice": "Shut the total, or both tiles that the dice show",
    },
    in_lobby=True,
)
ONE_DIE = Option(
    "one-die",
    "When a player may roll one die instead of two.",
    "high-shut",
    {
        "high-shut": "You may roll one die once all tiles above 6 are shut",
        "total-six": "You may roll one die once the open tiles add up to 6 or less",
        "never": "Always two dice",
    },
)
SCORING = Option(
    "scoring",
    "How the open tiles are scored.",
    "sum",
    {
        "sum": "Score the sum of the open tiles",
        "digits": "Score the open tiles read as one number",
        "count": "Score one for each open tile",
    },
    in_lobby=True,
)
TILES = Option(
    "tiles", "The size of the box.", 9, {n: f"{n} tiles" for n in (9, 10, 12)}, in_lobby=True
)
ROUNDS = Option(
    "rounds",
    "How many turns everyone plays. Scores add up.",
    1,
    {1: "1 round", 3: "3 rounds", 5: "5 rounds", 10: "10 rounds"},
    span=range(1, 21),
    in_lobby=True,
)
LIMIT = Option(
    "limit",
    "Elimination: reach this total and you are out. Try 45 (sum), 10 (count) or 5000 (digits).",
    0,
    span=range(1, 10**15 + 1),
)
TIES = Option(
    "ties",
    "What happens when the best scores are equal.",
    "share",
    {"share": "Tied winners share", "playoff": "Ties are played off"},
)

OPTIONS: tuple[AnyOption, ...] = (ROUNDS, VARIANT, TILES, CLOSING, SCORING, ONE_DIE, LIMIT, TIES)

FIXED_BY_VARIANT: dict[str, Chosen] = {
    "plain": {},
    "full-house": {"tiles": 12},
    "fecha-a-caixa": {"tiles": 10},
    "thai": {"closing": "one-tile", "one-die": "never"},
    "double-shutter": {"tiles": 9, "closing": "any", "one-die": "total-six", "scoring": "sum"},
}
