"""Pools at a glance: all of them for `/pool list`, and a player's own for `/games`."""

from dataclasses import replace

from discord import Interaction

from cogs.kit import text
from cogs.kit.escaping import MOST_CHARACTERS
from cogs.kit.open_games import OpenGame
from cogs.kit.screen import FELT, Screen, button, menu, rows
from cogs.kit.voice import tr
from cogs.pools import choosing, view
from rules.pools import Phase, Pool, settling
from rules.pools.timing import deadline_of
from rules.text.messages import Link, Moment
from storage.database import Transaction
from storage.pools import personal
from storage.pools import rows as pool_rows
from storage.pools.rows import Listing

_WIDTHS = (80, 40, *text.SHORTER_NAMES)
_A_PAGE = 15


async def screen(tx: Transaction, interaction: Interaction, skip: int = 0) -> Screen:
    found = await choosing.visible(tx, interaction)
    opening = rows([button(tr("Open a pool"), "pool-open")])
    if not found:
        return Screen(tr("No pool is running."), *opening)
    # Pools may have ended since the button for this page was drawn.
    skip = max(0, min(skip, (len(found) - 1) // _A_PAGE * _A_PAGE))
    shown, end = found[skip : skip + _A_PAGE], min(skip + _A_PAGE, len(found))
    heading, server = "### " + tr("Pools"), interaction.guild_id or 0
    if len(found) > _A_PAGE:
        part = tr("{first} to {last} of {count}", first=skip + 1, last=end, count=len(found))
        heading += f" · {part}"
    room = MOST_CHARACTERS - text.length(heading)
    for width in _WIDTHS:
        if text.length(body := text.lines(*(row(server, each, width) for each in shown))) <= room:
            break
    labels = {str(each.number): choosing.label(each) for each in shown if each.pool}
    showing = menu(tr("Show one here"), labels, "pool-view") if labels else None
    pages = [
        button(tr("◀ Previous"), "pool-page", max(0, skip - _A_PAGE)) if skip else None,
        button(tr("Next ▶"), "pool-page", end) if found[end:] else None,
    ]
    return Screen(heading, body, showing, *rows(pages), *opening, accent=FELT)


async def open_games(tx: Transaction, server: int, player: int) -> list[OpenGame]:
    games, theirs = [], await personal.part_in(tx, server, player)
    for number, channel, message, pool in await pool_rows.live(tx, server) if theirs else ():
        if pool is None or number not in theirs:
            continue
        if pool.hearing.posted:  # only then can the entries matter
            stakes, former = await pool_rows.entries(tx, server, number)
            pool = replace(pool, stakes=stakes, former=former)
        title, mine = view.question(pool, 60), _waits_for(pool, player)
        state = f"{tr('Pool {number}', number=number)} · {_state(pool)}"
        games.append(OpenGame(title, state, channel, message, mine, deadline_of(pool)))
    return games


def row(server: int, listed: Listing, width: int) -> str:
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
