"""Announces each challenge for the box, and each change of its holder."""

from collections.abc import Mapping
from typing import assert_never

from bot.trophies.box_defence import BoxChallenged
from cogs.kit import text
from cogs.kit.audience import server_voice
from cogs.kit.base import PubCog
from cogs.kit.messenger import Notice
from cogs.kit.voice import speaking, tr
from rules.table.terms import PUB_GAME
from rules.text.messages import Moment, User
from storage import players, servers
from storage.due.outbox import Waiting
from storage.players import Person
from storage.trophies import box_challenges, reigns
from storage.trophies.reigns import BoxChanged, Cause


class BoxNews(PubCog):
    async def cog_load(self) -> None:
        self.bot.outbox.register(BoxChanged, self._announce)
        self.bot.outbox.register(BoxChallenged, self._tell_holder)

    async def _announce(self, change: BoxChanged, waiting: Waiting) -> None:
        server = waiting.server
        async with self.database.read() as tx:
            channel = change.channel or await reigns.last_channel(tx, server)
            people = await players.numbered(tx, server, [n for n in (change.old, change.new) if n])
            settings = await servers.settings(tx, server)
        if channel:
            with speaking(server_voice(settings)):
                notice = Notice("📦 " + _news(change, people))
            await self.messenger.send(server, channel, notice, nonce=waiting.nonce)

    async def _tell_holder(self, act: BoxChallenged, waiting: Waiting) -> None:
        server = waiting.server
        async with self.database.read() as tx:
            reign = await reigns.holder(tx, server, self.bot.now())
            challenge = (await box_challenges.standing(tx, server)).get(act.challenger)
            if reign is None or challenge is None:
                return
            people = await players.numbered(tx, server, [reign.player, act.challenger])
            settings = await servers.settings(tx, server)
        holder = people[reign.player]
        user = holder.user_id or 0
        with speaking(server_voice(settings)):
            words = tr(
                "{holder}, **{challenger}** challenges you for the box. Play from `/box` by "
                "{deadline}, or it goes to the house.",
                holder=User(user),
                challenger=text.name(people[act.challenger]),
                deadline=Moment(challenge.ends_at, "f"),
            )
        notice = Notice(f"📦 {words}", (user,) if act.ping and holder.pings else ())
        await self.messenger.send(server, act.channel, notice, nonce=waiting.nonce)


def _news(change: BoxChanged, people: Mapping[int, Person]) -> str:
    old, new = (text.name(people[n]) if n else "" for n in (change.old, change.new))
    match change.cause:
        case Cause.WON if old:
            return tr("**{winner}** takes the box from **{holder}**.", winner=new, holder=old)
        case Cause.WON:
            return tr("**{winner}** takes the box from the house.", winner=new)
        case Cause.LAPSED:
            why = tr("**{holder}** has not defended the box in time.", holder=old)
        case Cause.UNANSWERED:
            why = tr("**{holder}** did not answer a challenge for the box.", holder=old)
        case Cause.GIVEN_UP:
            # A bar is not for the bot to make public.
            why = tr("The box has lost its holder.")
        case _:
            assert_never(change.cause)
    return text.lines(
        why,
        tr(
            "It goes to the house, and is open to all: `/play {game} for-the-box:True`.",
            game=PUB_GAME,
        ),
    )
