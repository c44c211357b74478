"""High Rollers: the television duel, on one shared box."""

from rules.games.game import Feat, Game
from rules.games.high_rollers.position import HighRollers
from rules.games.high_rollers.rules import GOAL, Rules
from rules.text.messages import msg

GAME = Game(
    name="high-rollers",
    title=msg("High Rollers"),
    summary=msg(
        "A duel on one box: roll, or pass the dice. Shut the last tile, and don't get stuck."
    ),
    options=(),
    rules=lambda chosen, setting: Rules(),
    position=HighRollers,
    average=msg("wins a game"),
    low_is_good=False,
    goal=lambda chosen, setting: GOAL,
    scale_in_words=lambda scale: msg("first to {games}", games=scale.removeprefix("first to ")),
    feats=(Feat.BOXES_SHUT,),
)
