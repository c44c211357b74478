"""Can't Stop."""

from rules.games.cant_stop.notation import NOTATION
from rules.games.cant_stop.position import CantStop
from rules.games.cant_stop.rules import OPTIONS, SQUARES, TO_WIN, Rules, scale_in_words, tuning
from rules.games.game import Feat, Game
from rules.text.messages import msg

GAME = Game(
    name="cant-stop",
    title=msg("Can't Stop"),
    summary=msg(
        "Pair four dice to climb columns. Stop to keep your progress, or roll on and risk it."
    ),
    options=OPTIONS,
    rules=Rules.from_options,
    position=CantStop,
    average=msg("steps kept a turn"),
    low_is_good=False,
    goal=lambda chosen, setting: TO_WIN.choices[TO_WIN.of(chosen)],
    quick_by_default=True,
    quick_choices=2,
    tuning=tuning,
    scale_in_words=scale_in_words,
    feats=(Feat.BUSTS,),
    notation=NOTATION,
    # The expert does not see that the markers it leaves behind are a lift for its rival.
    house_stakes=lambda chosen: SQUARES.of(chosen) != "jump",
)
