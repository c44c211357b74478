"""**Ready**, and the ping that calls a player back to their table."""

from discord import Interaction

from bot.table.attendance import CalledBack
from cogs.kit.audience import server_voice
from cogs.kit.messenger import Notice
from cogs.kit.presses import on_press
from cogs.kit.voice import speaking, tr, tr_n
from cogs.table.base import TableCog
from rules.table import actions
from rules.text.messages import Duration, Link, Listed, User
from storage.due.outbox import Waiting
from storage.table import tables
from storage.table.sitting import Sitting


class Ready(TableCog):
    async def cog_load(self) -> None:
        self.bot.outbox.register(CalledBack, self._ping)

    @on_press("ready")
    async def _ready(self, interaction: Interaction, table: int) -> None:
        await self.press(interaction, table, lambda me: actions.Ready(me, interaction.id))

    async def _ping(self, act: CalledBack, waiting: Waiting) -> None:
        """Their stake hangs on it, so it goes even to those who have turned pings off."""
        server = waiting.server
        async with self.database.read() as tx:
            sitting = await tables.load(tx, server, act.table)
        if sitting is None or not sitting.table.is_running:
            return
        awaited = sitting.table.asked | sitting.table.called
        people = (sitting.people[player] for player in act.players if player in awaited)
        if not (users := tuple(person.user_id for person in people if person.user_id)):
            return
        if sitting.message is None:
            await self.painter.redraw(sitting)
            sitting = await self.landlord.look(server, act.table)
        with speaking(server_voice(sitting.settings)):
            notice = Notice(_words(sitting, users), users)
        await self.messenger.send(server, sitting.channel, notice, nonce=waiting.nonce)
        if waiting.failures and sitting.table.ready_by:
            # They have heard only now, so their wait starts again.
            again = sitting.table.terms.tuning.ready_wait
            await self.painter.refresh(await self.landlord.catch_up(server, act.table, again))


def _words(sitting: Sitting, users: tuple[int, ...]) -> str:
    table = sitting.table
    players, game = Listed(map(User, users)), table.terms.game.title
    if table.match:
        return tr(
            "{players}, the pub night has started. Press **My board** to play.", players=players
        )
    if table.runs_itself:
        words = tr(
            "{players}, your match at {game} is waiting for you. Press **Ready** to start it.",
            players=players,
            game=game,
        )
    else:
        words = tr_n(
            "{players}, {game} is waiting. Press **Ready** within {time} to keep your seat.",
            "{players}, {game} is waiting. Press **Ready** within {time} to keep your seats.",
            len(users),
            players=players,
            game=game,
            time=Duration(round(table.terms.tuning.ready_wait)),
        )
    return f"{words} {Link(sitting.server, sitting.channel, sitting.message)}"
