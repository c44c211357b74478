"""The people of the keepsake, and the steps from which its history is made."""

from bot.outbox import Outbox
from bot.undelivered import CannotShow

from storage.pools import rows
from tests.acting import labels
from tests.bot.role_setting import role_manager
from tests.cogs.pseudo.walker import controls
from tests.keepsake.v1_0.history import BOX, HOUR, History

DAY = 24 * HOUR
KINDS = "pick", "sweepstake", "closest"
_ASKED = {
    "pick": {"question": "Who wins on Saturday?", "outcomes": "Rovers, A draw, *United*"},
    "sweepstake": {"question": "The Grand National", "outcomes": "Ré, Mi, Fa, Sol", "entry": 5},
    "closest": {"question": "How many beans are in the jar?", "entry": 4},
}


class Regulars(History):
    def __init__(self, pub, monkeypatch):
        super().__init__(pub)
        self.mod = self.users["Mod"] = role_manager(pub, "Mod")
        self.users |= {name: pub.world.user(name) for name in ("Oz", "Pat", "Quin", "Roy", "Sam")}
        self.users["Newt"] = pub.world.user("Newt", days_old=-40)
        self.roles = {
            name: pub.world.role(name)
            for name in ("champion", "leader", "box", "patron", "guest", "blue")
        }
        self.pools, self.cups, self.messages = {}, {}, {}
        self.undeliverable = lambda kind: False
        attempt = Outbox._try

        async def refuse(waiting):
            raise CannotShow("Discord is not taking it")

        async def try_unless_held_up(outbox, waiting):
            if not self.undeliverable(waiting.kind):
                return await attempt(outbox, waiting)
            stopped = Outbox.__new__(Outbox)
            vars(stopped).update(vars(outbox), _handlers={waiting.kind: refuse})
            return await attempt(stopped, waiting)

        monkeypatch.setattr(Outbox, "_try", try_unless_held_up)

    def __getattr__(self, name):
        return self.users[name.title()]

    def go(self, name, **details):
        """To a new channel."""
        self.pub.here = self.pub.world.channel(name, **details)
        return self.pub.here

    async def slash(self, user, command, channel=None, /, **options):
        self.pub.now += 1
        return await self.pub.slash(user, command, channel, **options)

    async def tap(self, user, message, verb, value=None):
        """The first button or menu with that verb."""
        found = controls(message, verb)
        assert found, f"no {verb} on {message.text}"
        if "options" in found[0]:
            value = value or found[0]["options"][0]["value"]
            action = await self.pub.world.choose(user, message, found[0], value)
        else:
            action = await self.pub.world.press(user, message, found[0]["custom_id"])
        await self.pub.idle()
        return action.followups[-1] if action.followups else action.original

    async def value(self, sql, *arguments):
        async with self.pub.database.read() as tx:
            return await tx.value(sql, *arguments)

    async def _latest(self, sql_table, cases, case, message):
        number = await self.value(f"SELECT MAX(number) FROM {sql_table}")
        assert number not in cases.values() and controls(message), message.text
        cases[case], self.messages[sql_table, number] = number, message
        return number

    async def pool(self, case, kind, host, *entrants, **options):
        """The entrants back the outcomes in turn, or guess 10, 20 and so on."""
        asked = _ASKED[kind]
        if "on" in options:
            asked = {"entry": asked["entry"]} if "entry" in asked else {}
        options = asked | options
        message = await self.slash(host, "pool open", kind=kind, **options)
        number = await self._latest("pools", self.pools, f"{kind}, {case}", message)
        for n, user in enumerate(entrants, 1):
            entry = {"pick": {"outcome": str(n), "amount": 7 * n}, "closest": {"guess": 10 * n}}
            if kind == "pick" and "on" in options:
                entry["pick"]["outcome"] = ("Ann", "Bob", "Cid")[n - 1]
            answer = await self.slash(user, "pool enter", pool=number, **entry.get(kind, {}))
            entered = "SELECT COUNT(*) FROM pool_entries WHERE pool = ?"
            assert await self.value(entered, number) == n, answer.text
        return number

    async def closed_pool(self, case, kind, host, *entrants):
        number = await self.pool(case, kind, host, *entrants)
        await self.slash(host, "pool close", pool=number)
        return number

    async def settle(self, user, number, kind, answer=1):
        result = {"number": 10 * answer} if kind == "closest" else {"outcome": str(answer)}
        await self.slash(user, "pool settle", pool=number, **result)

    async def awaited(self, number):
        async with self.pub.database.read() as tx:
            verdict = (await rows.load(tx, self.pub.server, number)).pool.verdict
            ids = dict(await tx.rows("SELECT number, user_id FROM players"))
        return [u for u in self.users.values() if u.id in {ids[n] for n in verdict.awaited}]

    async def cup(self, case, host, *players, game=BOX, **options):
        message = await self.slash(host, f"cup open {game}", **{"pace": "quick"} | options)
        await self._latest("cups", self.cups, case, message)
        for player in players:
            await self.tap(player, message, "cup-join")
        return message

    async def draw(self, host, cup):
        await self.tap(host, cup, "cup-start")
        await self.pub.wait()

    async def matches(self, case):
        """The channel and the players of each of a cup's open tables."""
        async with self.pub.database.read() as tx:
            channels = await tx.rows(
                "SELECT channel_id FROM tables JOIN cup_matches ON number = open_table "
                "WHERE cup = ? ORDER BY match_number",
                self.cups[case],
            )
        found = []
        for (channel,) in channels:
            sitting = await self.pub.bot.landlord.look_in(self.pub.server, channel)
            players = [user for user in self.users.values() if sitting.person_of(user.id)]
            found.append((self.pub.world.channels[channel], players))
        return found

    async def sit(self, channel, players):
        for player in players:
            if "Join" in labels(table := self.pub.table(channel)):
                await self.pub.press(player, table, "Join")
        await self.pub.wait()

    async def play_match(self, channel, players):
        await self.sit(channel, players)
        while await self.pub.bot.landlord.look_in(self.pub.server, channel.id):
            await self.pub.finish(*players, channel=channel, moves=1)
        await self.pub.wait()

    async def daily(self, user, moves=100):
        board = await self.slash(user, "play daily")
        for _ in range(moves):
            if controls(board, "daily-move"):
                await self.tap(user, board, "daily-move")
        return board

    async def buy(self, user, role):
        shelf = await self.slash(user, "shop list")
        await self.tap(user, shelf, "shop-pick", str(self.roles[role].id))
        await self.tap(user, shelf, "shop-buy")

    async def until(self, moment):
        """In steps, so that each deadline is met on its own day."""
        assert moment >= self.pub.now
        while self.pub.now < moment:
            await self.pub.wait(min(6 * HOUR, moment - self.pub.now))
