"""What people ask of a pool, and what their server has to say about it."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot import action_log, limits, reach
from bot.action_log import Done
from bot.contests.admission import check_bet, check_not_barred
from bot.context import Context
from bot.pools import admission
from bot.pools.kind import Pools
from bot.visitor import Visitor
from rules.pools import Event, Pool, Terms, actions, apply, open_pool
from rules.refusal import Refusal
from rules.text.messages import msg
from storage import servers
from storage.admin.actions import ActionKind
from storage.database import Transaction
from storage.me import erasures
from storage.players import Person
from storage.pools.rows import StoredPool

Intent = Callable[[int], actions.Press]
"""Makes an action from the number of the player who asked for it."""

_OPEN_TO_THE_BARRED = (actions.Withdraw, actions.Agree, actions.Dispute)
_OFFICIAL = actions.Close | actions.Post | actions.Retract | actions.KeepWaiting


class Pressed(NamedTuple):
    before: Pool
    stored: StoredPool
    player: int
    logged: Done | None
    """Set if it took a moderator's powers."""


class PoolRequests:
    def __init__(self, context: Context) -> None:
        self._context, self._pools = context, context.contests.of(Pools)
        self._openings = limits.Throttle("open a pool", limits.POOLS_A_MINUTE, context.now)

    async def open(self, visitor: Visitor, terms: Terms, *, moderator: bool) -> StoredPool:
        context, server, place, event = self._context, visitor.server, visitor.place, terms.event
        if not await context.can_reach(place):
            raise reach.OutOfReach(
                msg(
                    "The bot cannot reach this channel by itself, so it could not keep a pool up "
                    "to date here. Use another channel, or let the bot in: a mention adds it to "
                    "a private thread, and `/admin check` names any permission that it lacks."
                ),
                code="pool-out-of-reach",
            )
        async with context.serving(server) as tx:
            host, settings = await context.enrol(tx, visitor), await servers.settings(tx, server)
            check_not_barred(host)
            await admission.check_opening(tx, settings, place, moderator=moderator)
            check_bet(settings, terms.entry)
            players = await self._players_of(tx, server, event) if event else ()
            self._openings.spend(visitor.user_id)
            number, dice = await self._pools.allot(tx, server)
            opening = actions.Open(number, host.number, terms, dice.commitment, players)
            pool = open_pool(opening)
            stored = StoredPool(
                server=server, channel=place.channel, state=pool, dice=dice, settings=settings
            )
            columns = {
                "host": host.number,
                "event_kind": event and event.kind,
                "event_number": event and event.number,
                "stamp": 0,
            }
            await self._pools.rows.create(tx, stored, opening, columns, context.now())
            return stored

    async def press(self, visitor: Visitor, number: int, intent: Intent) -> Pressed:
        logged = None

        async def action_of(tx: Transaction, stored: StoredPool, person: Person) -> actions.Action:
            nonlocal logged
            action = await _as_taken_by(tx, stored, person, intent(person.number))
            if isinstance(action, _OFFICIAL):
                logged = await self._log(tx, visitor, stored, action)
            return action

        pressed = await self._pools.serve(visitor, number, action_of)
        return Pressed(pressed.before.pool, pressed.after, pressed.player, logged)

    async def write_off(self, moderator: Visitor, number: int, channel: int) -> Done:
        """Cancel a pool that cannot be read. The caller checks that they are a moderator."""
        async with self._context.serving(moderator.server) as tx:
            await self._pools.write_off(tx, moderator.server, number)
            details = {"pool": number, "channel": channel}
            return await action_log.record(
                self._context, tx, moderator, ActionKind.CANCEL_POOL, details
            )

    async def _log(
        self, tx: Transaction, visitor: Visitor, stored: StoredPool, action: actions.Press
    ) -> Done | None:
        """If it takes a moderator's powers, which only trying it shows."""
        after = apply(stored.pool, action, stored.dice, self._context.now()).pool
        if (kind := _moderators_deed(stored.pool, action, after)) is None:
            return None
        details: dict[str, object] = {"pool": stored.number, "channel": stored.channel}
        ruling = after.hearing.ruling
        if kind is ActionKind.SETTLE_POOL and ruling and ruling.role.rules_with_a_stake:
            details["own_stake"] = True
        return await action_log.record(self._context, tx, visitor, kind, details)

    async def _players_of(self, tx: Transaction, server: int, event: Event) -> tuple[int, ...]:
        for offer in await self._context.contests.offers(tx, server):
            if offer.event == event:
                return offer.players
        raise Refusal(
            msg("That has already started or ended, so no pool can open on it."),
            code="event-started",
        )


async def _as_taken_by(
    tx: Transaction, stored: StoredPool, person: Person, action: actions.Press
) -> actions.Press:
    """With what only the server knows of them."""
    if not isinstance(action, _OPEN_TO_THE_BARRED):
        check_not_barred(person)
    if isinstance(action, actions.Close | actions.Post) and action.moderator:
        past_selves = await erasures.possible_past_selves(tx, stored.server, person.number)
        return replace(action, erased_stake=not all(map(stored.pool.is_impartial, past_selves)))
    return action


def _moderators_deed(before: Pool, action: actions.Press, after: Pool) -> ActionKind | None:
    """None unless it took a moderator's powers."""
    by_the_host = action.player == before.host
    is_a_ruling = after.hearing.ruling not in (None, before.hearing.ruling)
    match action:
        case actions.Close() if not by_the_host:
            return ActionKind.CLOSE_POOL
        case actions.Cancel() if not (by_the_host or after.is_running):
            return ActionKind.CANCEL_POOL
        case actions.Settle() | actions.FillIn() | actions.Cancel() if is_a_ruling:
            return ActionKind.SETTLE_POOL
        case actions.Retract() if before.hearing.ruling:
            return ActionKind.WITHDRAW_RULING
        case actions.KeepWaiting() if not by_the_host:
            return ActionKind.EXTEND_POOL
        case _:
            return None
