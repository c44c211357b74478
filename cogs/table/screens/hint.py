"""A hint, and the warning that comes before a game's first."""

from cogs.kit import text
from cogs.kit.screen import Screen, button, rows
from cogs.kit.voice import tr, tr_in, tr_n, translate
from cogs.table.screens.scene import Scene
from rules.games.coach import Advice
from rules.games.game import Move
from rules.table.actions import Press

_MOST_OTHERS = 3
"""More would push the table off a phone's screen."""


def hint_warning(table: int) -> Screen:
    words = tr(
        "Take a hint, and this game is scored as it stands now. You can play on, but the rest "
        "counts on no leaderboard."
    )
    return Screen(words, *rows([button(tr_in("button", "Take the hint"), "hint-yes", table)]))


def advice_in_words(
    scene: Scene, seat: int, advice: Advice, best: Press, *, partly_counts: bool
) -> str:
    position = scene.table.game_on.position
    others = advice.choices[1:]
    left_out = len(others[_MOST_OTHERS:])
    unit = advice.unit if scene.table.pot else advice.unit.unstaked

    if partly_counts:
        counting = tr("What follows a hint counts on no leaderboard.")
    else:
        counting = tr("With a hint, this game counts on no leaderboard.")

    def label(move: Move) -> str:
        return scene.board.label(position, seat, (move,))

    return text.lines(
        "💡 " + tr("Best: **{move}**", move=scene.board.label(position, seat, best)),
        translate(advice.outlook),
        *(
            "• "
            + (
                tr("{move} costs {cost}", move=label(move), cost=unit.of(cost))
                if cost > 1e-9
                else tr("{move} is just as good", move=label(move))
            )
            for move, cost in others[:_MOST_OTHERS]
        ),
        "• "
        + tr_n("{count} other move is no better", "{count} other moves are no better", left_out)
        if left_out
        else None,
        f"-# {translate(advice.caveat)}" if advice.caveat else None,
        f"-# {counting}",
    )
