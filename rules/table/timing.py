"""What falls due at a table, and when."""

from dataclasses import replace

from rules.dice import Dice
from rules.games.game import replaced
from rules.refusal import Stale
from rules.table import play, ready, silence
from rules.table.stakes import call_off
from rules.table.state import Phase, Seat, Table, Why


def closes_at(table: Table) -> float | None:
    """When a lobby expires, starts or stops waiting, or an idle game is given up."""
    tuning = table.terms.tuning
    if table.terms.untimed:
        return silence.unclaimed_until(table) or table.active_at + tuning.untimed_life
    if table.phase is Phase.LOBBY:
        if table.ready_by is not None:
            return table.ready_by
        if (kept := table.terms.reservation) and kept.wait is not None:
            return table.active_at + kept.wait
        life = tuning.lobby_lingers if _lingers(table) else tuning.lobby_life
        return table.terms.starts_at or table.active_at + max(life, table.terms.timer)
    return table.active_at + tuning.idle_life if _has_one_person(table) else None


def due_at(table: Table) -> float | None:
    """The next time that the clock must look at it. Every open table has one."""
    if not table.is_running:
        return None
    hurried = table.computers if table.terms.untimed else table.seats
    times = [closes_at(table), table.nudge_at, *(seat.deadline for seat in hurried)]
    return min(time for time in times if time is not None)


def overdue(table: Table, now: float, *, computers: bool) -> frozenset[int]:
    return frozenset(
        n
        for n, seat in enumerate(table.seats)
        if bool(seat.level) == computers and seat.deadline is not None and seat.deadline <= now
    )


def nudge(table: Table, now: float, put_off: float) -> Table:
    if table.nudge_at is None or table.nudge_at > now:
        raise Stale
    return replace(table, nudge_at=now + put_off if put_off else None)


def time_up(
    table: Table, dice: Dice, now: float, away: frozenset[int] = frozenset()
) -> play.Played:
    if not table.terms.untimed and (late := overdue(table, now, computers=False)):
        return play.time_out(table, late, dice, now)
    closing = closes_at(table)
    if closing is None or closing > now:
        raise Stale
    if _has_one_person(table):
        return _close_idle(table, dice, now)
    if silence.claim_from(table):
        return silence.end(table, now, dice, now)
    if table.phase is Phase.PLAYING:
        raise Stale  # a computer is due, and moves first
    if table.ready_by is not None:
        return ready.give_up(table, now), ()
    if table.asked and not table.absent:
        return play.start(table, 0, dice, now), ()
    if table.terms.starts_at is None:
        return call_off(table, Why.LAPSED if table.reserved else Why.EXPIRED), ()
    if len(table.seats) < 2:
        return call_off(table, Why.TOO_FEW), ()
    return ready.start_night(table, 0, away, dice, now), ()


def gives_way(table: Table, now: float) -> bool:
    may = _has_one_person(table) or (_lingers(table) and not table.asked)
    is_patient = table.terms.untimed and table.match and (table.pot or table.bets)
    wait = table.terms.allowance if is_patient else table.terms.tuning.gives_way_after
    return may and now - table.active_at >= wait


def give_way(table: Table, dice: Dice, now: float) -> play.Played:
    if not gives_way(table, now):
        raise Stale
    if table.phase is Phase.LOBBY:
        return call_off(table, Why.GAVE_WAY), ()
    return _close_idle(table, dice, now)


def give_time(table: Table, seconds: float, now: float) -> Table:
    tuning = table.terms.tuning
    if table.phase is Phase.LOBBY and (starts_at := table.terms.starts_at) is not None:
        # A scheduled night keeps its time, unless the outage ate into the last of its lobby.
        seconds = max(0, min(seconds, now + tuning.lobby_life - starts_at))

    def later(time: float | None) -> float | None:
        return None if time is None else time + seconds

    grace = tuning.night_grace if table.called else 0
    # Only now will the table show the new deadline, so after a long outage it is a little way off.
    soonest = now + tuning.fair_warning if seconds > tuning.fair_warning else 0

    def given(seat: Seat) -> Seat:
        if seat.awaited_until is not None:
            until = min(seat.awaited_until + seconds, now + tuning.ready_wait)
            seat = replace(seat, awaited_until=until)
        if seat.deadline is None or seat.level:
            return seat
        # Nobody ends up with more than a whole timer, whatever the overlap with an outage.
        latest = max(now, seat.awaited_until or now) + table.terms.allowance + grace
        return replace(seat, deadline=min(max(seat.deadline + seconds, soonest), latest))

    if (ready_by := table.ready_by) is not None:
        ready_by = min(max(ready_by + seconds, soonest), now + tuning.ready_wait)
    return replace(
        table,
        ready_by=ready_by,
        terms=replace(table.terms, starts_at=later(table.terms.starts_at)),
        seats=tuple(map(given, table.seats)),
        active_at=min(table.active_at + seconds, now),
        nudge_at=later(table.nudge_at),
    )


def _lingers(table: Table) -> bool:
    """A lobby for the box does not, since it keeps the box from every other channel."""
    if table.phase is not Phase.LOBBY or table.runs_itself or table.terms.for_the_box:
        return False
    return table.terms.tuning.lobby_lingers > 0


def _has_one_person(table: Table) -> bool:
    return table.phase is Phase.PLAYING and len(table.game_on.people) == 1


def _close_idle(table: Table, dice: Dice, now: float) -> play.Played:
    nothing_at_stake = not (table.pot or table.bets or table.would_be_scored)
    unplayed = table.terms.untimed and not any(table.game_on.thrown)
    if unplayed or (nothing_at_stake and len(table.people) == 1):
        return call_off(table, Why.IDLE), ()
    (seat,) = table.game_on.people
    if table.terms.tuning.marks_idlers:
        idled = replace(table.seats[seat], idled=True)
        table = replace(table, seats=replaced(table.seats, seat, idled))
    return play.forfeit(table, table.seats[seat].player, dice, now)
