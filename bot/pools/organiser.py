"""Opens pools, and acts in them for players."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot import action_log, reach
from bot.action_log import Done
from bot.ops import limits
from bot.pools import admission
from bot.tables.admission import check_not_barred
from bot.tables.landlord import Landlord
from bot.visitor import Visitor
from rules.dice import DerivedDice
from rules.messages import msg
from rules.pools import Event, Phase, Pool, Terms, actions, apply, entries, open_pool
from rules.refusal import Refusal
from storage import erasures, events, servers
from storage.actions import Kind
from storage.database import Transaction
from storage.players import Person
from storage.pools import changes, rows
from storage.pools.rows import StoredPool

Intent = Callable[[int], actions.Press]
"""Makes an action from the number of the player who asked for it."""

_OPEN_TO_THE_BARRED = (actions.Withdraw, actions.Agree, actions.Dispute)


class Pressed(NamedTuple):
    before: Pool
    stored: StoredPool
    player: int
    logged: Done | None
    """Set if it took a moderator's powers."""


class NoSuchPool(Refusal):
    code = "no-such-pool"

    def __init__(self) -> None:
        super().__init__(msg("There is no such pool here. `/pool list` shows those running."))


class Organiser:
    def __init__(self, landlord: Landlord) -> None:
        self._landlord, self._database = landlord, landlord.database
        self._openings = limits.Throttle("open a pool", limits.POOLS_A_MINUTE, landlord.now)

    async def look(self, server: int, number: int) -> StoredPool:
        async with self._database.read() as tx:
            return await load(tx, server, number)

    async def open(self, visitor: Visitor, terms: Terms, *, moderator: bool) -> StoredPool:
        landlord, server, place = self._landlord, visitor.server, visitor.place
        if not await landlord.can_reach(place):
            raise reach.OutOfReach(
                msg(
                    "The bot cannot reach this channel by itself, so it could not keep a pool up "
                    "to date here. Use another channel, or let the bot in: a mention adds it to "
                    "a private thread, and `/admin check` names any permission that it lacks."
                ),
                code="pool-out-of-reach",
            )
        async with landlord.serving(server) as tx:
            host, settings = await landlord.enrol(tx, visitor), await servers.settings(tx, server)
            check_not_barred(host)
            await admission.check_opening(tx, settings, place, moderator=moderator)
            admission.check_stake(settings, terms.entry)
            players = await _players_of(tx, server, terms.event) if terms.event else ()
            self._openings.spend(visitor.user_id)
            dice = DerivedDice(landlord.new_secret())
            number = await servers.next_number(tx, rows.KIND, server)
            opening = actions.Open(number, host.number, terms, dice.commitment, players)
            stored = StoredPool(server, place.channel, open_pool(opening), dice, settings)
            await rows.create(tx, stored, opening, landlord.now())
            return stored

    async def press(
        self, visitor: Visitor, number: int, intent: Intent, *, small: bool = False
    ) -> Pressed:
        """`small` says that the action touches no entry but their own, as a crowd's do."""
        landlord = self._landlord
        async with landlord.serving(visitor.server) as tx:
            stored, now = await load(tx, visitor.server, number), landlord.now()
            if small:
                tx.expect_small()
            person = await landlord.enrol(tx, visitor)
            action = await _as_taken_by(tx, stored, person, intent(person.number))
            stored = await changes.bring_up_to_date(tx, stored, now)
            if isinstance(action, actions.Settle | actions.Cancel) and _is_overdue(
                stored.pool, now
            ):
                stored = await changes.carry_out(tx, stored, actions.TimeUp(), now)
            outcome = apply(stored.pool, action, stored.dice, now)
            if isinstance(action, actions.Enter):
                await admission.check_entry(tx, stored, outcome.pool, person, now)
            after = await changes.write(tx, stored, action, outcome, now)
            logged = None
            if kind := _moderators_deed(stored.pool, action, after.pool):
                details: dict[str, object] = {"pool": number, "channel": stored.channel}
                ruling = after.pool.hearing.ruling
                if kind is Kind.SETTLE_POOL and ruling and ruling.role.rules_with_a_stake:
                    details["own_stake"] = True
                logged = await action_log.record(landlord, tx, visitor, kind, details)
            return Pressed(stored.pool, after, person.number, logged)

    async def write_off(self, moderator: Visitor, number: int, channel: int) -> Done:
        """Cancel a pool that cannot be read. The caller checks that they are a moderator."""
        async with self._landlord.serving(moderator.server) as tx:
            await changes.write_off(tx, moderator.server, number, self._landlord.now())
            details = {"pool": number, "channel": channel}
            return await action_log.record(self._landlord, tx, moderator, Kind.CANCEL_POOL, details)


async def load(tx: Transaction, server: int, number: int) -> StoredPool:
    stored = await rows.load(tx, server, number)
    if stored is None:
        raise NoSuchPool
    return stored


async def _players_of(tx: Transaction, server: int, event: Event) -> tuple[int, ...]:
    for offer in await events.on_offer(tx, server):
        if offer.event == event:
            return offer.players
    raise Refusal(
        msg("That has already started or ended, so no pool can open on it."), code="event-started"
    )


def _is_overdue(pool: Pool, now: float) -> bool:
    """Whether its time is up, and the clock has yet to close it."""
    return pool.phase is Phase.OPEN and not entries.takes_entries(pool, now)


async def _as_taken_by(
    tx: Transaction, stored: StoredPool, person: Person, action: actions.Press
) -> actions.Press:
    """With what only the server knows of them."""
    if not isinstance(action, _OPEN_TO_THE_BARRED):
        check_not_barred(person)
    if isinstance(action, actions.Close | actions.Settle | actions.Cancel) and action.moderator:
        past_selves = await erasures.possible_past_selves(tx, stored.server, person.number)
        return replace(action, erased_stake=not all(map(stored.pool.is_impartial, past_selves)))
    return action


def _moderators_deed(before: Pool, action: actions.Press, after: Pool) -> Kind | None:
    """None unless it took a moderator's powers."""
    by_the_host = action.player == before.host
    match action:
        case actions.Close() if not by_the_host:
            return Kind.CLOSE_POOL
        case actions.Cancel() if not (by_the_host or after.is_live):
            return Kind.CANCEL_POOL
        case actions.Settle() | actions.Cancel() if after.hearing.ruling:
            return Kind.SETTLE_POOL
        case actions.Retract() if before.hearing.ruling:
            return Kind.WITHDRAW_RULING
        case actions.KeepWaiting() if not by_the_host:
            return Kind.EXTEND_POOL
        case _:
            return None
