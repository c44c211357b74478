"""The one way in which a cup changes."""

from dataclasses import replace
from typing import NamedTuple, assert_never

from rules.contest import AT_ONCE, Reducer
from rules.cups import actions as do
from rules.cups import entries, matches, stakes, timing
from rules.cups.state import Cup, Match, Stage, Why
from rules.dice import Dice
from rules.refusal import Refusal, Stale
from rules.text.messages import msg
from rules.tokens import Transfer


class Release(NamedTuple):
    """A table that is still open, and that the cup no longer needs."""

    table: int
    forfeits: int | None = None
    """Who left in the middle of its game, and loses it. Otherwise it is to be called off."""


class Outcome(NamedTuple):
    cup: Cup
    transfers: tuple[Transfer, ...] = ()
    decided: tuple[Match, ...] = ()
    """The matches that this action decided, byes included."""
    released: tuple[Release, ...] = ()

    @property
    def state(self) -> Cup:
        return self.cup


def open_cup(action: do.Open, now: float) -> Cup:
    terms = action.terms
    closes_at = now + terms.limits.starts_within if terms.starts_at is None else terms.starts_at
    return Cup(action.number, action.host, terms, action.commitment, closes_at)


def apply(cup: Cup, action: do.Action, dice: Dice, now: float) -> Outcome:
    """The cup after an action, and what happened. Raises a Refusal, worded for the player."""
    if not cup.is_running:
        if isinstance(action, do.Press):
            raise Refusal(msg("This cup is over."), code="cup-over")
        raise Stale
    after = replace(_after(cup, action, dice, now), version=cup.version + 1)
    known = {match.number for match in cup.matches if match.ending}
    decided = tuple(match for match in after.matches if match.ending and match.number not in known)
    return Outcome(after, stakes.transfers(cup, after), decided, _released(cup, after, action))


def _after(cup: Cup, action: do.Action, dice: Dice, now: float) -> Cup:
    match action:
        case do.Join():
            return entries.join(cup, action)
        case do.Leave():
            return entries.leave(cup, action)
        case do.Remove():
            return entries.remove(cup, action)
        case do.Start():
            return entries.start(cup, action, dice)
        case do.Cancel():
            return entries.cancel(cup, action)
        case do.TableOpened():
            return matches.table_opened(cup, action)
        case do.Seated():
            return matches.seated(cup, action)
        case do.GameOver():
            return matches.game_over(cup, action)
        case do.TableCalledOff():
            return matches.table_called_off(cup, action)
        case do.WaitOver():
            return matches.wait_over(cup, action)
        case do.Reseal():
            return entries.reseal(cup, action)
        case do.TimeUp():
            return timing.time_up(cup, action, dice, now)
        case do.GiveTime():
            return timing.give_time(cup, action, now)
        case do.CallOff(why):
            return stakes.call_off(cup, why)
        case _:
            assert_never(action)


def _released(before: Cup, after: Cup, action: do.Action) -> tuple[Release, ...]:
    closed = action.table if isinstance(action, do.Closing) else None
    released = []
    for match in before.matches:
        if match.table is not None and match.table not in (
            closed,
            after.matches[match.number].table,
        ):
            leavers = after.gone.intersection(match.people) if match.stage is Stage.PLAYING else ()
            released.append(Release(match.table, min(leavers, default=None)))
    return tuple(released)


REDUCER = Reducer[Cup, do.Action, Outcome](
    opening=do.Open,
    open=lambda opening, at: Outcome(open_cup(opening, at)),
    apply=apply,
    due_at=lambda cup: AT_ONCE if cup.queue else timing.due_at(cup),
    held=lambda cup: {stakes.account_of(cup): stakes.held(cup)},
    presser=lambda a: a.host if isinstance(a, do.Open) else getattr(a, "player", None),
    give_time=do.GiveTime,
    reseal=do.Reseal,
    call_off=lambda cause: do.CallOff(Why(cause)),
)
replay = REDUCER.replay
