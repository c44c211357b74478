"""Which board a leaderboard message shows. All of it travels in the message's buttons."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from cogs.kit.presses import UnknownPress
from rules.games import GAMES
from storage.leaderboards import Board, Measure, Span
from storage.leaderboards.board_kind import KeptFor
from storage.leaderboards.boards import ALL_GAMES


def has_board(game: str, measure: Measure) -> bool:
    feat = measure.kind.feat
    return game == ALL_GAMES or feat is None or feat in GAMES[game].feats


@dataclass(frozen=True)
class View:
    owner: str
    """The Discord id of whoever asked. Anybody else who presses gets a copy of their own."""
    board: Board
    span: Span = Span.EVER

    def __str__(self) -> str:
        return f"{self.owner} {self.span} {self.board.key}"

    @classmethod
    def parse(cls, encoded: str) -> "View":
        try:
            owner, span, key = encoded.split(" ")
            view = cls(owner, Board.parse(key), Span(span))
        except ValueError:
            raise UnknownPress from None
        return view.of_game(view.board.game, view.board.scale)

    def of_game(self, game: str, scale: str = "") -> "View":
        if game not in (ALL_GAMES, *GAMES):
            raise UnknownPress
        return replace(self, board=Board(self.board.measure, game, scale))

    def completed(self, averages: Mapping[Board, str]) -> "View":
        """With the most played game and rules where its board needs some, and none elsewhere."""
        measure, game, _ = self.board
        kind = measure.kind
        span = self.span if self.span in kind.spans else kind.usual_span
        if kind.kept_for is KeptFor.NO_GAME:
            game = ALL_GAMES
        if kind.needs_a_game and not game:
            game = next((board.game for board in averages), next(iter(GAMES)))
        board = Board(measure, game)
        if kind.kept_for is KeptFor.EACH_SET_OF_RULES:
            played = (each for each in averages if each.game == game)
            board = self.board if self.board in averages else next(played, board)
        return replace(self, board=board, span=span)
