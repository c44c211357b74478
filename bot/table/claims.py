"""Claiming against somebody who has fallen silent at an untimed table."""

from bot.table.kind import Tables
from bot.visitor import Visitor
from rules.table import actions
from storage.database import Transaction
from storage.due import heartbeats
from storage.players import Person
from storage.table.sitting import Sitting


async def claim(
    tables: Tables, visitor: Visitor, number: int, *, wants_channel: bool = False
) -> Sitting:
    async def action(tx: Transaction, sitting: Sitting, person: Person) -> actions.Action:
        tables.at_hand(sitting, visitor)
        now = tables.context.now()
        unproved = max(0, now - (await heartbeats.last_for(tx, visitor.server) or now))
        return actions.Claim(person.number, unproved, wants_channel)

    return (await tables.serve(visitor, number, action)).after
