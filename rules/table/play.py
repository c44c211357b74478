"""From the start to the result: moves, forfeits, and whose clock is running."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rules.dice import Dice, salt_from
from rules.games.game import Feat, Game, Position, no_dice
from rules.games.match import Absent, Event, Match, Moved, Step, advance
from rules.games.options import Chosen
from rules.games.usual import usual
from rules.refusal import Refusal, Stale
from rules.table.actions import Play, PlayTurn, Press, TakeHint
from rules.table.stakes import call_off, settle
from rules.table.state import Phase, Seat, Table, WholeTurn, Why
from rules.table.terms import HINTS
from rules.text.messages import msg

Played = tuple[Table, tuple[Step, ...]]


def start(table: Table, entropy: int, dice: Dice, now: float) -> Table:
    rules, seats = table.rules, table.seats
    rules.check_seats(len(seats), starting=True)
    if len(seats) < 2 and (table.terms.for_the_box or table.terms.night):
        raise Refusal(
            msg("This needs at least two people. Wait for somebody to join."),
            code="needs-two-people",
        )
    computers = frozenset(n for n, seat in enumerate(seats) if seat.level)
    salt = salt_from([*(seat.entropy for seat in seats), entropy])
    started = replace(
        table,
        phase=Phase.PLAYING,
        match=Match.begin(rules, len(seats), computers, salt, dice),
        asked=frozenset(),
        bets=table.bets if len(seats) > 1 else (),
        # Otherwise whoever was losing could wipe the result by taking a hint.
        hinted=len(table.people) > 1 and HINTS.of(table.terms.chosen) == "on",
    )
    started = _set_clocks(started, now, new_turn=True)
    return replace(started, nudge_at=now) if table.terms.night else started


def presses(table: Table, seat: int) -> tuple[Press, ...]:
    """The buttons of a seat."""
    match = table.game_on
    if seat not in match.due:
        return ()
    if not table.terms.quick or table.seats[seat].level:
        return tuple((move,) for move in match.position.moves(seat))
    return quick_presses(match.position, seat, quick_choices(table.terms.game, table.terms.chosen))


def quick_choices(game: Game, chosen: Chosen) -> int:
    return usual(chosen, "quick_choices", game.quick_choices)


@lru_cache(maxsize=1024)  # they are asked for when a table is drawn, and again when it is pressed
def quick_presses(position: Position, seat: int, most_choices: int) -> tuple[Press, ...]:
    """Each move, joined to the next where that has at most so many choices."""
    found: list[Press] = []
    for move in position.moves(seat):
        after = None if move.throws else position.play(seat, move, no_dice)
        goes_on = after and after.turn == position.turn and seat in after.due
        following = after.moves(seat) if after and goes_on else ()
        if 0 < len(following) <= most_choices:
            found += [(move, then) for then in following]
        else:
            found.append((move,))
    return tuple(found)


def play(table: Table, action: Play, dice: Dice, now: float) -> Played:
    seat = table.seat_of(action.player)
    if seat is None:
        raise Refusal(
            msg("It is not your turn: you are not sitting at this table."),
            code="not-seated-to-move",
        )
    if seat != action.seat:
        raise Refusal(msg("It is not your turn."), code="not-your-turn")
    if action.presses != table.seats[seat].presses or seat not in table.game_on.due:
        raise Stale
    if action.press not in presses(table, seat):
        raise Refusal(msg("That move is not on offer."), code="move-not-on-offer")
    if not (table.touched or table.seats[seat].level):
        table = replace(table, touched=True)
    return _carry_out(table, [Moved(seat, move) for move in action.press], dice, now, pressed=seat)


def play_turn(table: Table, action: PlayTurn, dice: Dice, now: float) -> Played:
    seat, match = action.seat, table.game_on
    if seat not in match.due & match.computers or action.presses != table.seats[seat].presses:
        raise Stale
    events = [Moved(seat, move) for move in action.moves]
    after, steps = _carry_out(table, events, dice, now, pressed=seat)
    follows = table.whole_turn.follows if table.whole_turn else match.position
    turn = WholeTurn(seat, action.moves, follows if Feat.BUSTS in table.terms.game.feats else None)
    return replace(after, whole_turn=turn), steps


def forfeit(table: Table, player: int, dice: Dice, now: float) -> Played:
    seat = table.own_seat(player)
    if seat not in table.game_on.position.playing:
        raise Refusal(msg("You are already out of this game."), code="already-out")
    alone = len(table.seats) == 1
    if alone and not table.would_be_scored:
        return call_off(table, Why.EMPTY), ()
    leaving = Absent(_in_mid_turn(table, seat) if alone else frozenset(), frozenset({seat}))
    return _carry_out(_as_it_stands(table, seat), [leaving], dice, now)


def time_out(table: Table, late: frozenset[int], dice: Dice, now: float) -> Played:
    seats = tuple(replace(s, missed=s.missed + (n in late)) for n, s in enumerate(table.seats))
    if not table.touched and all(seats[n].missed for n in table.game_on.people):
        return call_off(table, Why.NOBODY_PLAYED), ()
    gone = frozenset(n for n in late if seats[n].missed >= table.terms.tuning.misses_to_forfeit)
    return _carry_out(replace(table, seats=seats), [Absent(late, gone)], dice, now, late=late)


def put_out(table: Table, seats: frozenset[int], dice: Dice, now: float) -> Played:
    """Their turns end as they stand, and they forfeit."""
    return _carry_out(table, [Absent(seats, seats)], dice, now, late=seats)


def take_hint(table: Table, action: TakeHint) -> Table:
    seat = table.own_seat(action.player)
    if not table.allows_hints:
        raise Refusal(msg("Hints are off at this table."), code="hints-off")
    if seat not in table.game_on.due:
        raise Refusal(msg("It is not your turn."), code="not-your-turn")
    learning = action.first_game and table.is_practice
    return replace(table if learning else _as_it_stands(table, seat), hinted=True)


def _as_it_stands(table: Table, seat: int) -> Table:
    """Keeps a lone person's tally, with the turn that they have begun ended where it is."""
    if table.hinted or not table.would_be_scored:
        return table
    position = table.game_on.position
    if begun := _in_mid_turn(table, seat):
        position = position.time_out(begun)
    return replace(table, stood=position.tally(seat))


def _in_mid_turn(table: Table, seat: int) -> frozenset[int]:
    return table.game_on.due & {seat} if table.seats[seat].begun else frozenset()


def _carry_out(
    table: Table,
    events: Sequence[Event],
    dice: Dice,
    now: float,
    *,
    pressed: int | None = None,
    late: frozenset[int] = frozenset(),
) -> Played:
    match = before = table.game_on
    steps = []
    for event in events:
        steps.append(advance(match, event, dice))
        match = steps[-1].after
    new_turn = match.position.turn != before.position.turn

    def updated(n: int, seat: Seat) -> Seat:
        if n in late:
            return replace(seat, presses=seat.presses + 1)
        if n != pressed:
            return seat
        finished_turn = new_turn or n not in match.due
        return replace(
            seat,
            presses=seat.presses + 1,
            begun=True,
            awaited_until=None,
            missed=0 if finished_turn else seat.missed,
            # On a pub night one timer covers the whole round.
            deadline=seat.deadline if table.terms.night else None,
        )

    seats = tuple(updated(n, seat) for n, seat in enumerate(table.seats))
    called = frozenset() if new_turn else table.called
    after = replace(table, match=match, seats=seats, whole_turn=None, called=called)
    after = _set_clocks(after, now, new_turn=new_turn)
    return settle(after) if match.over else after, tuple(steps)


def _set_clocks(table: Table, now: float, *, new_turn: bool) -> Table:
    match, tuning = table.game_on, table.terms.tuning
    due, timed = match.due, len(match.people) > 1

    def wound(n: int, seat: Seat) -> Seat:
        if n not in due or not (timed or seat.level):
            deadline = None
        elif new_turn or seat.deadline is None:
            runs_from = max(now, seat.awaited_until or now)
            deadline = runs_from + (tuning.computer_pause if seat.level else table.terms.allowance)
        else:
            deadline = seat.deadline
        begun = seat.begun and not new_turn
        unchanged = (deadline, begun) == (seat.deadline, seat.begun)
        return seat if unchanged else replace(seat, deadline=deadline, begun=begun)

    seats = tuple(map(wound, range(len(table.seats)), table.seats))
    nudge_after = tuning.ping_after if table.terms.untimed else tuning.nudge_after
    nudge_at = now + nudge_after if new_turn else table.nudge_at
    anybody_idles = timed and any(_is_idle(seats[n]) for n in due)
    return replace(table, seats=seats, active_at=now, nudge_at=nudge_at if anybody_idles else None)


def idlers(table: Table) -> tuple[int, ...]:
    """The people who are due and have not begun their turn."""
    seats = (table.seats[n] for n in sorted(table.match.due if table.match else ()))
    return tuple(seat.player for seat in seats if _is_idle(seat))


def _is_idle(seat: Seat) -> bool:
    return not seat.level and not seat.begun
