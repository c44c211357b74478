"""Pools at a glance: all of them for `/pool list`, and a player's own for `/games`."""

from discord import Interaction

from cogs.kit import text
from cogs.kit.escaping import MOST_CHARACTERS
from cogs.kit.open_games import OpenGame
from cogs.kit.screen import FELT, MENU_SIZE, Screen, button, menu, rows
from cogs.kit.voice import tr
from cogs.pools import choosing, view
from rules.pools import Phase, Pool, settling
from rules.pools.timing import deadline_of
from rules.text.messages import Link, Moment
from storage.contests.codec import Unreadable
from storage.database import Transaction
from storage.pools import personal
from storage.pools import rows as pool_rows
from storage.pools.rows import Listing

_WIDTHS = (80, 40, *text.SHORTER_NAMES)


async def screen(tx: Transaction, interaction: Interaction) -> Screen:
    found = await choosing.visible(tx, interaction)
    opening = rows([button(tr("Open a pool"), "pool-open")])
    if not found:
        return Screen(tr("No pool is running."), *opening)
    heading, server = "### " + tr("Pools"), interaction.guild_id or 0
    room = MOST_CHARACTERS - text.length(heading)
    for width in _WIDTHS:
        first, *more = text.pages((_row(server, each, width) for each in found), room)
        if not more:
            break
    labels = {str(each.number): choosing.label(each) for each in found[:MENU_SIZE] if each.pool}
    showing = menu(tr("Show one here"), labels, "pool-view") if labels else None
    return Screen(heading, first, showing, *opening, accent=FELT)


async def open_games(tx: Transaction, server: int, player: int) -> list[OpenGame]:
    games = []
    for number in sorted(await personal.part_in(tx, server, player)):
        try:
            stored = await pool_rows.load(tx, server, number)
        except Unreadable:
            continue
        if stored:
            pool = stored.pool
            state = f"{tr('Pool {number}', number=number)} · {_state(pool)}"
            where = stored.channel, stored.message
            mine = _waits_for(pool, player)
            games.append(OpenGame(view.question(pool, 60), state, *where, mine, deadline_of(pool)))
    return games


def _row(server: int, listed: Listing, width: int) -> str:
    pool, link = listed.pool, Link(server, listed.channel, listed.message)
    if pool is None:
        return f"`{listed.number}` " + tr("It cannot be read. A moderator can cancel it.")
    timer = f" · ⏳ {Moment(deadline)}" if (deadline := deadline_of(pool)) else ""
    return f"`{listed.number}` **{view.question(pool, width)}** {link}\n-# {_state(pool)}{timer}"


def _state(pool: Pool) -> str:
    if pool.phase is Phase.OPEN:
        return tr("Taking entries")
    if pool.disputed:
        return tr("Disputed")
    return tr("Waiting for agreement") if pool.hearing.posted else tr("Waiting for the result")


def _waits_for(pool: Pool, player: int) -> bool:
    if pool.hearing.posted:
        return player in settling.awaited(pool)
    return pool.phase is Phase.CLOSED and not pool.terms.event and player == pool.host
