"""The one way in which a table changes."""

from dataclasses import replace
from typing import NamedTuple, assert_never

from rules.contest import Reducer
from rules.dice import Dice, resealed
from rules.games.match import Step
from rules.refusal import Refusal, Stale
from rules.table import actions as do
from rules.table import lobby, play, ready, silence, stakes, timing
from rules.table.state import Phase, Table, Why
from rules.text.messages import msg
from rules.tokens import Transfer


class Outcome(NamedTuple):
    table: Table
    steps: tuple[Step, ...] = ()
    transfers: tuple[Transfer, ...] = ()

    @property
    def state(self) -> Table:
        return self.table


def open_table(action: do.Open, now: float) -> Table:
    starts_at = action.terms.starts_at
    last_bets = None if starts_at is None else starts_at - action.terms.tuning.last_bets
    return Table(action.number, action.terms, action.commitment, now, nudge_at=last_bets)


def apply(table: Table, action: do.Action, dice: Dice, now: float) -> Outcome:
    """The table after an action, and what happened. Raises a Refusal, worded for the player."""
    if not table.is_running:
        if isinstance(
            action,
            do.Join
            | do.Leave
            | do.PlaceBet
            | do.MoveBet
            | do.WithdrawBet
            | do.TakeHint
            | do.CallOff,
        ):
            raise Refusal(msg("This table has closed."), code="table-closed")
        raise Stale
    after, steps = _at_any_time(table, action, dice, now)
    after = replace(after, version=table.version + 1)
    return Outcome(after, steps, stakes.transfers(table, after))


def _at_any_time(table: Table, action: do.Action, dice: Dice, now: float) -> play.Played:
    match action:
        case do.Play():
            return play.play(table, action, dice, now)
        case do.PlayTurn():
            return play.play_turn(table, action, dice, now)
        case do.TakeHint():
            return play.take_hint(table, action), ()
        case do.Leave(player, may_forfeit=True) if table.phase is Phase.PLAYING:
            return play.forfeit(table, player, dice, now)
        case do.Nudge(put_off):
            return timing.nudge(table, now, put_off), ()
        case do.Claim():
            return silence.claim(table, action, dice, now)
        case do.TimeUp(away):
            return timing.time_up(table, dice, now, away)
        case do.GiveWay():
            return timing.give_way(table, dice, now)
        case do.GiveTime(seconds):
            return timing.give_time(table, seconds, now), ()
        case do.CallOff(why):
            return stakes.call_off(table, why), ()
        case do.Reseal(commitment):
            return _reseal(table, commitment), ()
        case _ if table.phase is Phase.LOBBY:
            return _in_lobby(table, action, dice, now), ()
        case do.Start() | do.Ready():
            raise Stale
        case do.Leave():
            raise Refusal(
                msg("The game has started. `/table leave` forfeits it."), code="leaving-forfeits"
            )
        case do.PlaceBet() | do.MoveBet() | do.WithdrawBet():
            raise Refusal(
                msg("The game has started, so bets are closed."), code="bets-closed-by-start"
            )
        case _:
            raise Refusal(msg("The game has already started."), code="already-started")


def _reseal(table: Table, commitment: str) -> Table:
    if table.match is None:  # no die has been thrown, so the old secret can be forgotten
        return replace(table, commitment=commitment)
    return replace(table, match=replace(table.match, salt=resealed(table.match.salt, commitment)))


def _in_lobby(table: Table, action: do.LobbyAction, dice: Dice, now: float) -> Table:
    match action:
        case do.Join():
            return ready.start_if_all_have_sat(lobby.join(table, action, now), action, dice, now)
        case do.Decline(player):
            return lobby.decline(table, player)
        case do.RemovePlayer():
            return ready.excuse(lobby.remove_player(table, action), action.removed, now)
        case do.MoveBet():
            return lobby.move_bet(table, action)
        case do.WithdrawBet(player):
            return lobby.withdraw_bet(table, player)
        case do.Leave(player):
            return ready.leave(table, player, now)
        case do.Change():
            return lobby.change(table, action)
        case do.PickColour():
            return lobby.pick_colour(table, action)
        case do.SeatComputer():
            return lobby.seat_computer(table, action)
        case do.RemoveComputer():
            return lobby.remove_computer(table, action)
        case do.PlaceBet():
            return lobby.place_bet(table, action)
        case do.Start(player):
            lobby.check_may_start(table, player, now)
            return ready.start(table, action, dice, now)
        case do.Ready():
            return ready.answer(table, action, dice, now)
        case do.Cancel(player):
            lobby.need_host(table, player, "cancel the table")
            return stakes.call_off(table, Why.CANCELLED)
        case _:
            assert_never(action)


REDUCER = Reducer[Table, do.Action, Outcome](
    opening=do.Open,
    open=lambda opening, at: Outcome(open_table(opening, at)),
    apply=apply,
    due_at=timing.due_at,
    held=stakes.held,
    presser=do.presser,
    give_time=do.GiveTime,
    reseal=do.Reseal,
    call_off=lambda cause: do.CallOff(Why(cause)),
)
replay = REDUCER.replay
