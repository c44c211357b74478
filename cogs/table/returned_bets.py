"""Telling people that their bets have come back."""

from bot.table.returned_bets import BetsReturned, Cause
from cogs.kit import text
from cogs.kit.audience import server_voice
from cogs.kit.base import PubCog
from cogs.kit.messenger import Notice
from cogs.kit.voice import speaking, tr_n, translate
from rules.text.messages import Listed, User, msg
from storage import players, servers
from storage.due.outbox import Waiting
from storage.players import Person

_MOST_NAMED = 25
"""So that the longest names still fit in a plain message."""
_WHY = {
    Cause.TERMS: msg("The host changed the table's options."),
    Cause.ALONE: msg("The host started alone."),
    Cause.JOINED: msg("A player can only back themself."),
    Cause.SEAT: msg("The player who was backed is no longer at the table."),
}


class ReturnedBets(PubCog):
    async def cog_load(self) -> None:
        self.bot.outbox.register(BetsReturned, self._tell)

    async def _tell(self, act: BetsReturned, waiting: Waiting) -> None:
        async with self.database.read() as tx:
            found = await players.numbered(tx, waiting.server, act.punters)
            settings = await servers.settings(tx, waiting.server)
        people = [found[number] for number in act.punters if found[number].user_id]
        for first in range(0, len(people), _MOST_NAMED):
            some = people[first : first + _MOST_NAMED]
            with speaking(server_voice(settings)):
                words = _words(act, some)
            notice = Notice(words, tuple(p.user_id for p in some if p.pings and p.user_id))
            nonce = f"{waiting.nonce}:{first}"
            await self.messenger.send(waiting.server, act.channel, notice, nonce=nonce)


def _words(act: BetsReturned, people: list[Person]) -> str:
    names = (User(p.user_id) if p.pings and p.user_id else f"**{text.name(p)}**" for p in people)
    news = tr_n(
        "{players}, your bet on game {game} has been refunded.",
        "{players}, your bets on game {game} have been refunded.",
        len(people),
        players=Listed(names),
        game=act.table,
    )
    return f"{news} {translate(_WHY[act.cause])}"
