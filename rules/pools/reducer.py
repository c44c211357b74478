"""The one way in which a pool changes."""

from dataclasses import replace
from typing import NamedTuple, assert_never

from rules.contest import Reducer
from rules.dice import Dice
from rules.pools import actions as do
from rules.pools import closing, entries, format_2, lapsing, posting, settling, stakes, timing
from rules.pools.state import Over, Phase, Pool, Why
from rules.refusal import Stale
from rules.tokens import Transfer


class Outcome(NamedTuple):
    pool: Pool
    transfers: tuple[Transfer, ...] = ()
    changed: tuple[int, ...] = ()
    """The players whose entries were made, altered or removed. No other needs to be saved."""

    @property
    def state(self) -> Pool:
        return self.pool


def open_pool(action: do.Open) -> Pool:
    terms = action.terms
    last_bets = None if terms.closes_at is None else terms.closes_at - terms.limits.last_bets
    return Pool(
        action.number,
        action.host,
        terms,
        action.commitment,
        players=action.players,
        nudge_at=last_bets,
    )


def apply(pool: Pool, action: do.Action, dice: Dice, now: float) -> Outcome:
    """The pool after an action, and what happened. Raises a Refusal, worded for the player."""
    if not pool.is_running:
        if isinstance(action, do.Press):
            raise Over
        raise Stale
    after = replace(_after(pool, action, dice, now), version=pool.version + 1)
    # To look through a crowd for each entry would make its log slow to replay.
    changed = (action.player,) if isinstance(action, do.Enter) else stakes.changed(pool, after)
    return Outcome(after, stakes.transfers(pool, after, changed), changed)


def _after(pool: Pool, action: do.Action, dice: Dice, now: float) -> Pool:
    if pool.terms.waits is None and (as_it_was := format_2.after(pool, action, now)):
        return as_it_was
    match action:
        case do.Enter():
            return entries.enter(pool, action, now)
        case do.Withdraw(player):
            return entries.withdraw(pool, player, now)
        case do.Expect():
            return timing.expect(pool, action)
        case do.Close():
            return closing.close_early(pool, action, dice, now)
        case do.Cancel():
            return closing.cancel(pool, action, now)
        case do.Settle():
            return posting.settle(pool, action, now)
        case do.FillIn():
            return posting.fill_in(pool, action, now)
        case do.Retract(player):
            return posting.retract(pool, player, now)
        case do.Agree():
            return settling.agree(pool, action, now)
        case do.Dispute():
            return settling.dispute(pool, action, now)
        case do.KeepWaiting():
            return lapsing.keep_waiting(pool, action)
        case do.Erase(player):
            return _erase(pool, player, now)
        case do.PlayersChanged() | do.EventStarted() | do.EventFinished():
            return _hear(pool, action, dice, now)
        case do.Nudge():
            return timing.nudge(pool, action, now)
        case do.Remind():
            return timing.remind(pool, now)
        case do.Warn():
            return lapsing.warn(pool, now)
        case do.Adopt():
            raise Stale
        case do.TimeUp():
            return timing.time_up(pool, dice, now)
        case do.GiveTime(seconds):
            return timing.give_time(pool, seconds, now)
        case do.Reseal() if pool.phase is not Phase.OPEN:
            raise Stale
        case do.Reseal(commitment):
            return replace(pool, commitment=commitment)
        case do.CallOff(why):
            return stakes.refund(pool, why)
        case _:
            assert_never(action)


def _erase(pool: Pool, player: int, now: float) -> Pool:
    if player in pool.stakes and entries.takes_entries(pool, now):
        return entries.without(pool, [player])
    return settling.give_up(pool, player, now)


def _hear(pool: Pool, news: do.News, dice: Dice, now: float) -> Pool:
    if pool.terms.event is None:
        raise Stale
    match news:
        case do.PlayersChanged(players):
            return closing.unless_too_few(entries.change_players(pool, players))
        case do.EventStarted() if pool.started:
            raise Stale
        case do.EventStarted(entropy):
            return _start(pool, entropy, dice, now)
        case do.EventFinished():
            pool = _start(pool, 0, dice, now)
            return settling.finish(pool, news) if pool.is_running else pool
        case _:
            assert_never(news)


def _start(pool: Pool, entropy: int, dice: Dice, now: float) -> Pool:
    pool = replace(pool, started=True)
    if (posted := pool.hearing.posted) and posted.by in pool.players:
        # Or they could let their cancellation stand, or withdraw it, by how the play goes.
        pool = pool.with_hearing(claim=None, ruling=None)
    return closing.close(pool, entropy, dice, now) if pool.phase is Phase.OPEN else pool


REDUCER = Reducer[Pool, do.Action, Outcome](
    opening=do.Open,
    open=lambda opening, at: Outcome(open_pool(opening)),
    apply=apply,
    due_at=timing.due_at,
    held=lambda pool: {stakes.account_of(pool): stakes.held(pool)},
    presser=lambda a: a.host if isinstance(a, do.Open) else getattr(a, "player", None),
    give_time=do.GiveTime,
    reseal=do.Reseal,
    call_off=lambda cause: do.CallOff(Why(cause)),
)
replay = REDUCER.replay
