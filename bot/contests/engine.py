"""The one path by which a contest changes, whoever asks: a player, the clock or another contest."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic

from bot import commits
from bot.contests.kind import C, ContestKind
from bot.contests.presses import Press, Presses
from bot.context import Context
from bot.visitor import Visitor
from rules.contest import A, Cause, O
from rules.dice import DerivedDice
from rules.refusal import Refusal, Stale
from rules.tokens import Account
from storage import ledger, servers
from storage.contests import write_offs
from storage.contests.codec import Unreadable
from storage.database import Transaction, Unavailable
from storage.due import live_messages
from storage.due.live_messages import Key
from storage.leaderboards import hiding
from storage.players import Person

log = logging.getLogger(__name__)

Intent = Callable[[Transaction, C, Person], Awaitable[A]]
"""Makes the action that a person has asked for, or refuses them. It may be called again."""


@dataclass(frozen=True)
class Pressed(Generic[C, A]):
    player: int
    before: C
    action: A
    after: C


class Engine(ContestKind[C, A, O]):
    """Each kind of contest is a subclass, and fills in what `ContestKind` asks."""

    def __init__(self, context: Context) -> None:
        self.context, self._reducer = context, self.rows.reducer
        self._presses = Presses[Pressed[C, A]](self._write_presses)

    # Opening and looking

    async def allot(self, tx: Transaction, server: int) -> tuple[int, DerivedDice]:
        """The number and the dice for a new one, which `rows.create` then stores."""
        dice = DerivedDice(self.context.new_secret())
        return await servers.next_number(tx, self.rows.name, server), dice

    async def need(self, tx: Transaction, server: int, number: int) -> C:
        if (stored := await self.load(tx, server, number)) is None:
            raise self.missing()
        return stored

    async def look(self, server: int, number: int) -> C:
        async with self.context.database.read() as tx:
            return await self.need(tx, server, number)

    # For a player

    async def serve(self, visitor: Visitor, number: int, intent: Intent[C, A]) -> Pressed[C, A]:
        """Presses that are queuing at one contest share a load and a commit."""
        async with self.context.queuing(visitor.server):
            return await self._presses.serve(Press(visitor, number, intent, commits.uncounted()))

    async def greet(self, tx: Transaction, stored: C, visitor: Visitor) -> tuple[C, Person]:
        person = stored.person_of(visitor.user_id)
        if person is None or person.name != visitor.name:
            person = await self.context.enrol(tx, visitor)
        person = await hiding.note_present(tx, stored.server, person, self.context.now())
        is_here = visitor.place.channel == stored.channel
        can_attach = visitor.place.can_attach if is_here else stored.can_attach
        if can_attach == stored.can_attach and person is stored.people.get(person.number):
            return stored, person
        people = {**stored.people, person.number: person}
        return replace(stored, people=people, can_attach=can_attach), person

    async def _write_presses(self, first: Press[Pressed[C, A]]) -> Pressed[C, A]:
        server = first.visitor.server
        async with self.context.database.write(server) as tx:
            self._presses.has_its_turn(first)
            own = latest = await self._take(tx, await self.need(tx, server, first.number), first)
            while press := self._presses.take_next(first):
                try:
                    async with tx.undoable():
                        latest = press.outcome = await self._take(tx, latest.after, press)
                except Refusal as refusal:
                    press.outcome = refusal
        return own

    async def _take(self, tx: Transaction, stored: C, press: Press[Pressed[C, A]]) -> Pressed[C, A]:
        stored, person = await self.greet(tx, stored, press.visitor)
        stored = await self._bring_up_to_date(tx, stored)
        action = await press.intent(tx, stored, person)
        after = await self.write(tx, stored, action)
        if not self.counts_itself(action):
            await commits.leave_receipt(tx, press.receipt)
        return Pressed(person.number, stored, action, after)

    # For the clock, and for other features

    async def act(self, server: int, number: int, action: A) -> C:
        async with self.context.database.write(server) as tx:
            return await self.carry_out(tx, await self.need(tx, server, number), action)

    async def catch_up(self, server: int, number: int, more: float = 0) -> C:
        """Give it the time that it is owed, and `more` seconds besides."""
        async with self.context.database.write(server) as tx:
            stored = await self.need(tx, server, number)
            return await self._bring_up_to_date(tx, replace(stored, owed=stored.owed + more))

    async def current(self, tx: Transaction, server: int, number: int) -> C | None:
        """Ready for an action. A damaged one is written off, so that it holds nothing else up."""
        stored = await self.load_or_write_off(tx, server, number)
        return stored and await self._bring_up_to_date(tx, stored)

    async def offer(self, tx: Transaction, server: int, number: int, action: A) -> None:
        """For an action that nobody can be refused, and that it may have no use for."""
        if stored := await self.current(tx, server, number):
            await self.unless_stale(tx, stored, action)

    async def unless_stale(self, tx: Transaction, stored: C, action: A) -> C:
        with suppress(Stale):
            return await self.write(tx, stored, action)
        return stored

    async def carry_out(self, tx: Transaction, stored: C, action: A) -> C:
        return await self.write(tx, await self._bring_up_to_date(tx, stored), action)

    async def write(self, tx: Transaction, before: C, action: A) -> C:
        """Apply an action, and write the state, the log, the tokens and all that follows.

        Any time that it is still owed is forgotten.
        """
        action, now = await self.inform(tx, before, action), self.context.now()
        outcome: O = self._reducer.apply(before.state, action, before.dice, now)
        await self.admit(tx, before, action, outcome, now)
        after = replace(before, state=outcome.state, owed=0, lags=True)
        # The last key leaves out the version, so that the database refuses a second payout.
        moment = after.version if outcome.state.is_running else "payout"
        key = f"{self.rows.noun}:{after.number}:{moment}"
        # Before any other write, so that a wallet that came with its player is not read again.
        await ledger.post_all(tx, after.server, outcome.transfers, key=key, now=now)
        await self.rows.save(tx, after, action, now)
        return await self.record(tx, before, action, outcome, after, now)

    async def _bring_up_to_date(self, tx: Transaction, stored: C) -> C:
        if not stored.state.is_running:
            return stored
        if stored.owed:
            stored = await self.unless_stale(tx, stored, self._reducer.give_time(stored.owed))
        if stored.owed:  # it moves no deadline
            due_at = self._reducer.due_at(stored.state)
            await self.rows.rest_until(tx, stored.server, stored.number, due_at)
            stored = replace(stored, owed=0)
        return await self.refresh(tx, stored)

    # When it cannot go on as it is

    async def refund(self, tx: Transaction, server: int, number: int, cause: Cause) -> None:
        """Give every stake back. Safe to repeat."""
        stored = await self.load_or_write_off(tx, server, number)
        if stored and stored.state.is_running:
            await self.write(tx, stored, self._reducer.call_off(cause))

    async def call_off(
        self, server: int, number: int, cause: Cause, *, redraw: bool = True
    ) -> None:
        """Refund it in a write of its own, by the ledger alone if anything goes wrong."""
        database = self.context.database
        try:
            async with database.write(server) as tx:
                await self.refund(tx, server, number, cause)
                if not redraw:
                    await live_messages.stop_redrawing(tx, Key(self.rows.name, server, number))
        except Unavailable:
            raise
        except Exception:
            log.exception("%s is damaged, and is written off.", self.describe(server, number))
            async with database.write(server) as tx:
                await self.write_off(tx, server, number)

    async def reseal(self, server: int, number: int) -> None:
        """Have it go on under a new secret, because its own may be known."""
        secret = self.context.new_secret()
        resealing = self._reducer.reseal(DerivedDice(secret).commitment)
        try:
            async with self.context.database.write(server) as tx:
                stored = await self.load_or_write_off(tx, server, number)
                if stored and await self.unless_stale(tx, stored, resealing) is not stored:
                    secrets = (*self.used_secrets(stored), secret)
                    await self.rows.replace_secrets(tx, stored, secrets)
        except Unavailable:
            raise
        except Exception:
            log.exception("%s cannot take a new secret.", self.describe(server, number))
            await self.call_off(server, number, Cause.FAULT)

    async def load_or_write_off(self, tx: Transaction, server: int, number: int) -> C | None:
        try:
            return await self.load(tx, server, number)
        except Unreadable as error:
            log.error("%s is written off: %s.", self.describe(server, number), error)
            await self.write_off(tx, server, number)
            return None

    async def write_off(self, tx: Transaction, server: int, number: int) -> None:
        """End a damaged one, and refund it by the ledger alone. It is drawn no more."""
        now = self.context.now()
        if await self.rows.write_off(tx, server, number, now):
            for name in self.rows.accounts:
                await write_offs.refund(tx, server, Account(name, number), now)
            await self.after_write_off(tx, server, number)
        else:
            await live_messages.stop_redrawing(tx, Key(self.rows.name, server, number))

    def describe(self, server: int, number: int) -> str:
        return f"{self.rows.noun.capitalize()} {number} of server {server}"
