"""Who may be given tokens by `/daily` and the daily box, and how many."""

from bot.context import Context
from rules.tokens import Reason, wallet
from storage import ledger, servers
from storage.database import Transaction
from storage.leaderboards.new_accounts import of_age_at
from storage.players import Person
from storage.servers import ServerSettings
from storage.wallets import allowances


async def worth(context: Context, tx: Transaction, server: int, player: int) -> int:
    """What counts against the ceiling: the wallet, and what is staked."""
    staked = sum(stake.amount for stake in await context.contests.staked(tx, server, player))
    return await ledger.balance(tx, server, wallet(player)) + staked


def may_claim(person: Person, now: float) -> bool:
    return not person.barred and person.user_id is not None and now >= of_age_at(person.user_id)


async def under_the_ceiling(
    context: Context, tx: Transaction, server: int, player: int, settings: ServerSettings, most: int
) -> int:
    """As much of `most` as the player may be given."""
    if not settings.daily_ceiling:
        return most
    return max(0, min(most, settings.daily_ceiling - await worth(context, tx, server, player)))


async def on_offer(context: Context, tx: Transaction, server: int, person: Person) -> int:
    """What a claim would add now, which is 0 if it would be refused."""
    now, player = context.now(), person.number
    if not may_claim(person, now):
        return 0
    settings = await servers.settings(tx, server)
    if await allowances.running(tx, server, player, Reason.DAILY, settings.zone, now):
        return 0
    return await under_the_ceiling(context, tx, server, player, settings, settings.daily_amount)
