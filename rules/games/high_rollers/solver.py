"""Exact chances with best play by both. Games are independent, so best play is to win this one."""

from functools import cache
from itertools import combinations_with_replacement

from rules.games import duel
from rules.games.game import Move, Roll
from rules.games.high_rollers.position import (
    BOX,
    GAMES_TO_WIN,
    ONLY_THE_ONE,
    HighRollers,
    is_double,
    rival_of,
)
from rules.games.shut_the_box.box import Tiles, without

ROLLS: dict[Roll, float] = {
    roll: (1 if is_double(roll) else 2) / 36
    for roll in combinations_with_replacement(range(1, 7), 2)
}


def match_chance(position: HighRollers, seat: int) -> float:
    if not position.due:
        return float(seat in position.playing)
    own, other = position.markers[position.seat], position.markers[rival_of(position.seat)]
    in_control = position.seat == position.control
    if position.roll:
        game = _shutting(position.open, sum(position.roll), own, other, in_control)
    elif position.may_pass:
        game = _choosing(position.open, own, other)
    else:
        game = _rolling(position.open, own, other, in_control)
    return _through_the_match(position, seat, game if seat == position.seat else 1 - game)


def chance_after(position: HighRollers, move: Move) -> float:
    """That the seat which is due wins the match, if it makes this move."""
    seat = position.seat
    if not move.throws:
        return match_chance(position.decided(move), seat)
    own, other = position.markers[seat], position.markers[rival_of(seat)]
    game = _rolling(position.open, own, other, seat == position.control)
    return _through_the_match(position, seat, game)


def usable_chance(open_tiles: Tiles) -> float:
    return sum(chance for roll, chance in ROLLS.items() if BOX.closings(open_tiles, roll))


def _through_the_match(position: HighRollers, seat: int, this_game: float) -> float:
    needs = GAMES_TO_WIN - position.won(seat), GAMES_TO_WIN - position.won(rival_of(seat))
    opening = _choosing(BOX.all_open, 0, 0)
    return duel.match_chance(needs, position.opener == seat, this_game, opening)


# The rest give the chance of winning this game, for the player who holds `own` markers.


def _choosing(open_tiles: Tiles, own: int, other: int) -> float:
    if open_tiles == ONLY_THE_ONE:
        return 1
    return max(_rolling(open_tiles, own, other, True), 1 - _rolling(open_tiles, other, own, False))


@cache  # bounded: a marker is kept only by a roll that shuts one of the nine tiles
def _rolling(open_tiles: Tiles, own: int, other: int, in_control: bool) -> float:
    wins = again = 0.0
    for roll, chance in ROLLS.items():
        if BOX.closings(open_tiles, roll):
            held = own + is_double(roll)
            wins += chance * _shutting(open_tiles, sum(roll), held, other, in_control)
        elif is_double(roll):
            # Its marker is spent as soon as it is earned, which is the same position again.
            again += chance
        elif own:
            wins += chance * _rolling(open_tiles, own - 1, other, in_control)
    return wins / (1 - again)


def _shutting(open_tiles: Tiles, total: int, own: int, other: int, in_control: bool) -> float:
    def leaving(left: Tiles) -> float:
        if not left:
            return 1
        return 1 - _choosing(left, other, own) if in_control else _choosing(left, own, other)

    return max(leaving(without(open_tiles, tiles)) for tiles in BOX.closings(open_tiles, (total,)))
