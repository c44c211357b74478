"""Paying for a finished daily box. The score plays no part, as the dice can be known."""

from bot import top_ups
from bot.context import Context
from rules.daily_pay import Pay, Shortfall, pay_for
from storage import servers
from storage.database import Transaction
from storage.players import Person


async def due(context: Context, tx: Transaction, server: int, person: Person, streak: int) -> Pay:
    settings = await servers.settings(tx, server)
    if not settings.daily_amount:
        return Pay(0, Shortfall.OFF)
    if not top_ups.may_claim(person, context.now()):
        return Pay(0, Shortfall.BARRED if person.barred else Shortfall.NEW_ACCOUNT)
    most = pay_for(streak, settings.daily_amount)
    amount = await top_ups.under_the_ceiling(context, tx, server, person.number, settings, most)
    return Pay(amount, Shortfall.CEILING if amount < most else None)
