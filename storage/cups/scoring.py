"""What a cup and its matches count for on the leaderboards."""

from rules.cups import Cup, Match, Outcome, Phase
from storage import followers
from storage.database import Transaction
from storage.leaderboards import Board, Measure, credits
from storage.leaderboards.boards import ALL_GAMES
from storage.leaderboards.changes import CupWon


async def count(tx: Transaction, server: int, outcome: Outcome, now: float) -> None:
    cup = outcome.cup
    for match in outcome.decided:
        await _count_match(tx, server, cup, match, now)
    if cup.phase is not Phase.SETTLED:
        return
    game, ante = cup.terms.each_game.game_name, cup.terms.ante
    scores = [
        credits.Score(player, Board(Measure.NET, name), cup.prizes.get(player, 0) - ante)
        for player in (cup.players if ante else ())
        for name in (ALL_GAMES, game)
    ]
    await credits.add(tx, server, f"cup:{cup.number}", scores, now)
    if cup.counts and cup.champion:
        won = [credits.Score(cup.champion, Board(Measure.CUPS, n), 1) for n in (ALL_GAMES, game)]
        await credits.add(tx, server, f"cup:{cup.number}", won, now)
        await followers.tell(tx, CupWon(server, now, cup.champion, cup))


async def _count_match(tx: Transaction, server: int, cup: Cup, match: Match, now: float) -> None:
    if match.contested and match.winner:
        (loser,) = set(match.people) - {match.winner}
        key, game = f"cup:{cup.number}:{match.number}", cup.terms.each_game.game_name
        await credits.add_match(tx, server, key, game, match.winner, loser, now)
