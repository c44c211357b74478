"""Plays every open table to its end, as the people at it would."""

from rules.table import Phase
from tests.acting import labels, make_move
from tests.cogs.pseudo.walker import controls


class Players:
    def __init__(self, pub, users):
        self.pub, self.users = pub, users

    async def finish_every_table(self):
        """They go about the room, so that no timer runs out during another table's game."""
        for _ in range(500):
            if not (phases := await self._open_tables()):
                return
            for channel in phases:
                await self._play_in(channel)
            only_lobbies = set((await self._open_tables()).values()) == {Phase.LOBBY}
            await self.pub.wait(120 if only_lobbies else 2)
        raise AssertionError(f"the games in {[channel.name for channel in phases]} never end")

    async def _open_tables(self):
        async with self.pub.database.read() as tx:
            found = await tx.rows(
                "SELECT channel_id, phase FROM tables WHERE closed_at IS NULL ORDER BY number"
            )
        return {self.pub.world.channels[channel]: phase for channel, phase in found}

    async def _play_in(self, channel):
        """For as long as it is a person's move."""
        while sitting := await self.pub.bot.landlord.look_in(self.pub.server, channel.id):
            table = sitting.table
            users = {
                person.number: user
                for user in self.users.values()
                if (person := sitting.person_of(user.id))
            }
            if table.phase is Phase.LOBBY:
                return await self._start(table, users, channel)
            due = [table.seats[seat].player for seat in sorted(table.match.due)]
            if not (user := next((users[player] for player in due if player in users), None)):
                return None
            board = await self._shown(user, channel)
            if controls(board, "board"):
                board = await self.pub.press(user, board, "My board")
            await make_move(self.pub.world, user, board)
            await self.pub.idle()
        return None

    async def _start(self, table, users, channel):
        """A scheduled night starts at its time, and reserved seats start once they are full."""
        anybody = self.users["Ann"]
        if table.terms.starts_at and not table.people:
            for user in anybody, self.users["Bob"]:
                await self.pub.press(user, await self._shown(anybody, channel), "Join")
        for player in table.absent:
            await self.pub.press(users[player], await self._shown(anybody, channel), "Join")
        if table.host and "Start" in labels(lobby := await self._shown(anybody, channel)):
            await self.pub.press(users[table.host], lobby, "Start")
        for player in table.people:
            if "Ready" in labels(lobby := await self._shown(anybody, channel)):
                await self.pub.press(users[player], lobby, "Ready")

    async def _shown(self, user, channel):
        """The scene keeps no message's contents, so one is blank until the bot draws it again."""
        async with self.pub.database.read() as tx:
            number = await tx.value(
                "SELECT message_id FROM tables WHERE channel_id = ? "
                "ORDER BY closed_at IS NULL DESC, number DESC",
                channel.id,
            )
        message = channel.messages.get(number)
        if message and message.components:
            return message
        return await self.pub.slash(user, "table show", channel)
