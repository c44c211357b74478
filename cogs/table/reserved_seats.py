"""Pinging whoever has a seat reserved."""

from bot.table.challenges import PingStands, SeatsReserved, note_ping
from cogs.kit import text
from cogs.kit.audience import server_voice
from cogs.kit.messenger import Notice
from cogs.kit.voice import speaking, tr, tr_n
from cogs.table.base import TableCog
from rules.table import Phase
from rules.text.messages import Listed, Tokens, User
from storage.due.outbox import Waiting
from storage.table import tables
from storage.table.sitting import Sitting


class ReservedSeats(TableCog):
    async def cog_load(self) -> None:
        self.bot.outbox.register(SeatsReserved, self._ping)
        self.bot.outbox.register(PingStands, self._take_back)

    async def _ping(self, act: SeatsReserved, waiting: Waiting) -> None:
        async with self.database.read() as tx:
            sitting = await tables.load(tx, waiting.server, act.table)
        if sitting is None or sitting.table.phase is not Phase.LOBBY:
            return
        if sitting.message is None:
            await self.painter.redraw(sitting)
        absent = (sitting.people[player] for player in sitting.table.absent)
        if users := tuple(person.user_id for person in absent if person.pings and person.user_id):
            with speaking(server_voice(sitting.settings)):
                notice = Notice(_words(sitting, users), users)
            server, channel = sitting.server, sitting.channel
            message = await self.messenger.send(server, channel, notice, nonce=waiting.nonce)
            if sitting.table.host is not None:
                await note_ping(self.bot.context, server, PingStands(act.table, channel, message))

    async def _take_back(self, ping: PingStands, waiting: Waiting) -> None:
        await self.messenger.delete(waiting.server, ping.channel, ping.message)


def _words(sitting: Sitting, users: tuple[int, ...]) -> str:
    table = sitting.table
    players, game = Listed(map(User, users)), table.terms.game.title
    if table.host is None:
        return tr_n(
            "{players}, your seat at {game} is ready. Press **Join** to take it.",
            "{players}, your seats at {game} are ready. Press **Join** to take them.",
            len(users),
            players=players,
            game=game,
        )
    challenger = text.name(sitting.people[table.host])
    if not table.ante:
        return tr(
            "{rival}, **{challenger}** challenges you to {game}.",
            rival=players,
            challenger=challenger,
            game=game,
        )
    return tr(
        "{rival}, **{challenger}** challenges you to {game}, for an ante of {ante}.",
        rival=players,
        challenger=challenger,
        game=game,
        ante=Tokens(table.ante),
    )
