"""Shut the Box."""

from rules.games.game import Feat, Game
from rules.games.shut_the_box import names
from rules.games.shut_the_box.notation import NOTATION
from rules.games.shut_the_box.options import OPTIONS, TIES
from rules.games.shut_the_box.position import ShutTheBox
from rules.games.shut_the_box.rules import Rules, goal, tuning
from rules.text.messages import msg

GAME = Game(
    name="shut-the-box",
    title=msg("Shut the Box"),
    summary=msg("Roll the dice and shut tiles until you are stuck. The lowest score wins."),
    options=OPTIONS,
    rules=Rules.from_options,
    position=ShutTheBox,
    average=msg("points a turn"),
    low_is_good=True,
    tuning=tuning,
    scale_in_words=names.scale_in_words,
    edition=names.edition,
    feats=(Feat.BOXES_SHUT,),
    notation=NOTATION,
    goal=goal,
    pub_game=True,
    shared_win={TIES.name: "share"},
)
