"""Who may claim `/daily`, and how much it would add."""

from bot.context import Context
from rules.tokens import Reason, wallet
from storage import ledger, servers
from storage.database import Transaction
from storage.players import Person
from storage.servers import ServerSettings
from storage.wallets import allowances

LOWEST_CEILING = 2_000
CLAIMS_TO_THE_CEILING = 15
DAYS_TO_COME_OF_AGE = 7

_DISCORD_EPOCH = 1_420_070_400


def ceiling(settings: ServerSettings) -> int:
    """`/daily` lifts nobody above this, so that fortunes come only from winning."""
    claims = CLAIMS_TO_THE_CEILING * settings.daily_amount
    return max(LOWEST_CEILING, settings.starting_tokens + claims)


def of_age_at(user_id: int) -> float:
    """When a Discord account stops being new."""
    created_at = _DISCORD_EPOCH + (user_id >> 22) / 1000
    return created_at + DAYS_TO_COME_OF_AGE * 24 * 60 * 60


async def worth(context: Context, tx: Transaction, server: int, player: int) -> int:
    """What counts against the ceiling: the wallet, and what is staked."""
    staked = sum(stake.amount for stake in await context.contests.staked(tx, server, player))
    return await ledger.balance(tx, server, wallet(player)) + staked


def top_up(settings: ServerSettings, worth: int) -> int:
    return max(0, min(settings.daily_amount, ceiling(settings) - worth))


async def on_offer(context: Context, tx: Transaction, server: int, person: Person) -> int:
    """What a claim would add now, which is 0 if it would be refused."""
    now = context.now()
    if person.barred or person.user_id is None or now < of_age_at(person.user_id):
        return 0
    settings = await servers.settings(tx, server)
    if await allowances.running(tx, server, person.number, Reason.DAILY, settings.zone, now):
        return 0
    return top_up(settings, await worth(context, tx, server, person.number))
