"""An amount that somebody has typed into a form, read against their wallet."""

from bot.reading.amounts import read_amount
from bot.visitor import Visitor
from cogs.kit.voice import translate
from rules.tokens import wallet
from storage import ledger, players
from storage.database import Transaction
from storage.me import erasures
from storage.servers import ServerSettings


def bet_typed(typed: str, has: int, settings: ServerSettings, staked: int = 0) -> int:
    """A share of the wallet, such as `all`, stops at the largest bet."""
    return read_amount(
        typed,
        wallet=has,
        most=max(1, settings.largest_bet - staked),
        names=(settings.token_name, settings.token_singular),
        translate=translate,
    )


async def wallet_of(tx: Transaction, visitor: Visitor, settings: ServerSettings) -> int:
    """A newcomer is about to be given the starting tokens."""
    if person := await players.find(tx, visitor.server, visitor.user_id):
        return await ledger.balance(tx, visitor.server, wallet(person.number))
    was_erased = await erasures.find(tx, visitor.server, visitor.user_id)
    return 0 if was_erased else settings.starting_tokens
