"""What people ask of a cup, and what their server has to say about it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot import action_log, stakes
from bot.cups import changes
from bot.reading import times
from bot.reading.vocabulary import Translate
from bot.tables import admission
from bot.tables.landlord import Landlord
from bot.visitor import Visitor
from rules.cups import Why, actions, apply, draw_up, open_cup
from rules.cups.terms import WAIT
from rules.dice import DerivedDice
from rules.messages import msg, msg_n
from rules.options import Chosen
from rules.refusal import Refusal
from storage import hiding, servers, tables
from storage.actions import Kind
from storage.cups import finding, rows
from storage.cups.rows import StoredCup
from storage.database import Transaction
from storage.players import Person

CUPS_A_SERVER = 25
CUPS_A_HOST = 5

_Intent = Callable[[Transaction, StoredCup, Person], Awaitable[actions.Action]]


def no_such_cup() -> Refusal:
    return Refusal(msg("This server has no such cup."), code="no-such-cup")


async def open_here(
    landlord: Landlord,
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
    if not await landlord.can_reach(place):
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
    async with landlord.serving(server) as tx:
        host, now = await landlord.enrol(tx, visitor), landlord.now()
        settings = await servers.settings(tx, server)
        starts_at = times.read_moment(starts, settings.zone, now, translate) if starts else None
        house_rules = settings.house_rules.get(game)
        terms = draw_up(game, typed, now=now, starts_at=starts_at, house_rules=house_rules)
        admission.check_not_barred(host)
        admission.check_place(settings, place)
        admission.check_ante(settings, terms.ante)
        await _check_room(tx, server, host)
        dice = DerivedDice(landlord.new_secret())
        number = await servers.next_number(tx, rows.KIND, server)
        opening = actions.Open(number, host.number, terms, dice.commitment)
        stored = StoredCup(
            server,
            place.channel,
            place.parent,
            open_cup(opening, now),
            dice,
            {host.number: host},
            settings,
            place.can_attach,
        )
        await rows.create(tx, stored, opening, now)
    return stored


async def join(landlord: Landlord, visitor: Visitor, number: int) -> StoredCup:
    async def intent(tx: Transaction, stored: StoredCup, person: Person) -> actions.Action:
        action, now = actions.Join(person.number, visitor.interaction), landlord.now()
        apply(stored.cup, action, stored.dice, now)  # the rules' refusals come first
        admission.check_not_barred(person)
        admission.check_ante(stored.settings, stored.cup.terms.ante)
        await admission.check_affordable(tx, stored.server, person, stored.cup.terms.ante, now)
        return action

    return await _press(landlord, visitor, number, intent)


async def leave(
    landlord: Landlord, visitor: Visitor, number: int, *, may_forfeit: bool = False
) -> StoredCup:
    async def intent(tx: Transaction, stored: StoredCup, person: Person) -> actions.Action:
        contested = may_forfeit and await changes.is_contested(tx, stored, person.number)
        return actions.Leave(person.number, may_forfeit, contested)

    return await _press(landlord, visitor, number, intent)


async def start(landlord: Landlord, visitor: Visitor, number: int) -> StoredCup:
    async def intent(tx: Transaction, stored: StoredCup, person: Person) -> actions.Action:
        admission.check_not_barred(person)
        ratings = await changes.ratings_of(tx, stored)
        return actions.Start(person.number, visitor.interaction, ratings)

    return await _press(landlord, visitor, number, intent)


async def cancel(
    landlord: Landlord, visitor: Visitor, number: int, *, moderator: bool = False
) -> StoredCup:
    async def intent(tx: Transaction, stored: StoredCup, person: Person) -> actions.Action:
        action, cup = actions.Cancel(person.number, moderator), stored.cup
        if apply(cup, action, stored.dice, landlord.now()).cup.why is Why.MODERATOR:
            in_play = [(tables.KIND, match.table) for match in cup.matches if match.table]
            touched = [(rows.KIND, number), *in_play]
            await stakes.check_no_stake(tx, stored.server, person.number, touched)
            details = {"cup": number, "channel": stored.channel}
            await action_log.record(landlord, tx, visitor, Kind.CANCEL_CUP, details)
        return action

    return await _press(landlord, visitor, number, intent)


async def _press(landlord: Landlord, visitor: Visitor, number: int, intent: _Intent) -> StoredCup:
    server = visitor.server
    async with landlord.serving(server) as tx:
        person = await landlord.enrol(tx, visitor)
        person = await hiding.note_present(tx, server, person, landlord.now())
        stored = await changes.current(landlord, tx, server, number)
        if stored is None:
            raise no_such_cup()
        stored = replace(stored, people={**stored.people, person.number: person})
        if visitor.place.channel == stored.channel:
            stored = replace(stored, can_attach=visitor.place.can_attach)
        return await changes.carry_out(landlord, tx, stored, await intent(tx, stored, person))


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
