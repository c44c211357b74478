"""Moving in with balances from elsewhere, and starting over. The caller checks who is asking."""

from collections.abc import Mapping
from typing import NamedTuple

from bot import action_log
from bot.action_log import Done
from bot.context import Context
from bot.visitor import Visitor
from bot.wallets.balances_csv import LARGEST_WALLET, Balances
from bot.wallets.sheets import MOST_ROWS
from rules.refusal import Refusal
from rules.text.messages import msg
from storage import servers, shop
from storage.admin import actions
from storage.admin.actions import Action, ActionKind
from storage.database import Transaction
from storage.me import erasures
from storage.wallets import set_balances
from storage.wallets.set_balances import Holding, Mark


class ImportPlan(NamedTuple):
    amounts: Mapping[int, int]
    """By Discord id."""
    present: Mapping[int, Holding]
    """Those of them who already have a wallet."""
    erased: int
    """How many are left out, because a file must not undo an erasure."""
    repeats: int
    """How often the same balances have been imported, so that one question leads to one more."""


class ResetPlan(NamedTuple):
    number: int
    """Counts the server's resets, so that one question leads to one at most."""
    wallets: int
    held: int
    amount: int


async def plan_import(tx: Transaction, server: int, balances: Balances) -> ImportPlan:
    repeats = 0
    while await actions.is_recorded(tx, server, _key(balances, repeats)):
        repeats += 1
    known = await set_balances.by_user(tx, server)
    erased = await erasures.among(tx, server, balances.amounts.keys() - known.keys())
    amounts = {user: amount for user, amount in balances.amounts.items() if user not in erased}
    if not amounts:
        raise Refusal(
            msg("Everybody in that file has erased their data, so there is nothing to import."),
            code="import-all-erased",
        )
    return ImportPlan(amounts, {u: known[u] for u in amounts if u in known}, len(erased), repeats)


async def import_balances(
    context: Context, moderator: Visitor, balances: Balances, repeats: int = 0
) -> Done:
    """Set each wallet, or none. `repeats` is that of the plan that the moderator agreed to."""
    server = moderator.server
    async with context.serving(server) as tx:
        plan = await plan_import(tx, server, balances)
        if plan.repeats != repeats:
            raise Refusal(
                msg("Those balances have already been imported. `/admin log` shows when."),
                code="already-imported",
            )
        before = await set_balances.mark(tx, server)
        strangers = [user for user in plan.amounts if user not in plan.present]
        holdings = {**plan.present, **await set_balances.enrol_all(tx, server, strangers)}
        wanted = {holdings[user]: amount for user, amount in plan.amounts.items()}
        key = _key(balances, repeats)
        return await _set(context, tx, moderator, ActionKind.IMPORT, wanted, key, before)


async def largest_wallet(tx: Transaction, server: int) -> int:
    """The limit on an import never keeps a wallet from being put back as it was."""
    return max(LARGEST_WALLET, await set_balances.richest(tx, server))


async def plan_reset(tx: Transaction, server: int) -> ResetPlan:
    holdings = (await set_balances.by_user(tx, server)).values()
    return ResetPlan(
        await set_balances.resets(tx, server) + 1,
        len(holdings),
        sum(holding.balance for holding in holdings),
        (await servers.settings(tx, server)).starting_tokens,
    )


async def reset(context: Context, moderator: Visitor, number: int, amount: int) -> Done:
    """`number` and `amount` are those of the plan that the moderator agreed to."""
    server = moderator.server
    async with context.serving(server) as tx:
        if number != await set_balances.resets(tx, server) + 1:
            raise Refusal(
                msg("The wallets have already been reset. `/admin log` shows when."),
                code="already-reset",
            )
        if amount != (await servers.settings(tx, server)).starting_tokens:
            raise Refusal(
                msg("`starting-tokens` has changed since you asked. Type `/admin reset` again."),
                code="reset-out-of-date",
            )
        await context.enrol(tx, moderator)
        await context.contests.refund_all(tx, server)
        await shop.refund_undelivered(tx, server, context.now())
        before = await set_balances.mark(tx, server)
        wanted = dict.fromkeys((await set_balances.by_user(tx, server)).values(), amount)
        return await _set(
            context, tx, moderator, ActionKind.RESET, wanted, f"reset:{number}", before
        )


async def earlier_balances(tx: Transaction, server: int, action: Action) -> list[bytes]:
    """The files whose import undoes an import or a reset.

    They are worked out from the ledger, so no copy is kept, and the erased are never in them.
    """
    before, after = (Mark(*action.details[when]) for when in ("before", "after"))
    amounts = await set_balances.as_they_were(tx, server, action.kind, before, after)
    # The apostrophe keeps a spreadsheet from rounding the id.
    rows = [f"'{user},{amount}\n" for user, amount in amounts.items()]
    parts = (rows[first : first + MOST_ROWS] for first in range(0, len(rows), MOST_ROWS))
    return ["".join(["user_id,balance\n", *part]).encode() for part in parts]


async def _set(
    context: Context,
    tx: Transaction,
    moderator: Visitor,
    kind: ActionKind,
    wanted: Mapping[Holding, int],
    key: str,
    before: Mark,
) -> Done:
    server, now = moderator.server, context.now()
    issued = await set_balances.set_all(tx, server, wanted, kind, now)
    details = {
        "wallets": len(wanted),
        "total": sum(wanted.values()),
        "issued": issued,
        "richest": max(holding.balance for holding in wanted),
        "before": before,
        "after": await set_balances.mark(tx, server),
    }
    who = await context.enrol(tx, moderator)
    return await action_log.write(tx, server, Action(kind, now, who.number, details=details), key)


def _key(balances: Balances, repeats: int) -> str:
    return f"import:{balances.fingerprint}" + (f":{repeats}" if repeats else "")
