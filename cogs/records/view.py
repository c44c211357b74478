"""Which board a leaderboard message shows. All of it travels in the message's buttons."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from cogs.kit.presses import UnknownPress
from cogs.showcase import BOARDS, KeptFor
from rules.game import Feat
from rules.games import GAMES
from storage.standings import Board, Measure, Span
from storage.standings.boards import ALL_GAMES

ONE_GAME_ONLY = tuple(each for each, kind in BOARDS.items() if kind.kept_for is KeptFor.EACH_GAME)
_FEAT_COUNTED = {Measure.BOXES: Feat.BOXES_SHUT}


def has_board(game: str, measure: Measure) -> bool:
    feat = _FEAT_COUNTED.get(measure)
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
        kind = BOARDS[measure]
        span = self.span if self.span in kind.spans else kind.usual_span
        if kind.kept_for is KeptFor.NO_GAME:
            game = ALL_GAMES
        if measure in ONE_GAME_ONLY and not game:
            game = next((board.game for board in averages), next(iter(GAMES)))
        board = Board(measure, game)
        if measure is Measure.AVERAGE:
            played = (each for each in averages if each.game == game)
            board = self.board if self.board in averages else next(played, board)
        return replace(self, board=board, span=span)
