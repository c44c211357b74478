"""A hint, and the warning that comes before a game's first."""

from cogs.kit import text
from cogs.kit.screen import Screen, button, rows
from cogs.kit.voice import tr, tr_in, translate
from cogs.table.screens.scene import Scene
from rules.games.coach import Advice
from rules.games.game import Move

MOST_CHOICES = 15


def hint_warning(table: int) -> Screen:
    words = tr(
        "Take a hint, and this game is scored as it stands now. You can play on, but the rest "
        "counts on no leaderboard."
    )
    return Screen(words, *rows([button(tr_in("button", "Take the hint"), "hint-yes", table)]))


def advice_in_words(scene: Scene, seat: int, advice: Advice) -> str:
    position = scene.table.game_on.position
    best, *others = advice.choices
    unit = advice.unit if scene.table.pot else advice.unit.unstaked

    def label(move: Move) -> str:
        return scene.board.label(position, seat, (move,))

    return text.lines(
        "💡 " + tr("Best: **{move}**", move=label(best.move)),
        translate(advice.outlook),
        *(
            "• "
            + (
                tr("{move} costs {cost}", move=label(move), cost=unit.of(cost))
                if cost > 1e-9
                else tr("{move} is just as good", move=label(move))
            )
            for move, cost in others[:MOST_CHOICES]
        ),
        f"-# {translate(advice.caveat)}" if advice.caveat else None,
        "-# " + tr("What follows a hint counts on no leaderboard."),
    )
