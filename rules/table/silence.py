"""At an untimed table, a person's deadline ends nothing by itself: it lets a rival claim."""

from dataclasses import replace

from rules.dice import Dice
from rules.refusal import Refusal, Stale
from rules.table import play
from rules.table.actions import Claim
from rules.table.stakes import call_off
from rules.table.state import Phase, Table, Why
from rules.text.messages import Moment, msg


def deadlines(table: Table) -> dict[int, float]:
    """By seat: from when each person who is due can be claimed against."""
    if not (table.terms.untimed and table.phase is Phase.PLAYING):
        return {}
    return {n: s.deadline for n, s in enumerate(table.seats) if s.deadline and not s.level}


def claim_from(table: Table) -> float | None:
    return min(deadlines(table).values(), default=None)


def unclaimed_until(table: Table) -> float | None:
    """When the clock does what nobody has asked for."""
    first, terms = claim_from(table), table.terms
    return first and first - terms.allowance + terms.tuning.untimed_life


def claim(table: Table, action: Claim, dice: Dice, now: float) -> play.Played:
    if (first := claim_from(table)) is None:
        raise Stale
    seat = table.seat_of(action.player)
    if not action.wants_channel and seat not in table.game_on.people:
        raise Refusal(msg("Only somebody who is still playing can claim."), code="not-a-rival")
    if seat in table.game_on.due:
        raise Refusal(msg("It is your turn, so there is nothing to claim."), code="own-turn")
    if now < (when := first + action.unproved):
        raise Refusal(
            msg("It is too soon. If they stay silent, you can claim {when}.", when=Moment(when)),
            code="claim-too-soon",
        )
    return end(table, now - action.unproved, dice, now)


def end(table: Table, counted_to: float, dice: Dice, now: float) -> play.Played:
    """Whoever has been silent for too long forfeits."""
    if not any(table.game_on.thrown):
        return call_off(table, Why.IDLE), ()
    silent = frozenset(n for n, deadline in deadlines(table).items() if deadline <= counted_to)
    seats = tuple(replace(s, idled=True) if n in silent else s for n, s in enumerate(table.seats))
    return play.put_out(replace(table, seats=seats), silent, dice, now)
