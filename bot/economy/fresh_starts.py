"""Moving in with balances from elsewhere, and starting over. The caller checks who is asking."""

from collections.abc import Mapping
from typing import NamedTuple

from bot import action_log, stakes
from bot.action_log import Done
from bot.economy.balances_csv import Balances
from bot.tables.landlord import Landlord
from bot.visitor import Visitor
from rules.messages import msg
from rules.refusal import Refusal
from storage import actions, erasures, servers, shop, wallet_setting
from storage.actions import Action, Kind
from storage.database import Transaction
from storage.wallet_setting import Holding


class ImportPlan(NamedTuple):
    amounts: Mapping[int, int]
    """By Discord id."""
    present: Mapping[int, Holding]
    """Those of them who already have a wallet."""
    erased: int
    """How many are left out, because a file must not undo an erasure."""


class ResetPlan(NamedTuple):
    number: int
    """Counts the server's resets, so that one question leads to one at most."""
    wallets: int
    held: int
    amount: int


async def plan_import(tx: Transaction, server: int, balances: Balances) -> ImportPlan:
    if await actions.is_recorded(tx, server, _key(balances)):
        raise Refusal(
            msg("Those balances have already been imported. `/admin log` shows when."),
            code="already-imported",
        )
    known = await wallet_setting.by_user(tx, server)
    erased = await erasures.among(tx, server, balances.amounts.keys() - known.keys())
    amounts = {user: amount for user, amount in balances.amounts.items() if user not in erased}
    if not amounts:
        raise Refusal(
            msg("Everybody in that file has erased their data, so there is nothing to import."),
            code="import-all-erased",
        )
    return ImportPlan(amounts, {u: known[u] for u in amounts if u in known}, len(erased))


async def import_balances(landlord: Landlord, moderator: Visitor, balances: Balances) -> Done:
    """Set each wallet, or none. What is staked is left alone."""
    server = moderator.server
    async with landlord.serving(server) as tx:
        plan = await plan_import(tx, server, balances)
        strangers = [user for user in plan.amounts if user not in plan.present]
        holdings = {**plan.present, **await wallet_setting.enrol_all(tx, server, strangers)}
        wanted = {holdings[user]: amount for user, amount in plan.amounts.items()}
        return await _set(landlord, tx, moderator, Kind.IMPORT, wanted, _key(balances))


async def plan_reset(tx: Transaction, server: int) -> ResetPlan:
    holdings = (await wallet_setting.by_user(tx, server)).values()
    return ResetPlan(
        await wallet_setting.resets(tx, server) + 1,
        len(holdings),
        sum(holding.balance for holding in holdings),
        (await servers.settings(tx, server)).starting_tokens,
    )


async def reset(landlord: Landlord, moderator: Visitor, number: int, amount: int) -> Done:
    """`number` and `amount` are those of the plan that the moderator agreed to."""
    server = moderator.server
    async with landlord.serving(server) as tx:
        if number != await wallet_setting.resets(tx, server) + 1:
            raise Refusal(
                msg("The wallets have already been reset. `/admin log` shows when."),
                code="already-reset",
            )
        if amount != (await servers.settings(tx, server)).starting_tokens:
            raise Refusal(
                msg("`starting-tokens` has changed since you asked. Type `/admin reset` again."),
                code="reset-out-of-date",
            )
        await landlord.enrol(tx, moderator)
        await stakes.refund_all(landlord, tx, server)
        await shop.refund_undelivered(tx, server, landlord.now())
        wanted = dict.fromkeys((await wallet_setting.by_user(tx, server)).values(), amount)
        return await _set(landlord, tx, moderator, Kind.RESET, wanted, f"reset:{number}")


async def _set(
    landlord: Landlord,
    tx: Transaction,
    moderator: Visitor,
    kind: Kind,
    wanted: Mapping[Holding, int],
    key: str,
) -> Done:
    server, now = moderator.server, landlord.now()
    issued = await wallet_setting.set_all(tx, server, wanted, kind, now)
    details = {"wallets": len(wanted), "total": sum(wanted.values()), "issued": issued}
    who = await landlord.enrol(tx, moderator)
    return await action_log.write(tx, server, Action(kind, now, who.number, details=details), key)


def _key(balances: Balances) -> str:
    return f"import:{balances.fingerprint}"
