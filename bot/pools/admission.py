"""What a server, and the bot's own limits, say about a pool. The rules core knows neither."""

from bot import limits
from bot.contests.admission import check_affordable, check_bet, check_place
from bot.context import Context
from bot.visitor import Place
from rules.pools import Pool
from rules.refusal import Refusal
from rules.text.messages import msg, msg_n
from storage.database import Transaction
from storage.players import Person
from storage.pools import rows
from storage.pools.rows import StoredPool
from storage.servers import ServerSettings


async def check_opening(
    tx: Transaction, settings: ServerSettings, place: Place, *, moderator: bool
) -> None:
    _check_allowed(settings)
    if settings.pools == "moderators" and not moderator:
        raise Refusal(
            msg("In this server only moderators can open a pool."), code="pools-for-moderators"
        )
    check_place(settings, place)
    if await rows.count_live(tx, place.server) >= limits.POOLS_A_SERVER:
        raise Refusal(
            msg_n(
                "This server has {count} pool running, which is the most. `/pool list` shows it.",
                "This server has {count} pools running, which is the most. "
                "`/pool list` shows them.",
                limits.POOLS_A_SERVER,
            ),
            code="too-many-pools",
        )


async def check_entry(
    context: Context, tx: Transaction, before: StoredPool, after: Pool, person: Person
) -> None:
    """Runs once the rules have accepted an entry, and before any of it is written."""
    stake = after.stake_of(person.number)
    more = stake - before.pool.stake_of(person.number)
    if more or person.number not in before.pool.stakes:
        _check_allowed(before.settings)
        check_bet(before.settings, stake)
        await check_affordable(context, tx, before.server, before.settings, person, more)


def _check_allowed(settings: ServerSettings) -> None:
    if not settings.wagers:
        raise Refusal(
            msg("Wagers are off in this server, and so are pools."), code="pools-need-wagers"
        )
    if settings.pools == "off":
        raise Refusal(msg("Pools are off in this server."), code="pools-off")
