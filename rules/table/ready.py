"""Nobody is beaten while away: a game waits for them to press Ready.

The action that would start a game says who is `away`. Somebody who has been asked stays asked
until they answer, leave or run out of time, whatever the others do, so nobody can ask them twice.
"""

from collections.abc import Set
from dataclasses import replace

from rules.dice import Dice
from rules.refusal import Stale
from rules.table import lobby, play
from rules.table.actions import Join, Ready, Start
from rules.table.stakes import call_off
from rules.table.state import Table, Why


def start(table: Table, action: Start, dice: Dice, now: float) -> Table:
    if action.player in table.asked:
        table = _without(table, action.player, now)
    elif table.asked:
        raise Stale
    return _start_or_ask(table, action, dice, now)


def start_if_all_have_sat(table: Table, action: Join, dice: Dice, now: float) -> Table:
    all_have_sat = table.reserved and not table.absent
    return _start_or_ask(table, action, dice, now) if all_have_sat else table


def answer(table: Table, action: Ready, dice: Dice, now: float) -> Table:
    table.own_seat(action.player)
    if action.player not in table.asked:
        raise Stale
    table = _without(table, action.player, now)
    has_rivals = table.people[1:] and not table.absent
    return _start_or_ask(table, action, dice, now) if has_rivals else table


def leave(table: Table, player: int, now: float) -> Table:
    if table.asked and table.reserved and player == table.host:
        return call_off(table, Why.CANCELLED)  # a challenge is nothing without its challenger
    return excuse(lobby.leave(table, player), player, now)


def excuse(table: Table, player: int, now: float) -> Table:
    """Stop waiting for somebody who has lost their seat. That never starts the game."""
    return _without(table, player, now) if player in table.asked else table


def give_up(table: Table, now: float) -> Table:
    """The wait is over, so whoever has not answered loses their seat."""
    for player in sorted(table.asked):
        table = _without(lobby.unseat(table, player), player, now)
    return call_off(table, Why.NOT_READY) if table.reserved or not table.people else table


def start_night(table: Table, entropy: int, away: frozenset[int], dice: Dice, now: float) -> Table:
    """A crowd cannot wait for everybody, so its first round is longer instead."""
    started = play.start(table, entropy, dice, now)
    if not (called := away.intersection(table.people)):
        return started
    deadline = now + table.terms.timer + table.terms.tuning.night_grace
    seats = tuple(replace(seat, deadline=deadline) for seat in started.seats)
    return replace(started, seats=seats, called=called)


def _start_or_ask(table: Table, action: Start | Join | Ready, dice: Dice, now: float) -> Table:
    if table.asked:
        return table
    if table.terms.night:
        return start_night(table, action.entropy, action.away, dice, now)
    # This comes first, so that nobody is asked to a game that cannot start.
    started = play.start(table, action.entropy, dice, now)
    tuning, away = table.terms.tuning, action.away.intersection(table.people)
    if not away or not table.people[1:] or table.terms.allowance >= tuning.slow_timer:
        return started
    table, ready_by = replace(table, asked=away), now + tuning.ready_wait
    # A fixture starts anyway when its own wait ends, which a rival could leave a second away.
    if table.runs_itself:
        return _awaiting(table, away, ready_by)
    return replace(table, ready_by=ready_by)


def _awaiting(table: Table, players: Set[int], until: float | None) -> Table:
    seats = (replace(s, awaited_until=until) if s.player in players else s for s in table.seats)
    return replace(table, seats=tuple(seats))


def _without(table: Table, player: int, now: float) -> Table:
    table = _awaiting(table, {player}, None)
    if others := table.asked - {player}:
        return replace(table, asked=others)
    # The lobby may have outlived its time during the wait.
    active_at = table.active_at if table.reserved else now
    return replace(table, asked=frozenset(), ready_by=None, active_at=active_at)
