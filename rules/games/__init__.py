"""Every game that a table can play."""

from rules.games import canoga, cant_stop, high_rollers, shut_the_box
from rules.games.game import Game

GAMES: dict[str, Game] = {
    game.name: game
    for game in (
        shut_the_box.GAME,
        cant_stop.GAME,
        high_rollers.GAME,
        canoga.GAME,
    )
}
