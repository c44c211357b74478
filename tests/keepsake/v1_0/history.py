"""The days of play that the keepsake remembers: a closed table of every kind."""

from rules.shut_the_box.options import VARIANT

from rules.table import Why
from storage import tables
from tests.acting import is_over, labels, whose_turn
from tests.keepsake.test_keepsake import finish
from tests.wire import Perm

BOX, CLIMB, ROLLERS = "shut-the-box", "cant-stop", "high-rollers"
HOUR = 60 * 60


class History:
    def __init__(self, pub):
        self.pub, self.cases, world = pub, {}, pub.world
        self.mod, self.role = world.user("Mod", Perm.MANAGE_GUILD), world.role("regulars")
        self.eve, self.fay, self.gus, self.hal = map(world.user, ("Eve", "Fay", "Gus", "Hal"))
        self.crowd = [world.user(name) for name in ("Ivy", "Jon", "Kim", "Léa", "Max", "Ned *_")]
        regulars = pub.ann, pub.bob, pub.cid, pub.dee, self.eve, self.fay, self.gus, self.hal
        self.users = {user.name: user for user in (*regulars, *self.crowd, self.mod)}

    async def open(self, case, game, *players, **options):
        pub = self.pub
        pub.now += 10
        command = "night start" if game == "night" else f"play {game}"
        table = await pub.slash(players[0], command, **options)
        for guest in players[1:]:
            await pub.press(guest, table, "Join")
        self.number = self.cases[case] = (await pub.bot.landlord.look_in(*self.here)).number
        return table

    async def start(self, case, game, *players, **options):
        await self.pub.press(players[0], await self.open(case, game, *players, **options), "Start")

    async def play(self, case, game, *players, **options):
        await self.start(case, game, *players, **options)
        return await self.finish()

    async def finish(self):
        await finish(self.pub, self.pub.here, self.users)
        return await self.table()

    async def table(self):
        async with self.pub.database.read() as tx:
            return (await tables.load(tx, self.pub.server, self.number)).table

    async def pick(self, user, message, value):
        (menu,) = [m for m in message.selects if value in [o["value"] for o in m["options"]]]
        await self.pub.world.select(user, message, value, custom_id=menu["custom_id"])
        await self.pub.idle()

    async def until_hint(self, user, channel):
        while "Hint" not in labels(table := self.pub.table(channel)):
            await self.pub.finish(user, channel=channel, moves=1)
        return table

    async def run_out(self, step):
        while not is_over(self.pub.table()):
            await self.pub.wait(step)

    @property
    def here(self):
        return self.pub.server, self.pub.here.id

    async def live(self):
        pub = self.pub
        await pub.slash(
            self.mod,
            "admin settings",
            **{"time_zone": "Europe/Lisbon", "token_name": "pints", "starting_tokens": 800},
            **{"daily_amount": 60, "give_cap": 300, "largest_ante": 250, "largest_bet": 200},
            **{"house_cap": 150, "log_channel": pub.world.channel("log")},
        )
        await self.every_game()
        await self.computers()
        await self.stakes()
        await self.ties()
        await pub.press(self.mod, await pub.slash(self.mod, "admin season"), "End season 1")
        await self.called_off()
        await self.absences()
        await self.nights()
        await self.moderation()

    async def every_game(self):
        pub, ann, bob, cid = self.pub, self.pub.ann, self.pub.bob, self.pub.cid
        for variant in VARIANT.choices:
            await self.play(variant, BOX, ann, bob, variant=variant, ante=5)
        await self.play("digits", BOX, bob, cid, scoring="digits", tiles=12, one_die="never")
        await self.play("dice", BOX, cid, ann, closing="dice", one_die="total-six", rounds=3)
        await self.play("limit", BOX, ann, bob, cid, limit=30, pace="quick", ante=5)
        await self.play("cant-stop", CLIMB, ann, bob, ante=10)
        options = {"board": "classic", "claims": "all", "columns": 4, "pace": "quick"}
        await self.play("classic", CLIMB, bob, cid, **options)
        await self.play("high-rollers", ROLLERS, ann, bob, cid, ante=10)
        await self.play("solo", BOX, ann, rounds=3)
        await self.play("solo cant-stop", CLIMB, bob, pace="quick")
        await self.start("solo, hinted", BOX, cid, rounds=3)
        await pub.press(cid, await self.until_hint(cid, pub.here), "Hint")
        assert (await self.finish()).hinted
        assert (await self.play("hinted", BOX, ann, bob, hints="on")).hinted

    async def computers(self):
        pub, ann = self.pub, self.pub.ann
        table = await self.open("computers", BOX, ann)
        await pub.press(ann, table, "Add computer")
        await pub.press(ann, table, "Remove")
        for n in range(3):
            await pub.press(ann, table, "Add computer")
            levels = labels(table)[labels(table).index("Remove") - 3 :]
            await pub.press(ann, table, levels[n])
        await pub.press(ann, table, "Start")
        await self.finish()
        for game in BOX, CLIMB, ROLLERS:
            table = await self.open(f"house stake, {game}", game, ann, ante=10)
            if game == CLIMB:
                await self.pick(ann, table, "4")
            for label in "Add computer", "Start":
                await pub.press(ann, table, label)
            assert (await self.finish()).house_stake

    async def stakes(self):
        pub, ann, bob, cid, dee = self.pub, self.pub.ann, self.pub.bob, self.pub.cid, self.pub.dee
        table = await self.open("bets, and one cancelled by a change", BOX, ann, ante=5)
        await pub.slash(dee, "bet", player=ann, amount=40)
        await self.pick(ann, table, "tiles=10")
        assert not (await self.table()).bets
        await self.pick(ann, table, "ante=25")
        for guest in bob, cid:
            await pub.press(guest, table, "Join")
        await pub.slash(self.gus, "bet", player=cid, amount=9)
        await pub.press(cid, table, "Leave")
        for punter, runner, amount in (dee, ann, 7), (self.eve, bob, 11), (ann, ann, 3):
            await pub.slash(punter, "bet", player=runner, amount=amount)
        await pub.press(ann, table, "Start")
        assert len((await self.finish()).bets) == 3
        await self.play("for the box", BOX, ann, bob, for_the_box=True, ante=5)
        await self.play("for the box again", BOX, bob, ann, for_the_box=True)
        await self.play("erased players", BOX, self.eve, self.fay, ann, ante=20)

    async def ties(self):
        pub = self.pub
        four = pub.ann, pub.bob, pub.cid, pub.dee
        quick = {"scoring": "count", "pace": "quick", "ante": 5}
        while len((await self.play("shared", BOX, *four, **quick)).winners) < 2:
            pass
        # Whoever runs out of time before shutting a tile scores the whole box.
        await self.start("three share", BOX, *four, ante=5)
        await pub.finish(*four, moves=1)
        await pub.slash(pub.dee, "table leave")
        await self.run_out(61)
        assert len((await self.table()).winners) == 3
        while True:
            table = await self.play("played off", BOX, *four, ties="playoff", **quick)
            if max(map(len, table.game_on.position.scores)) > 1:
                break
        await self.play("four high-rollers", ROLLERS, *four)

    async def called_off(self):
        pub, ann, bob = self.pub, self.pub.ann, self.pub.bob

        async def closed(why):
            assert (await self.table()).why is why, (why, await self.table())

        table = await self.open("cancelled", BOX, ann, bob, ante=10)
        await pub.slash(pub.cid, "bet", player=bob, amount=5)
        await pub.press(ann, table, "Cancel")
        await closed(Why.CANCELLED)
        await pub.press(ann, await self.open("deserted", CLIMB, ann, ante=10), "Leave")
        await closed(Why.EMPTY)
        await self.open("expired", BOX, ann, ante=10)
        await self.run_out(500)
        await closed(Why.EXPIRED)
        await self.start("nobody played", BOX, ann, bob, ante=10)
        await self.run_out(70)
        await closed(Why.NOBODY_PLAYED)
        await self.start("solo, left", BOX, ann, rounds=3)
        await pub.finish(ann, moves=3)
        await pub.slash(ann, "table leave")
        await closed(Why.EMPTY)
        await self.start("solo, idle", BOX, ann)
        await self.run_out(13 * HOUR)
        await closed(Why.IDLE)
        await self.start("solo, gave way", CLIMB, ann)
        await pub.wait(HOUR)
        await self.start("by a moderator", BOX, bob, ann, ante=10)
        await pub.slash(self.mod, "admin call-off", reason="Closing time")
        await closed(Why.MODERATOR)
        await self.start("fault", BOX, ann, bob, ante=10)
        await pub.bot.landlord.call_off(pub.server, self.number, Why.FAULT)
        await pub.wait(10)
        await closed(Why.FAULT)
        home, pub.here = pub.here, pub.world.channel("deleted")
        await self.start("channel deleted", BOX, ann, bob, ante=10)
        pub.world.delete_channel(pub.here)
        pub.here = home
        await pub.wait(10)
        await closed(Why.UNREACHABLE)

    async def absences(self):
        pub, ann, bob, cid = self.pub, self.pub.ann, self.pub.bob, self.pub.cid
        await self.start("forfeit", CLIMB, ann, bob, ante=10)
        await pub.finish(ann, bob, moves=4)
        await pub.slash(bob, "table leave")
        await self.start("removed", BOX, ann, bob, cid, ante=10)
        await pub.slash(self.mod, "admin remove", player=cid, reason="Asleep")
        await self.finish()
        await self.start("one timeout", BOX, ann, bob, cid, ante=10)
        await pub.finish(ann, bob, cid, moves=1)
        for seconds in 25, 125:
            await pub.wait(seconds)
        await self.finish()
        for game, options in (BOX, {"rounds": 3}), (CLIMB, {"timer": 30}), (ROLLERS, {}):
            await self.start(f"timed out, {game}", game, ann, bob, ante=10, **options)
            await pub.finish(ann, bob, moves=1)
            await self.run_out(21)
            assert (await self.table()).result
        table = await self.open("house stake, given up", BOX, ann, ante=10)
        for label in "Add computer", "Start":
            await pub.press(ann, table, label)
        await self.run_out(7 * HOUR)
        table = await self.open("outages", BOX, ann, bob, ante=10)
        await pub.restart(down_for=HOUR)
        await pub.wait(1)
        await pub.press(ann, pub.table(), "Start")
        for down_for in 20, 3 * HOUR:
            await pub.finish(ann, bob, moves=1)
            assert whose_turn(pub.table(), [ann, bob])
            await pub.wait(100)
            await pub.restart(down_for=down_for)
            await pub.wait(1)
        assert not (await self.finish()).game_on.forfeited

    async def nights(self):
        pub, ann, bob = self.pub, self.pub.ann, self.pub.bob
        everyone = ann, bob, pub.cid, pub.dee, *self.crowd
        options = {"ante": 7, "prizes": "50/30/20", "pace": "quick"}
        table = await self.open("pub night", "night", *everyone, rounds=2, **options)
        await pub.slash(self.gus, "bet", player=bob, amount=12)
        await pub.press(ann, table, "Start")
        await pub.wait(1)
        await self.finish()
        await self.start("pub night, timed out", "night", *everyone[:4], **options)
        await pub.wait(1)
        board = await pub.press(ann, pub.table(), "My board")
        await pub.press(ann, board, labels(board)[0])
        await self.run_out(50)
        for case, guests in ("scheduled night, too few", [ann]), ("scheduled night", [ann, bob]):
            await self.schedule(pub.here, ante=5)
            self.number = self.cases[case] = (await pub.bot.landlord.look_in(*self.here)).number
            for guest in guests:
                await pub.press(guest, pub.table(), "Join")
            while "Join" in labels(pub.table()):
                await pub.wait(50)
            await pub.wait(1)
            await self.finish()

    async def schedule(self, channel, **options):
        """Book a night for tomorrow, and wait until its lobby opens."""
        pub = self.pub
        await pub.slash(
            self.mod, "night schedule", channel, day="tomorrow", time="20:00", **options
        )
        while not await pub.bot.landlord.look_in(pub.server, channel.id):
            await pub.wait(20 * 60)

    async def moderation(self):
        pub, mod, eve, fay = self.pub, self.mod, self.eve, self.fay
        for user in pub.ann, eve:
            await pub.slash(user, "daily")
            await pub.slash(user, "give", player=pub.bob, amount=25)
        await pub.slash(mod, "admin grant", player=pub.cid, amount=100, reason="Quiz prize")
        await pub.slash(mod, "admin take", player=eve, amount=30, reason="A broken glass")
        for command, user in ("bar", fay), ("bar", self.gus), ("bar", pub.dee), ("unbar", pub.dee):
            await pub.slash(mod, f"admin {command}", player=user, reason='It\'s "the rules"')
        for user in eve, fay:
            await pub.press(user, await pub.slash(user, "me erase"), "Erase my data")
        await pub.slash(pub.cid, "me settings", pings=False, board="text")
        await pub.slash(mod, "admin export")
        await pub.slash(mod, f"admin house-rules {BOX}", tiles=10, pace="quick")
        await pub.slash(mod, f"admin house-rules {CLIMB}", board="classic", timer=300)
        await self.play("by house rules", BOX, self.hal, pub.bob, ante=5)
        await pub.slash(mod, "night schedule", day="monday", time="21:00")
        await pub.slash(mod, "night cancel", night=3)
        await pub.slash(mod, "night schedule", day="thursday", time="19:30", weekly=True, rounds=2)
