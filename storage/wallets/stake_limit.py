"""The setting `new-account-stake`: one check for tables, pools and cups."""

from datetime import datetime, time

from rules.refusal import Refusal
from rules.text.messages import Tokens, msg
from rules.tokens import wallet
from storage import ledger, servers
from storage.database import Transaction
from storage.leaderboards import new_accounts
from storage.players import Person
from storage.wallets import allowances
from storage.wallets.allowances import Limit


async def check(
    tx: Transaction, server: int, most: int | None, person: Person, amount: int, now: float
) -> None:
    """Refuse a stake that would take a new account past its day's limit. Call it before posting."""
    if most is None or amount <= 0 or not new_accounts.is_new(person, now):
        return
    left = max(0, most - await used(tx, server, person.number, now))
    if amount > left:
        raise Refusal(
            msg(
                "In this server a new account may stake {most} a day, and you have {left} of that "
                "left. An account is new for 7 days, and for 30 days after `/me erase`.",
                most=Tokens(most),
                left=Tokens(left),
            ),
            code="new-account-stake",
        )


async def used(tx: Transaction, server: int, player: int, now: float) -> int:
    """What they have staked today and not had refunded, with any of it from before an erasure."""
    zone = (await servers.settings(tx, server)).zone
    midnight = datetime.combine(allowances.day_of(now, zone), time.min, zone).timestamp()
    carried = await allowances.running(tx, server, player, Limit.STAKE, zone, now)
    staked = await ledger.staked_since(tx, server, wallet(player), midnight)
    return staked + (carried.used if carried else 0)
