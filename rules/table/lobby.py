"""Before the start: seats, computers, bets and terms."""

from collections import Counter
from dataclasses import replace

from rules.games.coach import Level
from rules.games.game import replaced
from rules.pots import Bet
from rules.refusal import Refusal, Stale
from rules.table.actions import (
    Change,
    Join,
    MoveBet,
    PickColour,
    PlaceBet,
    RemoveComputer,
    RemovePlayer,
    SeatComputer,
)
from rules.table.stakes import call_off
from rules.table.state import Seat, Table, Why
from rules.text.messages import Moment, Number, msg, msg_n

_COLOUR_TAKEN = (
    msg("Somebody else has red."),
    msg("Somebody else has blue."),
    msg("Somebody else has yellow."),
    msg("Somebody else has green."),
    msg("Somebody else has purple."),
    msg("Somebody else has orange."),
)
_HOSTS_POWERS = {
    "change the rules": (
        msg("Only the host can change the rules."),
        msg("This night was scheduled and runs by itself, so nobody can change the rules."),
    ),
    "seat a computer": (
        msg("Only the host can seat a computer."),
        msg("This night was scheduled and runs by itself, so nobody can seat a computer."),
    ),
    "remove a computer": (
        msg("Only the host can remove a computer."),
        msg("This night was scheduled and runs by itself, so nobody can remove a computer."),
    ),
    "remove a player": (
        msg("Only the host can remove a player."),
        msg("This night was scheduled and runs by itself, so nobody can remove a player."),
    ),
    "start the game": (
        msg("Only the host can start the game."),
        msg("This night was scheduled and runs by itself, so nobody can start the game."),
    ),
    "cancel the table": (
        msg("Only the host can cancel the table."),
        msg("This night was scheduled and runs by itself, so nobody can cancel the table."),
    ),
}


def join(table: Table, action: Join, now: float) -> Table:
    player = action.player
    if table.seat_of(player) is not None:
        raise Refusal(msg("You are already sitting at this table."), code="already-seated")
    if table.reserved and player not in table.reserved:
        raise Refusal(
            msg("The seats at this table are reserved. `/play` opens another."),
            code="seat-reserved",
        )
    if player in table.removed:
        raise Refusal(msg("The host has removed you from this table."), code="removed-by-host")
    if action.ante != table.ante:
        raise Refusal(
            msg(
                "The ante is now {ante}. Press Join again if that suits you.",
                ante=Number(table.ante),
            ),
            code="ante-changed",
        )
    bets = tuple(bet for bet in table.bets if bet.punter != player or bet.on == player)
    active_at = table.active_at if player in table.visitors or table.reserved else now
    if would_call_host(table) and table.host in action.away:
        table = replace(table, host_called=True)
    return _seat(
        replace(table, bets=bets, active_at=active_at), Seat(player, entropy=action.entropy)
    )


def would_call_host(table: Table) -> bool:
    """If a guest joined while they were away. Being asked to press Ready is a call already."""
    return len(table.people) == 1 and not (
        table.host_called or table.asked or table.reserved or table.runs_itself
    )


def leave(table: Table, player: int) -> Table:
    table.own_seat(player)
    after = unseat(table, player)
    deserted = not after.people and not table.runs_itself
    return call_off(after, Why.EMPTY) if deserted else after


def decline(table: Table, player: int) -> Table:
    if table.runs_itself or player not in table.absent:
        raise Refusal(msg("Only somebody who was challenged can decline."), code="not-challenged")
    return call_off(table, Why.DECLINED)


def remove_player(table: Table, action: RemovePlayer) -> Table:
    need_host(table, action.player, "remove a player")
    if action.removed not in table.people[1:]:
        raise Stale
    if table.reserved:
        raise _seats_are_reserved()
    return replace(unseat(table, action.removed), removed=table.removed | {action.removed})


def change(table: Table, action: Change) -> Table:
    need_host(table, action.player, "change the rules")
    if len(table.people) > 1:
        raise Refusal(
            msg("Others have sat down on these terms, so they can no longer be changed."),
            code="terms-fixed",
        )
    # Bets were made on the old terms, so they go back.
    return _checked(replace(table, terms=table.terms.agree({action.option: action.value}), bets=()))


def pick_colour(table: Table, action: PickColour) -> Table:
    index = table.own_seat(action.player)
    if action.colour not in range(table.terms.tuning.colours):
        raise Refusal(msg("There is no such colour."), code="no-such-colour")
    own, seats = table.seats[index], table.seats
    for other, seat in enumerate(table.seats):
        if other != index and seat.colour == action.colour:
            if not seat.level:
                raise Refusal(_COLOUR_TAKEN[action.colour], code="colour-taken")
            seats = replaced(seats, other, replace(seat, colour=own.colour))
    return replace(table, seats=replaced(seats, index, replace(own, colour=action.colour)))


def next_computer(table: Table) -> int:
    return min({0, *table.visitors}) - 1


def seat_computer(table: Table, action: SeatComputer) -> Table:
    need_host(table, action.player, "seat a computer")
    if table.reserved:
        raise _seats_are_reserved()
    if action.computer == next_computer(table):
        return _seat(table, Seat(action.computer, level=action.level))
    index = _computer_seat(table, action.computer)
    if table.seats[index].level is action.level:
        raise Stale
    seats = replaced(table.seats, index, replace(table.seats[index], level=action.level))
    bets = tuple(bet for bet in table.bets if bet.on != action.computer)
    return _checked(replace(table, seats=seats, bets=bets))


def remove_computer(table: Table, action: RemoveComputer) -> Table:
    need_host(table, action.player, "remove a computer")
    _computer_seat(table, action.computer)
    return unseat(table, action.computer)


def place_bet(table: Table, action: PlaceBet) -> Table:
    _check_may_back(table, action.player, action.on)
    earlier = _bet_of(table, action.player)
    if earlier and earlier.on != action.on:
        table, earlier = withdraw_bet(table, action.player), None
    total = action.amount + (earlier.amount if earlier else 0)
    tuning = table.terms.tuning
    if action.amount < 1 or total > tuning.most_at_once:
        raise Refusal(
            msg("A bet must be from 1 to {most}.", most=Number(tuning.most_at_once)),
            code="bet-out-of-range",
        )
    bet = Bet(action.player, action.on, total)
    if earlier is None:
        if len(table.bets) >= tuning.most_bets:
            raise Refusal(
                msg_n(
                    "The side pool is full: it holds {count} bet.",
                    "The side pool is full: it holds {count} bets.",
                    tuning.most_bets,
                ),
                code="side-pool-full",
            )
        return replace(table, bets=(*table.bets, bet))
    return replace(table, bets=replaced(table.bets, table.bets.index(earlier), bet))


def move_bet(table: Table, action: MoveBet) -> Table:
    bet = _own_bet(table, action.player)
    if bet.on == action.on:
        raise Stale
    return place_bet(table, PlaceBet(action.player, action.on, bet.amount))


def withdraw_bet(table: Table, player: int) -> Table:
    own = _own_bet(table, player)
    return replace(table, bets=tuple(bet for bet in table.bets if bet is not own))


def check_may_start(table: Table, player: int, now: float) -> None:
    if table.reserved:
        raise Refusal(
            msg("This game starts by itself once every reserved seat is taken."),
            code="starts-when-seated",
        )
    if table.host is None or player == table.host or player not in table.people:
        need_host(table, player, "start the game")
    elif now < (anybody_from := table.active_at + table.terms.tuning.hosts_head_start):
        raise Refusal(
            msg(
                "Only the host can start the game for now. If they do not, you can {when}.",
                when=Moment(anybody_from),
            ),
            code="host-starts-first",
        )


def need_host(table: Table, player: int, what: str) -> None:
    if player == table.host:
        return
    if table.reserved and table.runs_itself:
        raise Refusal(
            msg("This table has no host, so nobody can change or cancel it."),
            code="fixture-has-no-host",
        )
    only_the_host, nobody = _HOSTS_POWERS.get(what) or (
        f"Only the host can {what}.",
        f"This night was scheduled and runs by itself, so nobody can {what}.",
    )
    if table.terms.starts_at is not None:
        raise Refusal(nobody, code="no-host")
    raise Refusal(only_the_host, code="not-host")


def _seats_are_reserved() -> Refusal:
    return Refusal(msg("Every seat at this table is reserved."), code="seats-fixed")


def _check_may_back(table: Table, punter: int, on: int) -> None:
    if on not in table.runners:
        raise Refusal(
            msg("You can only back somebody who is sitting at this table."),
            code="backed-not-seated",
        )
    if on != punter and punter in table.runners:
        raise Refusal(
            msg("You are playing, so you can only back yourself."), code="back-only-yourself"
        )


def _bet_of(table: Table, player: int) -> Bet | None:
    return next((bet for bet in table.bets if bet.punter == player), None)


def _own_bet(table: Table, player: int) -> Bet:
    if bet := _bet_of(table, player):
        return bet
    raise Refusal(msg("You have no bet at this table."), code="no-bet")


def _computer_seat(table: Table, computer: int) -> int:
    index = table.seat_of(computer)
    if index is None or computer >= 0:
        raise Stale
    return index


def _seat(table: Table, seat: Seat) -> Table:
    most = table.rules.most_seats
    if len(table.seats) >= most:
        raise Refusal(
            msg_n(
                "This table is full: it has {count} seat.",
                "This table is full: it has {count} seats.",
                most,
            ),
            code="table-full",
        )
    taken = {other.colour for other in table.seats}
    colour = next((n for n in range(table.terms.tuning.colours) if n not in taken), 0)
    seats = (*table.seats, replace(seat, colour=colour))
    return _checked(replace(table, seats=seats, visitors=table.visitors | {seat.player}))


def unseat(table: Table, player: int) -> Table:
    return replace(
        table,
        seats=tuple(seat for seat in table.seats if seat.player != player),
        bets=tuple(bet for bet in table.bets if bet.on != player),
    )


def _checked(table: Table) -> Table:
    """Refuse seats and terms that do not go together."""
    rules = table.rules
    if len(table.seats) > rules.most_seats:
        raise Refusal(
            msg("Those rules seat only {most}.", most=rules.most_seats), code="too-many-seated"
        )
    rules.check_seats(len(table.seats), starting=False)
    if table.computers and (table.terms.for_the_box or table.terms.night):
        raise Refusal(
            msg("Computers do not play for the box or on a pub night."), code="no-computers"
        )
    if table.house_stake and rules.together:
        raise Refusal(
            msg("The house stakes no game where you could wait to see the expert's score."),
            code="house-stakes-no-such-game",
        )
    if table.house_stake and not table.terms.game.house_stakes(table.terms.chosen):
        raise Refusal(
            msg(
                "The house does not stake the expert under these rules. "
                "Play without an ante, or change the rules."
            ),
            code="house-stakes-no-such-rules",
        )
    # Two friends could gang up on the house, so it stakes only a duel.
    duel = Counter(seat.level for seat in table.seats) == {None: 1, Level.EXPERT: 1}
    if table.house_stake and not duel:
        raise Refusal(
            msg(
                "Computers play for nothing, except that the house stakes the expert one to one. "
                "Play without an ante, or against the expert alone."
            ),
            code="computers-play-for-nothing",
        )
    return table
