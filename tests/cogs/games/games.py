"""Seeded games to look at, played at random."""

from random import Random

from cogs.games import Player
from rules.games import GAMES
from rules.games.game import Setting
from rules.table.current_tuning import COLOURS


def seated(count, name="Player"):
    return [
        Player(f"{name}\\_{seat}", f"{name}_{seat}", COLOURS[seat % len(COLOURS)])
        for seat in range(count)
    ]


def rules_of(game, options, night=False):
    return GAMES[game].rules(options, Setting(night=night))


def positions(rules, seats, seed, mishaps=0.0):
    """Every position of one game. `mishaps` is the chance, each move, of a timeout or a forfeit."""
    luck = Random(seed)

    def throw(seat, dice):
        return tuple(luck.randint(1, 6) for _ in range(dice))

    position = rules.begin(seats, seed % seats)
    yield position
    while position.due:
        seat = luck.choice(sorted(position.due))
        if luck.random() >= mishaps:
            moves = position.moves(seat)
            # Leaning towards the first move shuts more boxes, and risks more busts.
            move = moves[0] if luck.random() < 0.5 else luck.choice(moves)
            position = position.play(seat, move, throw)
        elif len(position.playing) > 1 and luck.random() < 0.2:
            position = position.leave(frozenset({luck.choice(sorted(position.playing))}))
        else:
            position = position.time_out(frozenset({seat}))
        yield position
