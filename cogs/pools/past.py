"""The pools that are over, for `/history`."""

from collections.abc import Mapping

from discord import Interaction

from bot.pools.kind import NoSuchPool
from cogs.kit import text
from cogs.kit.escaping import clip
from cogs.kit.screen import GOLD, Screen, button, menu, rows
from cogs.kit.visibility import sight_of
from cogs.kit.voice import tr, tr_n, translate
from cogs.pools import view
from cogs.pools.screen import refunded
from cogs.pools.view import PoolView
from rules.pools import Phase, Pool
from rules.text.messages import Tokens
from storage import players
from storage.database import Transaction
from storage.players import Person
from storage.pools import finding
from storage.pools.finding import Ended
from storage.servers.threads import Sight

_A_PAGE, _MOST_NAMED = 6, 3
_LONGEST_QUESTION, _LONGEST_NAME, _LONGEST_CHOICE = 80, 20, 100


async def in_sight(tx: Transaction, interaction: Interaction, number: int) -> PoolView:
    """Running or over."""
    await check_in_sight(tx, interaction, number)
    return await view.load(tx, interaction.guild_id or 0, number)


async def check_in_sight(tx: Transaction, interaction: Interaction, number: int) -> None:
    """One that they may not be shown is refused as if it did not exist."""
    server = interaction.guild_id or 0
    if not await finding.is_in_sight(tx, server, number, await _sight(tx, interaction)):
        raise NoSuchPool


async def screen(tx: Transaction, interaction: Interaction, whose: int, skip: int) -> Screen:
    """`whose` is a player's number, or 0 for everybody's."""
    server, sight = interaction.guild_id or 0, await _sight(tx, interaction)
    found = await finding.ended(tx, server, _A_PAGE + 1, sight=sight, player=whose, skip=skip)
    shown = found[:_A_PAGE]
    pools = [each.pool for each in shown if each.pool]
    named = {player for pool in pools for player in view.best_paid(pool)[:_MOST_NAMED]}
    people = await players.numbered(tx, server, {whose, *named})
    heading = "### " + tr("Past pools")
    if whose in people:
        heading += f" · {text.name(people[whose])}"
    choices = {
        str(pool.number): clip(f"{pool.number} · {view.plain_question(pool)}", _LONGEST_CHOICE)
        for pool in pools
    }
    pages = [
        button(tr("Newer"), "pool-past", whose, max(0, skip - _A_PAGE)) if skip else None,
        button(tr("Older"), "pool-past", whose, skip + _A_PAGE) if found[_A_PAGE:] else None,
    ]
    return Screen(
        heading,
        "\n\n".join(_entry(each, people) for each in shown) or tr("No pool has ended yet."),
        menu(tr("Show one here"), choices, "pool-past-pick") if choices else None,
        *rows(pages),
        accent=GOLD,
    )


async def _sight(tx: Transaction, interaction: Interaction) -> Sight | None:
    reader = await players.find(tx, interaction.guild_id or 0, interaction.user.id)
    return sight_of(interaction, reader)


def _entry(ended: Ended, people: Mapping[int, Person]) -> str:
    pool = ended.pool
    notes = f"-# {tr('Pool {number}', number=ended.number)} · {text.when(ended.at, 'd')}"
    if pool is None:
        return text.lines(tr("This pool cannot be read."), notes)
    outcome = refunded(pool) if pool.phase is Phase.REFUNDED else _winners(pool, people)
    return text.lines(f"**{view.question(pool, _LONGEST_QUESTION)}**", outcome, notes)


def _winners(pool: Pool, people: Mapping[int, Person]) -> str:
    found = []
    for player in view.best_paid(pool)[:_MOST_NAMED]:
        name, paid = text.name(people[player], _LONGEST_NAME), pool.paid[player]
        found.append(f"🏆 {name}" + (f" · {translate(Tokens(paid, bold=True))}" if paid else ""))
    if left_out := len(pool.paid) - len(found):
        found.append(tr_n("and {count} more", "and {count} more", left_out))
    return text.lines(*found) or tr("No winner")
