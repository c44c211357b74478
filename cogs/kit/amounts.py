"""An amount that somebody has typed into a form, read against their wallet."""

from bot.reading.amounts import read_amount
from cogs.kit.voice import translate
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
