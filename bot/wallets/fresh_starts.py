"""Moving in with balances from elsewhere, and starting over. The caller checks who is asking."""

import logging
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
from rules.tokens import Reason
from storage import followers, ledger, servers, shop
from storage.admin import actions
from storage.admin.actions import Action, ActionKind
from storage.database import Transaction, Unavailable
from storage.due import outbox
from storage.leaderboards.changes import Change
from storage.me import erasures
from storage.wallets import set_balances
from storage.wallets.set_balances import FinishReset, Holding, Mark

log = logging.getLogger(__name__)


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
    known = await set_balances.of_users(tx, server, balances.amounts)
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
        numbers = {user: holding.player for user, holding in plan.present.items()}
        numbers |= await set_balances.enrol_all(tx, server, strangers)
        amounts = {numbers[user]: amount for user, amount in plan.amounts.items()}
        await ledger.set_wallets(tx, server, amounts, Reason.IMPORT, context.now())
        held, total = [each.balance for each in plan.present.values()], sum(amounts.values())
        details = {
            "wallets": len(amounts),
            "total": total,
            "issued": total - sum(held),
            "richest": max(held, default=0),
            "before": before,
            "after": await set_balances.mark(tx, server),
        }
        who = await context.enrol(tx, moderator)
        action = Action(ActionKind.IMPORT, context.now(), who.number, details=details)
        return await _log(tx, server, action, _key(balances, repeats))


async def largest_wallet(tx: Transaction, server: int) -> int:
    """The limit on an import never keeps a wallet from being put back as it was."""
    return max(LARGEST_WALLET, await set_balances.richest(tx, server))


async def plan_reset(tx: Transaction, server: int) -> ResetPlan:
    return ResetPlan(
        await set_balances.resets(tx, server) + 1,
        await set_balances.count(tx, server),
        await set_balances.held(tx, server),
        (await servers.settings(tx, server)).starting_tokens,
    )


async def reset(context: Context, moderator: Visitor, number: int, amount: int) -> Done:
    """`number` and `amount` are those of the plan that the moderator agreed to.

    A large one takes many transactions, so that other servers can write between them. The first
    commits the bot to all the rest, and the caller keeps players away until the last.
    """
    server = moderator.server
    async with context.serving(server) as tx:
        is_next = number == await set_balances.resets(tx, server) + 1
        if not is_next or await set_balances.under_way(tx, server):
            raise Refusal(
                msg("The wallets have already been reset. `/admin log` shows when."),
                code="already-reset",
            )
        if amount != (await servers.settings(tx, server)).starting_tokens:
            raise Refusal(
                msg("`starting-tokens` has changed since you asked. Type `/admin reset` again."),
                code="reset-out-of-date",
            )
        who = await context.enrol(tx, moderator)
        act = FinishReset(number, who.number, await set_balances.mark(tx, server))
        await shop.refund_undelivered(tx, server, context.now())
        if isinstance(reached := await _reset_some(context, tx, server, act, 0), Done):
            return reached
        await outbox.add(tx, server, act, context.now() + outbox.HEAD_START)
    return await finish_reset(context, server, act)


async def finish_reset(context: Context, server: int, act: FinishReset) -> Done:
    """Safe to repeat, and to run twice at once."""
    reached: Done | int = 0
    try:
        while not isinstance(reached, Done):
            async with context.database.write(server) as tx:
                if logged := await actions.with_key(tx, server, f"reset:{act.number}"):
                    (reached,) = await action_log.explain(tx, server, [logged])
                else:
                    reached = await _reset_some(context, tx, server, act, reached)
    except Unavailable:
        raise
    except Exception:
        # A stake that cannot be refunded would fail every try, with the players kept away.
        async with context.database.write(server) as tx:
            if any(await set_balances.moved_since(tx, server, ActionKind.RESET, act.before)):
                raise
            await outbox.drop(tx, server, FinishReset)
        log.exception("The reset of server %d is given up.", server)
        raise Refusal(
            msg(
                "Something went wrong at our end, and it has been logged. Some stakes have been "
                "refunded, but no wallet has been reset."
            ),
            code="reset-given-up",
        ) from None
    return reached


async def earlier_balances(tx: Transaction, server: int, action: Action) -> list[bytes]:
    """The files whose import undoes an import or a reset.

    They are worked out from the ledger, so no copy is kept, and the erased are never in them.
    """
    before, after = (Mark(*action.details[when]) for when in ("before", "after"))
    files: list[bytes] = []
    rows: list[str] = []
    async for user, amount in set_balances.as_they_were(tx, server, action.kind, before, after):
        # The apostrophe keeps a spreadsheet from rounding the id.
        rows.append(f"'{user},{amount}\n")
        if len(rows) == MOST_ROWS:
            files.append(_file(rows))
            rows.clear()
    return [*files, _file(rows)] if rows else files


def _file(rows: list[str]) -> bytes:
    return "".join(["user_id,balance\n", *rows]).encode()


async def _reset_some(
    context: Context, tx: Transaction, server: int, act: FinishReset, reached: int
) -> Done | int:
    """Go on from a player's number. Until it is done, returns the number that it has reached."""
    if await context.contests.refund_some(tx, server):
        return reached
    kind, amount, now = ActionKind.RESET, act.before.starting_tokens, context.now()
    batch = await set_balances.batch_after(tx, server, reached)
    await ledger.set_wallets(tx, server, dict.fromkeys(batch, amount), Reason.RESET, now)
    if len(batch) == set_balances.WALLETS_A_BATCH:
        return batch[-1]
    # Whatever the clock or a press in flight did meanwhile counts as having come first.
    await shop.refund_undelivered(tx, server, now)
    strays = await set_balances.not_holding(tx, server, amount)
    await ledger.set_wallets(tx, server, dict.fromkeys(strays, amount), Reason.RESET, now)
    await outbox.drop(tx, server, FinishReset)
    wallets = await set_balances.count(tx, server)
    issued, most_taken = await set_balances.moved_since(tx, server, kind, act.before)
    details = {
        "wallets": wallets,
        "total": wallets * amount,
        "issued": issued,
        "richest": amount + most_taken,
        "before": act.before,
        "after": await set_balances.mark(tx, server),
    }
    action = Action(kind, now, act.moderator, details=details)
    return await _log(tx, server, action, f"reset:{act.number}")


async def _log(tx: Transaction, server: int, action: Action, key: str) -> Done:
    await followers.tell(tx, Change(server, action.at))
    return await action_log.write(tx, server, action, key)


def _key(balances: Balances, repeats: int) -> str:
    return f"import:{balances.fingerprint}" + (f":{repeats}" if repeats else "")
