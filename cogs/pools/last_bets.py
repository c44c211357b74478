"""The one call for last bets that pools share when they close together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.pubbot import PubBot
from cogs.kit import text
from cogs.kit.audience import server_voice
from cogs.kit.messenger import NOTICE_ROOM, Messenger, Notice
from cogs.kit.voice import speaking, tr, tr_n
from cogs.pools import view
from rules.pools import Pool, entries
from rules.text.messages import Link, Listed, Moment
from storage import servers
from storage.due.outbox import Waiting
from storage.pools import rows
from storage.pools.notices import PoolNotice

_WIDTHS = (80, 60, 40, 30)


class _Closing(NamedTuple):
    at: float
    pool: Pool
    link: Link


async def call(bot: PubBot, act: PoolNotice, waiting: Waiting) -> None:
    """It leaves out any pool that has closed meanwhile."""
    server, numbers = waiting.server, {act.pool, *act.others}
    async with bot.database.read() as tx:
        listed = [each for each in await rows.live(tx, server) if each.number in numbers]
        settings = await servers.settings(tx, server)
    closing = [
        _Closing(pool.terms.closes_at, pool, Link(server, channel, message))
        for _, channel, message, pool in listed
        if pool and pool.terms.closes_at and entries.takes_entries(pool, bot.now())
    ]
    if not closing:
        return
    closing.sort(key=lambda each: each.at)
    with speaking(server_voice(settings)):
        words = next(words for words in _wordings(closing) if text.length(words) <= NOTICE_ROOM)
    await bot.shared(Messenger).send(server, listed[0].channel, Notice(words), nonce=waiting.nonce)


def _wordings(closing: Sequence[_Closing]) -> Iterator[str]:
    """The fullest first. Questions are shortened, and then the last pools go by number alone."""
    for width in _WIDTHS:
        yield _words(closing, len(closing), width)
    for linked in reversed(range(len(closing))):
        yield _words(closing, linked, _WIDTHS[-1])


def _words(closing: Sequence[_Closing], linked: int, width: int) -> str:
    when, rest = Moment(closing[0].at), [each.pool.number for each in closing[linked:]]
    if closing[1:]:
        news = tr("🔔 Last bets! These pools start to close {when}.", when=when)
    else:
        news = tr("🔔 Last bets! This pool closes {when}.", when=when)
    named = (f"**{view.question(each.pool, width)}** {each.link}" for each in closing[:linked])
    more = tr_n(
        "Pool {pools} closes too. `/pool list` shows it.",
        "Pools {pools} close too. `/pool list` shows them.",
        len(rest),
        pools=Listed(rest),
    )
    return text.lines(news, *named, more if rest else None)
