"""Acting on all that is staked, for each kind that `storage.stakes` lists."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.cups import changes as cup_changes
from bot.tables.landlord import Landlord
from rules import pools as pool_rules
from rules.messages import msg
from rules.refusal import Refusal
from rules.table import Why, actions
from rules.tokens import Account
from storage import erasures, ledger, live_messages, stakes, tables
from storage.codec import Unreadable
from storage.database import Transaction
from storage.pools import changes as pool_changes

Act = Callable[[Landlord, Transaction, int, int], Awaitable[None]]


class Keeper(NamedTuple):
    withdraw: Act | None
    """Takes a server and a player who is being erased. None if they must leave by themselves."""
    refund: Act
    """Takes a server and a number, and gives every stake there back."""
    own_stake: Callable[[int], str]
    """Tells a moderator that they are not impartial there."""


async def _refund_table(landlord: Landlord, tx: Transaction, server: int, number: int) -> None:
    try:
        sitting = await tables.load(tx, server, number)
    except Unreadable:
        await landlord.write_off(tx, server, number)
        await live_messages.stop_redrawing(tx, live_messages.Key(tables.KIND, server, number))
        return
    if sitting and sitting.table.is_open:
        await landlord.carry_out(tx, replace(sitting, owed=0), actions.CallOff(Why.MODERATOR))


async def _leave_pools(landlord: Landlord, tx: Transaction, server: int, player: int) -> None:
    await pool_changes.withdraw_everywhere(tx, server, player, landlord.now())


async def _refund_pool(landlord: Landlord, tx: Transaction, server: int, number: int) -> None:
    await pool_changes.refund(tx, server, number, pool_rules.Why.MODERATOR, landlord.now())


KEEPERS: dict[str, Keeper] = {
    "pools": Keeper(
        _leave_pools,
        _refund_pool,
        lambda number: msg(
            "You have a stake in pool {pool}, so another moderator must do this.", pool=number
        ),
    ),
    "cups": Keeper(
        cup_changes.withdraw_everywhere,
        cup_changes.call_off,
        lambda number: msg(
            "You have entered cup {cup}, so another moderator must do this.", cup=number
        ),
    ),
    "tables": Keeper(
        None,
        _refund_table,
        lambda number: msg(
            "You have a seat or a bet at game {game}, so another moderator must do this.",
            game=number,
        ),
    ),
}
"""Each comes before whatever it can depend on."""


async def withdraw_all(landlord: Landlord, tx: Transaction, server: int, player: int) -> None:
    """Call it before an erased player's wallet is emptied."""
    for keeper in KEEPERS.values():
        if keeper.withdraw:
            await keeper.withdraw(landlord, tx, server, player)


async def refund_all(landlord: Landlord, tx: Transaction, server: int) -> None:
    """Call off everything in a server that holds a stake, on a moderator's word."""
    for kind, keeper in KEEPERS.items():
        for found in await live_messages.open_in(tx, [kind], server):
            if await _holds_tokens(tx, server, kind, found.key.number):
                await keeper.refund(landlord, tx, server, found.key.number)


async def _holds_tokens(tx: Transaction, server: int, kind: str, number: int) -> bool:
    accounts = (name for name, holder in stakes.BY_ACCOUNT.items() if holder.kind == kind)
    return any([await ledger.balance(tx, server, Account(name, number)) for name in accounts])


async def check_impartial(tx: Transaction, server: int, moderator: int, player: int) -> None:
    """Refuse a moderator whose stake depends on anything that the player has a part in."""
    await check_no_stake(tx, server, moderator, await stakes.interests(tx, server, player))


async def check_no_stake(
    tx: Transaction, server: int, moderator: int, touched: Iterable[tuple[str, int]]
) -> None:
    """Refuse a moderator whose stake depends on any of these, each a kind and a number."""
    if shared := await depending_on(tx, server, moderator, touched):
        kind, number = min(shared)
        raise Refusal(KEEPERS[kind].own_stake(number), code="own-stake")


async def depending_on(
    tx: Transaction, server: int, player: int, touched: Iterable[tuple[str, int]]
) -> set[tuple[str, int]]:
    """Where the player has a stake that one of these helps to decide."""
    own, shared = await stakes.interests(tx, server, player), set[tuple[str, int]]()
    for past_self in await erasures.possible_past_selves(tx, server, player):
        own |= await stakes.interests(tx, server, past_self)
    for each in touched if own else ():
        shared |= own & await stakes.riding_on(tx, server, *each)
    return shared
