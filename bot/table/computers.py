"""What a computer does when it is due: one move, or the rest of its turn."""

from contextlib import suppress

from bot.table.landlord import Landlord
from bot.table.workers import Workers
from bot.visitor import Visitor
from rules.games.game import Move
from rules.games.match import Match, Moved, advance
from rules.refusal import Refusal, Stale
from rules.table import actions
from rules.text.messages import msg
from storage.table.sitting import Sitting

_MOST_TRIES = 3


async def one_move(workers: Workers, sitting: Sitting, index: int) -> actions.Play:
    table = sitting.table
    seat, move = table.seats[index], await _choose(workers, sitting, table.game_on, index)
    return actions.Play(seat.player, index, seat.presses, (move,))


async def whole_turn(workers: Workers, sitting: Sitting, index: int) -> actions.PlayTurn:
    """Worked out before anything is stored. The computer is shown each roll only as it falls."""
    table = sitting.table
    match, moves = table.game_on, list[Move]()
    while index in match.due and match.position.turn == table.game_on.position.turn:
        moves.append(await _choose(workers, sitting, match, index))
        match = advance(match, Moved(index, moves[-1]), sitting.dice).after
    return actions.PlayTurn(index, table.seats[index].presses, tuple(moves))


async def skip(
    landlord: Landlord, workers: Workers, visitor: Visitor, number: int, turn: int
) -> Sitting:
    """Have a computer finish this turn now. If the turn is over, the table is left as it is."""
    for _ in range(_MOST_TRIES):
        sitting = landlord.at_hand(await landlord.look(visitor.server, number), visitor)
        person, table = sitting.person_of(visitor.user_id), sitting.table
        if person is None or person.number not in table.people:
            raise Refusal(
                msg("Only the players at this table can skip a computer's turn."),
                code="not-seated-to-skip",
            )
        match = table.game_on
        due = match.due & match.computers
        if not (table.is_running and due and match.position.turn == turn):
            return sitting
        # The clock may make the computer's next move while the turn is being worked out.
        with suppress(Stale):
            return await _play(
                landlord, visitor, number, await whole_turn(workers, sitting, min(due))
            )
    return await landlord.look(visitor.server, number)


async def _play(
    landlord: Landlord, visitor: Visitor, number: int, turn: actions.PlayTurn
) -> Sitting:
    return await landlord.press(visitor, number, lambda _: turn)


async def _choose(workers: Workers, sitting: Sitting, match: Match, index: int) -> Move:
    table = sitting.table
    move, *others = match.position.moves(index)
    if others and (level := table.seats[index].level):
        return await workers.choose(
            table.terms.game_name, match.position, index, level, server=sitting.server
        )
    return move
