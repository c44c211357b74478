"""The options of the commands that name a board."""

from discord.app_commands import Choice

from cogs.leaderboards import wording
from cogs.leaderboards.view import View
from rules.games import GAMES
from rules.text.messages import msg
from storage.leaderboards import Board, Measure, Span
from storage.leaderboards.boards import ALL_GAMES

CHOICES = {
    "board": [Choice(name=each.kind.label, value=each.value) for each in Measure],
    "game": [Choice(name=game.title, value=name) for name, game in GAMES.items()],
    "period": [Choice(name=label, value=span.value) for span, label in wording.SPANS.items()],
}
GAME_HELP = msg("Only this game.")
PERIOD_HELP = msg("How far back it counts.")


def view_of(owner: str, board: str, game: str | None, period: str | None) -> View:
    measure = Measure(board)
    span = Span(period) if period else measure.kind.usual_span
    return View(owner, Board(measure, game or ALL_GAMES), span)
