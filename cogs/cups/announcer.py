"""What a cup does in Discord by itself: threads, calls to a match, and the final whistle."""

from contextlib import suppress

import discord

from bot.pubbot import PubBot
from cogs.cups import wording
from cogs.cups.painter import CupPainter
from cogs.cups.screens import why_called_off
from cogs.kit import text, threads
from cogs.kit.audience import server_voice
from cogs.kit.messenger import Notice
from cogs.kit.painting import best_effort
from cogs.kit.voice import speaking, tr
from cogs.table.painter import Painter
from rules.cups import Ending, Match, Phase, Stage
from rules.refusal import Refusal
from rules.text.messages import Duration, Tokens, User
from storage.contests.codec import Unreadable
from storage.cups import rows
from storage.cups.notices import CupEnded, MatchOpened
from storage.cups.rows import StoredCup
from storage.due.outbox import Waiting
from storage.table import tables


class Announcer:
    def __init__(self, bot: PubBot, cups: CupPainter) -> None:
        self._bot, self._cups, self._tables = bot, cups, bot.shared(Painter)
        bot.outbox.register(MatchOpened, self._call_to_table)
        bot.outbox.register(CupEnded, self._announce_end)

    async def find_thread(self, stored: StoredCup, match: Match) -> int | None:
        """Discord allows few new threads, so one that an earlier match has left is used again."""
        channel = self._bot.get_channel(stored.channel)
        if not isinstance(channel, discord.TextChannel) or not threads.can_make_thread(
            channel, channel.permissions_for(channel.guild.me)
        ):
            return None
        for thread in stored.threads_left_for(match):
            if await self._is_free(stored.server, thread):
                return thread
        with speaking(server_voice(stored.settings)):
            table = len({*stored.threads.values()}) + 1
            name = tr("Cup {number} · Table {table}", number=stored.number, table=table)
        with suppress(Refusal):
            return (await threads.make_thread(channel, name)).id
        return None

    async def _is_free(self, server: int, thread: int) -> bool:
        found = self._bot.get_channel(thread)
        if not isinstance(found, discord.Thread) or found.locked:
            return False
        with suppress(Unreadable):
            return await self._bot.landlord.look_in(server, thread) is None
        return False

    async def _call_to_table(self, act: MatchOpened, waiting: Waiting) -> None:
        try:
            async with self._bot.database.read() as tx:
                stored = await rows.load(tx, waiting.server, act.cup)
                sitting = await tables.load(tx, waiting.server, act.table)
        except Unreadable:
            return
        if not (stored and sitting and (match := stored.cup.match_at(act.table))):
            return
        if sitting.channel == stored.channel and _follows_another(stored, match):
            # The tables that take turns in the channel have pushed the bracket out of sight.
            await best_effort(self._cups.repost(stored))
        if not sitting.table.asked:  # or else the table has called them itself
            with speaking(server_voice(stored.settings)):
                notice = Notice(_call(stored, match), _pinged(stored, match.people))
            await self._tables.messenger.send(
                stored.server, sitting.channel, notice, nonce=waiting.nonce
            )
        await self._tables.refresh(sitting)

    async def _announce_end(self, act: CupEnded, waiting: Waiting) -> None:
        stored = await self._cups.load(waiting.server, act.cup)
        cup = stored.cup
        with speaking(server_voice(stored.settings)):
            notice = Notice(_ending(stored), _pinged(stored, (cup.champion or 0,)))
        await self._cups.post_once(stored, notice, waiting.nonce)


def _follows_another(stored: StoredCup, match: Match) -> bool:
    played = any(other.ending not in (None, Ending.BYE) for other in stored.cup.matches)
    return played and not match.games


def _heading(stored: StoredCup, match: Match) -> str:
    name = wording.match_name(stored.cup, match)
    return tr("Cup {number} · {match}", number=stored.number, match=name)


def _pinged(stored: StoredCup, players: tuple[int, ...]) -> tuple[int, ...]:
    people = (stored.people[player] for player in players if player)
    return tuple(person.user_id for person in people if person.pings and person.user_id)


def _addressed(stored: StoredCup, player: int) -> str:
    person = stored.people[player]
    return User(person.user_id) if person.pings and person.user_id else text.name(person)


def _call(stored: StoredCup, match: Match) -> str:
    one, other = (_addressed(stored, player) for player in match.people)
    heading = f"**{_heading(stored, match)}**"
    if match.stage is Stage.SEATING:
        words = tr(
            "{one} and {other}, your match is ready. Press **Join** within {wait} to play it.",
            one=one,
            other=other,
            wait=Duration(stored.cup.terms.wait),
        )
    elif score := wording.score(stored.cup, match):
        words = tr(
            "{one} and {other}, your next game has started. The score is {score}.",
            one=one,
            other=other,
            score=score,
        )
    else:
        words = tr("{one} and {other}, your game has started.", one=one, other=other)
    return text.lines(heading, words)


def _ending(stored: StoredCup) -> str:
    cup, title = stored.cup, wording.title(stored.cup)
    if cup.phase is Phase.CALLED_OFF:
        return text.lines(tr("{cup} is called off", cup=title), why_called_off(stored))
    if cup.champion is None:
        return tr("{cup} is over, with no winner.", cup=title)
    champion = _addressed(stored, cup.champion)
    if prize := cup.prizes.get(cup.champion):
        return tr(
            "{player} wins {cup}, and {prize}!", player=champion, cup=title, prize=Tokens(prize)
        )
    return tr("{player} wins {cup}!", player=champion, cup=title)
