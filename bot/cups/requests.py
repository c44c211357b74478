"""What people ask of a cup, and what their server has to say about it."""

from bot import action_log
from bot.contests import admission
from bot.contests.engine import Intent
from bot.context import Context
from bot.cups.kind import Cups
from bot.cups.matches import is_contested, ratings_of
from bot.reading import times
from bot.reading.vocabulary import Translate
from bot.visitor import Visitor
from rules.cups import Why, actions, apply, draw_up, open_cup
from rules.cups.terms import WAIT
from rules.games.options import Chosen
from rules.refusal import Refusal
from rules.text.messages import msg, msg_n
from storage import servers
from storage.admin.actions import ActionKind
from storage.contests.codec import Unreadable
from storage.cups import finding, rows
from storage.cups.rows import StoredCup
from storage.database import Transaction
from storage.players import Person
from storage.table import tables

CUPS_A_SERVER = 25
CUPS_A_HOST = 5


async def open_here(
    context: Context,
    visitor: Visitor,
    game: str,
    typed: Chosen,
    *,
    wait: str | None = None,
    starts: str | None = None,
    translate: Translate = str,
) -> StoredCup:
    """The host need not play, so opening a cup does not enter it."""
    server, place = visitor.server, visitor.place
    if not await context.can_reach(place):
        raise Refusal(
            msg(
                "The bot cannot reach this channel by itself, so it could not run a cup here. "
                "A mention adds it to a private thread, and `/admin check` names any permission "
                "that it lacks."
            ),
            code="cup-out-of-reach",
        )
    if wait is not None:
        typed = {**typed, WAIT.name: times.read_span(wait, translate)}
    async with context.serving(server) as tx:
        host, now = await context.enrol(tx, visitor), context.now()
        settings = await servers.settings(tx, server)
        starts_at = times.read_moment(starts, settings.zone, now, translate) if starts else None
        house_rules = settings.house_rules.get(game)
        terms = draw_up(game, typed, now=now, starts_at=starts_at, house_rules=house_rules)
        admission.check_not_barred(host)
        admission.check_place(settings, place)
        admission.check_ante(settings, terms.ante)
        await _check_room(tx, server, host)
        cups = context.contests.of(Cups)
        number, dice = await cups.allot(tx, server)
        opening = actions.Open(number, host.number, terms, dice.commitment)
        stored = StoredCup(
            server=server,
            channel=place.channel,
            parent=place.parent,
            state=open_cup(opening, now),
            dice=dice,
            people={host.number: host},
            settings=settings,
            can_attach=place.can_attach,
        )
        columns = {"parent_id": place.parent, "host": host.number}
        await cups.rows.create(tx, stored, opening, columns, now)
    return stored


async def join(context: Context, visitor: Visitor, number: int) -> StoredCup:
    async def intent(tx: Transaction, stored: StoredCup, person: Person) -> actions.Action:
        return actions.Join(person.number, visitor.interaction)

    return await _press(context, visitor, number, intent)


async def leave(
    context: Context, visitor: Visitor, number: int, *, may_forfeit: bool = False
) -> StoredCup:
    async def intent(tx: Transaction, stored: StoredCup, person: Person) -> actions.Action:
        contested = may_forfeit and await is_contested(tx, stored, person.number)
        return actions.Leave(person.number, may_forfeit, contested)

    return await _press(context, visitor, number, intent)


async def start(context: Context, visitor: Visitor, number: int) -> StoredCup:
    async def intent(tx: Transaction, stored: StoredCup, person: Person) -> actions.Action:
        admission.check_not_barred(person)
        ratings = await ratings_of(tx, stored)
        return actions.Start(person.number, visitor.interaction, ratings)

    return await _press(context, visitor, number, intent)


async def cancel(
    context: Context, visitor: Visitor, number: int, *, moderator: bool = False
) -> StoredCup:
    async def intent(tx: Transaction, stored: StoredCup, person: Person) -> actions.Action:
        action, cup = actions.Cancel(person.number, moderator), stored.cup
        if apply(cup, action, stored.dice, context.now()).cup.why is Why.MODERATOR:
            in_play = [(tables.KIND, match.table) for match in cup.matches if match.table]
            touched = [(rows.KIND, number), *in_play]
            await context.contests.check_no_stake(tx, stored.server, person.number, touched)
            details = {"cup": number, "channel": stored.channel}
            await action_log.record(context, tx, visitor, ActionKind.CANCEL_CUP, details)
        return action

    return await _press(context, visitor, number, intent)


async def _press(
    context: Context, visitor: Visitor, number: int, intent: Intent[StoredCup, actions.Action]
) -> StoredCup:
    cups = context.contests.of(Cups)
    try:
        return (await cups.serve(visitor, number, intent)).after
    except Unreadable:
        # In a write of its own, since the refusal would undo the refund.
        async with context.database.write(visitor.server) as tx:
            if await cups.load_or_write_off(tx, visitor.server, number):
                raise
        raise cups.missing() from None


async def _check_room(tx: Transaction, server: int, host: Person) -> None:
    hosts = [found.cup.host for found in await finding.still_open(tx, server)]
    if len(hosts) >= CUPS_A_SERVER:
        raise Refusal(
            msg_n(
                "This server has {count} open cup, which is the most.",
                "This server has {count} open cups, which is the most.",
                CUPS_A_SERVER,
            ),
            code="too-many-cups",
        )
    if hosts.count(host.number) >= CUPS_A_HOST:
        raise Refusal(
            msg_n(
                "You are the host of {count} open cup, which is the most.",
                "You are the host of {count} open cups, which is the most.",
                CUPS_A_HOST,
            ),
            code="hosting-too-many-cups",
        )
