"""Canoga: a duel on two boxes, in which you may reopen your rival's tiles."""

from rules.games.canoga.notation import NOTATION
from rules.games.canoga.position import Canoga
from rules.games.canoga.rules import GOAL, Rules, tuning
from rules.games.game import Feat, Game
from rules.text.messages import msg

GAME = Game(
    name="canoga",
    title=msg("Canoga"),
    summary=msg("A duel on two boxes: shut your own tiles, or reopen your rival's."),
    options=(),
    rules=Rules.from_options,
    position=Canoga,
    average=msg("wins a game"),
    low_is_good=False,
    goal=lambda chosen, setting: GOAL,
    tuning=tuning,
    scale_in_words=lambda scale: msg("first to {games}", games=scale.removeprefix("first to ")),
    feats=(Feat.BOXES_SHUT,),
    notation=NOTATION,
    attacks=("reopen",),
)
