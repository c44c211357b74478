"""Running a cup over the stand-in, as its players would."""

from rules.cups import Stage
from storage.cups import rows
from tests import acting
from tests.wire import Perm

GAME = "cup open shut-the-box"


async def without_threads(pub):
    pub.here.bot_permissions &= ~Perm.CREATE_PUBLIC_THREADS
    pub.world.gateway.dispatch(pub.here.guild, "CHANNEL_UPDATE", pub.here.json())
    await pub.idle()


class Knockout:
    def __init__(self, pub):
        self.pub, self.players = pub, []

    async def open(self, size=4, command=GAME, **options):
        pub = self.pub
        regulars = [pub.ann, pub.bob, pub.cid, pub.dee]
        self.players = (regulars + [pub.world.user(f"Guest {n}") for n in range(4, size)])[:size]
        await pub.slash(pub.ann, command, **{"pace": "quick"} | options)
        for player in self.players:
            await pub.press(player, self.message, "Join")
        return self

    async def start(self, size=4, command=GAME, **options):
        await self.open(size, command, **options)
        await self.pub.press(self.pub.ann, self.message, "Start")
        await self.pub.wait()
        return self

    @property
    def message(self):
        shown = [m for m in self.pub.here.history() if m.components and "Cup 1 ·" in m.text[:60]]
        (only,) = shown
        return only

    async def stored(self):
        async with self.pub.database.read() as tx:
            return await rows.load(tx, self.pub.server, 1)

    async def cup(self):
        return (await self.stored()).cup

    async def tables(self):
        """The channel and the two users of each match that has a table."""
        stored, users = await self.stored(), {user.id: user for user in self.players}
        return [
            (
                self.pub.world.channels[stored.channel_of(match.number)],
                *(users[stored.people[player].user_id] for player in match.people),
            )
            for match in stored.cup.matches
            if match.stage in (Stage.SEATING, Stage.PLAYING) and match.table
        ]

    async def sit(self, channel, *users):
        for user in users:
            if "Join" in acting.labels(table := acting.table_in(channel)):
                await self.pub.press(user, table, "Join")

    async def play(self, channel, *users, moves=500):
        """One game, which is left as soon as it is over."""
        await self.sit(channel, *users)
        await self.pub.wait()
        landlord = self.pub.bot.landlord
        for _ in range(moves):
            if not await landlord.look_in(self.pub.server, channel.id):
                break
            table = acting.table_in(channel)
            await acting.make_move(self.pub.world, acting.whose_turn(table, users), table)
            await self.pub.idle()
        await self.pub.wait()

    async def resign(self, channel, loser, *others):
        await self.sit(channel, loser, *others)
        await self.pub.wait()
        await self.pub.slash(loser, "table leave", channel)
        await self.pub.wait()

    async def finish(self):
        while tables := await self.tables():
            await self.play(*tables[0])
        await self.pub.wait(5)
        return await self.cup()

    async def wallets(self):
        return sorted([await self.pub.wallet(player) for player in self.players])
