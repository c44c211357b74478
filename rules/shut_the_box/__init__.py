"""Shut the Box."""

from rules.game import Game
from rules.messages import msg
from rules.shut_the_box.options import OPTIONS
from rules.shut_the_box.position import ShutTheBox
from rules.shut_the_box.rules import Rules, _tuning

GAME = Game(
    name="shut-the-box",
    title=msg("Shut the Box"),
    summary=msg("Roll the dice and shut tiles until you are stuck. The lowest score wins."),
    options=OPTIONS,
    rules=Rules.from_options,
    position=ShutTheBox,
    average=msg("points a turn"),
    low_is_good=True,
    tuning=_tuning,
)
