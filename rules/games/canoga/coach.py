"""Computer players, hints and reviews for Canoga."""

from collections.abc import Sequence
from random import Random

from rules.games import duel
from rules.games.canoga import solved
from rules.games.canoga.boxes import BOX, Boxes
from rules.games.canoga.position import Canoga, rival_of
from rules.games.coach import WINS_AT_ONCE, Advice, Choice, Level, Review, Unit
from rules.games.game import Move
from rules.games.match import Step
from rules.games.shut_the_box.reasons import safer, stuck_chance
from rules.text.messages import msg

_LAPSES = {Level.NOVICE: 1.0, Level.REGULAR: 0.35}
"""How often a level picks any move at random. None overlooks a win."""
_LIMIT_IN_SIGHT = 30
"""With so many turns left, advice admits that it ignores their limit."""


def choose(position: Canoga, seat: int, level: Level, chance: Random) -> Move:
    moves, boxes = position.moves(seat), position.boxes
    if len(moves) == 1:
        return moves[0]
    sees_a_win = position.roll and any(map(boxes.won_by, moves))
    if level is not Level.EXPERT and not sees_a_win and chance.random() < _LAPSES[level]:
        return chance.choice(moves)
    # Games are independent, so the best move for this game is the best for the match.
    return max(moves, key=lambda move: solved.chance_after(boxes, move))


def advise(position: Canoga, seat: int) -> Advice:
    near_the_limit = position.turns_left <= _LIMIT_IN_SIGHT
    caveat = msg("This ignores the limit of turns.") if near_the_limit else ""
    return Advice(_choices(position), Unit.POT, duel.outlook(match_chance(position, seat)), caveat)


def review(steps: Sequence[Step], seat: int) -> Review:
    return duel.review(steps, seat, match_chance, _choices, why_better)


def why_better(position: Canoga, best: Move, played: Move) -> str:
    """A message, or nothing where there is no one plain reason."""
    boxes = position.boxes

    def risk(move: Move) -> float:
        after = boxes if move.throws else boxes.after(move)
        throws = (move,) if move.throws else after.throws()
        return stuck_chance((throw.numbers[0] for throw in throws), after.uses)

    if not best.throws and (boxes.won_by(best) or boxes.won_by(played)):
        return "" if boxes.won_by(played) else WINS_AT_ONCE
    return safer(risk(best), risk(played))


def match_chance(position: Canoga, seat: int) -> float:
    """With best play by both."""
    if not position.due:
        return float(seat in position.playing)
    boxes, total = position.boxes, sum(position.roll)
    this_game = solved.chance_with(boxes, total) if total else solved.win_chance(boxes)
    of_mover = _through_the_match(position, this_game)
    return of_mover if seat == position.seat else 1 - of_mover


def _through_the_match(position: Canoga, this_game: float) -> float:
    seat, to_win = position.seat, position.limits.games_to_win
    needs = to_win - position.won(seat), to_win - position.won(rival_of(seat))
    opening = solved.win_chance(Boxes(BOX.all_open, BOX.all_open))
    return duel.match_chance(needs, position.opener == seat, this_game, opening)


def _choices(position: Canoga) -> tuple[Choice, ...]:
    chances = {
        move: _through_the_match(position, solved.chance_after(position.boxes, move))
        for move in position.moves(position.seat)
    }
    return duel.ranked(chances, solved.ROUNDING)
