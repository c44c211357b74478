"""What moderators do to tables, players and wallets. The caller checks that they are moderators."""

import logging
from dataclasses import replace
from typing import NamedTuple

from bot import action_log
from bot.action_log import Done
from bot.context import Context
from bot.table.landlord import Landlord
from bot.visitor import Visitor
from rules.refusal import Refusal
from rules.table import Phase, Why, actions
from rules.text.messages import Channel, Number, User, msg
from rules.tokens import HOUSE, MOST_AT_ONCE, Reason, Transfer, wallet
from storage import ledger, players
from storage.admin.actions import ActionKind
from storage.contests.codec import Unreadable
from storage.database import Transaction, Unavailable
from storage.due import live_messages
from storage.leaderboards import hiding
from storage.players import Person
from storage.table import tables
from storage.table.sitting import Sitting

log = logging.getLogger(__name__)


class Member(NamedTuple):
    """Somebody whom a moderator has named."""

    user_id: int
    name: str


class Which(NamedTuple):
    """A table, by its game number or its channel. With neither, the moderator's own channel."""

    number: int | None = None
    channel: int | None = None


async def call_off(
    context: Context,
    moderator: Visitor,
    which: Which,
    reason: str = "",
    *,
    is_owner: bool = False,
) -> tuple[Done, Sitting | None]:
    """Give every stake back: by the ledger if the table is damaged, with none left to show.

    The server's owner may have a stake at the table, as there may be nobody else to ask.
    """
    server = moderator.server

    async def begin(tx: Transaction) -> tuple[int, Done]:
        number, channel = await _open_table(tx, moderator, which)
        details = {"game": number, "channel": channel}
        who, touched = await context.enrol(tx, moderator), [(tables.KIND, number)]
        # A game that they have forfeited counts, since calling it off would return their ante.
        if own := await context.contests.depending_on(tx, server, who.number, touched):
            if (tables.KIND, number) in own and not is_owner:
                raise Refusal(
                    msg(
                        "You have a seat or a bet at game {game}, so another moderator must do "
                        "this, or the server's owner.",
                        game=number,
                    ),
                    code="own-stake",
                )
            if not is_owner:
                await context.contests.check_no_stake(tx, server, who.number, touched)
            details["own_stake"] = True
        return number, await action_log.record(
            context, tx, moderator, ActionKind.CALL_OFF, details, reason=reason
        )

    try:
        async with context.serving(server) as tx:
            number, done = await begin(tx)
            sitting = await tables.load(tx, server, number)
            calling_off = actions.CallOff(Why.MODERATOR)
            return done, sitting and await context.contests.of(Landlord).carry_out(
                tx, replace(sitting, owed=0), calling_off
            )
    except (Refusal, Unavailable):
        raise
    except Exception:
        log.exception("A table of server %d is damaged, and is written off.", server)
    async with context.serving(server) as tx:
        number, done = await begin(tx)
        await context.contests.of(Landlord).write_off(tx, server, number)
        await live_messages.stop_redrawing(tx, live_messages.Key(tables.KIND, server, number))
        return done, None


async def remove(
    context: Context, moderator: Visitor, member: Member, which: Which, reason: str = ""
) -> tuple[Done, Sitting]:
    """As if the player had left: a refund in the lobby, and a forfeit in a game with others."""
    server = moderator.server
    async with context.serving(server) as tx:
        number, channel = await _open_table(tx, moderator, which)
        who = await context.enrol(tx, moderator)
        await context.contests.check_no_stake(tx, server, who.number, [(tables.KIND, number)])
        sitting = await _readable(tx, server, number)
        if sitting is None:
            raise Refusal(
                msg("Game {game} cannot be read. `/admin call-off` will refund it.", game=number),
                code="table-needs-calling-off",
            )
        table, person = sitting.table, sitting.person_of(member.user_id)
        seat = table.seat_of(person.number) if person else None
        if person is None or seat is None:
            raise Refusal(
                msg(
                    "{player} is not sitting at game {game}.",
                    player=User(member.user_id),
                    game=number,
                ),
                code="player-not-seated",
            )
        if table.match and seat not in table.match.position.playing:
            raise Refusal(
                msg(
                    "{player} is already out of game {game}.",
                    player=User(member.user_id),
                    game=number,
                ),
                code="player-already-out",
            )
        playing, solo = table.phase is Phase.PLAYING, len(table.seats) == 1
        details = {"game": number, "channel": channel, "forfeit": playing and not solo}
        if playing and solo:
            details["solo"] = True
        done = await action_log.record(
            context, tx, moderator, ActionKind.REMOVE, details, player=person, reason=reason
        )
        leaving = actions.Leave(person.number, may_forfeit=True)
        return done, await context.contests.of(Landlord).carry_out(tx, sitting, leaving)


async def set_barred(
    context: Context, moderator: Visitor, member: Member, *, barred: bool, reason: str = ""
) -> Done:
    """A bar stops new seats, bets and claims. It leaves alone whatever is already staked."""
    server = moderator.server
    if member.user_id == moderator.user_id:
        raise Refusal(
            msg("You cannot bar yourself.")
            if barred
            else msg("You cannot unbar yourself. Another moderator must do it."),
            code="own-bar",
        )
    async with context.serving(server) as tx:
        person = await _enrol(context, tx, server, member)
        if person.barred == barred:
            player = User(member.user_id)
            if barred:
                raise Refusal(
                    msg("{player} is already barred.", player=player), code="already-barred"
                )
            raise Refusal(msg("{player} is not barred.", player=player), code="not-barred")
        who = await context.enrol(tx, moderator)
        await context.contests.check_impartial(tx, server, who.number, person.number)
        await hiding.set_barred(tx, server, person, context.now(), barred=barred)
        kind = ActionKind.BAR if barred else ActionKind.UNBAR
        return await action_log.record(context, tx, moderator, kind, player=person, reason=reason)


async def grant(
    context: Context, moderator: Visitor, member: Member, amount: int, reason: str
) -> Done:
    return await _move_tokens(context, moderator, member, amount, reason, ActionKind.GRANT)


async def take(
    context: Context, moderator: Visitor, member: Member, amount: int, reason: str
) -> Done:
    """From the wallet only: what is staked belongs to its table."""
    try:
        return await _move_tokens(context, moderator, member, amount, reason, ActionKind.TAKE)
    except ledger.TooFew as short:
        raise Refusal(
            msg(
                "{player} has only {has} in their wallet, so nothing was taken.",
                player=User(member.user_id),
                has=Number(short.has),
            ),
            code="too-few-to-take",
        ) from None


async def _move_tokens(
    context: Context, moderator: Visitor, member: Member, amount: int, reason: str, kind: ActionKind
) -> Done:
    if not 1 <= amount <= MOST_AT_ONCE:
        raise Refusal(
            msg("`amount` must be a whole number from 1 to {most}.", most=Number(MOST_AT_ONCE)),
            code="amount-out-of-range",
        )
    server = moderator.server
    async with context.serving(server) as tx:
        person = await _enrol(context, tx, server, member)
        done = await action_log.record(
            context, tx, moderator, kind, {"amount": amount}, player=person, reason=reason
        )
        if not done.action.reason:
            raise Refusal(
                msg("`reason` cannot be blank: it is shown with the transfer."), code="reason-blank"
            )
        if kind is ActionKind.GRANT:
            transfer = Transfer(HOUSE, wallet(person.number), amount, Reason.GRANT)
        else:
            transfer = Transfer(wallet(person.number), HOUSE, amount, Reason.TAKE)
        key = f"{kind}:{moderator.interaction}"
        await ledger.post(tx, server, transfer, key=key, now=context.now(), note=done.action.reason)
        return done


async def _enrol(context: Context, tx: Transaction, server: int, member: Member) -> Person:
    return await players.enrol(tx, server, member.user_id, member.name, context.now())


async def _open_table(tx: Transaction, moderator: Visitor, which: Which) -> tuple[int, int]:
    """The number and channel of an open table, found without reading its state."""
    if which.number is not None and which.channel is not None:
        raise Refusal(msg("Give a `game` or a `channel`, not both."), code="game-and-channel")
    channels = await tables.open_channels(tx, moderator.server)
    number = which.number
    if number is None:
        channel = which.channel or moderator.place.channel
        number = next((n for n in channels if channels[n] == channel), None)
        if number is None:
            raise Refusal(
                msg(
                    "There is no table in {channel}. `game` lists the open ones.",
                    channel=Channel(channel),
                ),
                code="no-table-there",
            )
    elif number not in channels:
        raise Refusal(
            msg("Game {game} is not open in this server.", game=number), code="game-not-open"
        )
    return number, channels[number]


async def _readable(tx: Transaction, server: int, number: int) -> Sitting | None:
    try:
        return await tables.load(tx, server, number)
    except Unreadable:
        return None
