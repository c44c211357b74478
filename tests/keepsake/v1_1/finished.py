"""The weeks that the keepsake remembers. Tables that 1.0's keepsake shows are not repeated."""

from datetime import UTC, datetime

from bot.ops import recovery
from storage import lineage
from storage.database import NO_SERVER
from tests.acting import is_over, labels, whose_turn
from tests.bot.role_setting import let_bot_manage_roles
from tests.cogs.cups.knockout import without_threads
from tests.keepsake.v1_0.history import BOX, CLIMB, HOUR, ROLLERS
from tests.keepsake.v1_1 import IMPORTED
from tests.keepsake.v1_1.regulars import DAY, KINDS
from tests.wire import File

LAST_MIDNIGHT = datetime(2027, 3, 8, tzinfo=UTC).timestamp()
"""A Monday begins, in Lisbon too. The dump is taken some minutes later."""


async def live(us):
    await setting_up(us)
    await moving_in(us)
    await restoring(us)
    await games(us)
    await nights(us)
    await cups(us)
    await pools(us)
    await the_box(us)
    await moderation(us)
    await the_last_fortnight(us)


async def setting_up(us):
    pub, mod, roles = us.pub, us.mod, us.roles
    await let_bot_manage_roles(pub)
    for _ in range(4):  # for the games that 1.0 left to run out
        await pub.wait(7 * HOUR)
    await us.slash(
        mod,
        "admin settings",
        **{"time_zone": "Europe/Lisbon", "token_name": "pints", "one_token": "pint"},
        **{"starting_tokens": 800, "new_account_stake": 50, "moderator_role": mod.roles[0]},
        **{"log_channel": pub.world.channel("log"), "language": "auto"},
    )
    await us.slash(
        mod, "admin roles", **{name: roles[name] for name in ("champion", "leader", "box")}
    )
    await us.slash(mod, "shop add", role=roles["patron"], price=100)
    await us.slash(mod, "shop add", role=roles["guest"], price=20, days=30)
    await us.slash(mod, "shop add", role=roles["blue"], price=10, days=1)
    await us.slash(mod, "admin live-board", pub.world.channel("live"), board="league")
    await us.slash(mod, "admin live-board", pub.world.channel("live too"), board="tokens")
    await us.slash(mod, "admin live-board", gone := pub.world.channel("not live"), board="wins")
    await us.slash(mod, "admin live-board", gone, off=True)
    pub.world.guild("greeted", system_channel=True)
    pub.world.guild("kicked", system_channel=True)
    await pub.idle()


async def moving_in(us):
    """A reset that calls off a stake of each kind, and then an import."""
    ann, bob, mod = us.ann, us.bob, us.mod
    await us.start("reset", BOX, ann, bob, ante=10)
    await us.pool("reset", "pick", ann, bob, us.cid)
    await us.cup("reset", ann, ann, bob, ante=5)
    us.undeliverable = lambda kind: kind == "SyncRole"
    await us.buy(us.cid, "patron")
    await us.tap(mod, await us.slash(mod, "admin reset"), "admin-reset")
    us.undeliverable = lambda kind: False
    balances = {ann.id: 1500, bob.id: 1200, us.dee.id: 900, 215738492017364993: 80}
    lines = ["user_id,balance", *(f"{user},{amount}" for user, amount in balances.items()), ""]
    IMPORTED.write_text("\n".join(lines), encoding="utf-8", newline="\n")
    question = await us.slash(mod, "admin import", file=File("old.csv", IMPORTED.read_bytes()))
    await us.tap(mod, question, "admin-import")


async def restoring(us):
    """Everything that has sealed dice gets a second secret, and later numbers skip."""
    pub, ann, bob, cid = us.pub, us.ann, us.bob, us.cid
    await us.start("restored", BOX, ann, bob, ante=5)
    await pub.finish(ann, bob, moves=2)
    pool = await us.pool("restored", "sweepstake", us.dee, ann, bob)
    cup = await us.cup("restored, and nobody played", ann, ann, bob, cid, ante=5)
    await us.daily(ann, moves=2)
    async with pub.database.write(NO_SERVER) as tx:
        await lineage.note_restored(tx, "A backup has been restored.", pub.now)
    await recovery.recover(pub.bot.landlord, None)
    await pub.wait(5)
    await us.finish()
    await us.daily(ann)
    await us.slash(us.dee, "pool close", pool=pool)
    await us.settle(us.dee, pool, "sweepstake")
    await us.draw(ann, cup)
    for _ in range(3):
        await pub.wait(601)


async def games(us):
    pub, ann, bob, cid, dee = us.pub, us.ann, us.bob, us.cid, us.dee
    await us.play("canoga", "canoga", ann, bob, ante=5, pace="quick")
    await us.play("high-rollers", ROLLERS, bob, cid, pace="quick")
    house = {"opening": "3-down", "sevens": "unlucky", "shut_wins": True}
    await us.play("house rules", BOX, ann, bob, cid, dee, rounds=2, pace="quick", **house)
    await us.play("new account", BOX, us.newt, ann, ante=5, pace="quick")
    await us.start("resigned", CLIMB, ann, bob, squares="jump", ante=5)
    await pub.finish(ann, bob, moves=8)
    await us.tap(bob, await us.tap(bob, pub.table(), "resign"), "resign-yes")
    await us.start("walkover", BOX, cid, dee, ante=5)
    await us.slash(dee, "table leave")
    await us.start("solo, hinted", BOX, cid, rounds=2)
    await us.tap(cid, await us.tap(cid, await us.until_hint(cid, pub.here), "hint"), "hint-yes")
    await us.finish()

    table = await us.open("computer, skipped", BOX, ann, ante=10)
    for verb in "computer", "start":
        await us.tap(ann, table, verb)
    while "Skip" not in labels(pub.table()):
        await pub.finish(ann, moves=1)
    await us.tap(ann, pub.table(), "skip")
    await us.finish()

    table = await us.open("bets moved and withdrawn", BOX, ann, bob, dee, ante=5, pace="quick")
    await us.tap(ann, await us.tap(ann, table, "options"), "remove", await _number(us, dee))
    await us.tap(cid, await us.slash(cid, "bet", player=ann, amount=5), "move-bet")
    await us.tap(us.gus, await us.slash(us.gus, "bet", player=ann, amount=6), "withdraw-bet")
    await us.slash(us.hal, "bet", player=ann, amount=7)
    await us.tap(ann, table, "start")
    await us.finish()

    await us.tap(bob, await us.open("challenge", BOX, ann, against=bob, ante=10), "join")
    await us.finish()
    await us.tap(bob, await us.open("declined", BOX, ann, against=bob, ante=10), "decline")
    await us.open("lapsed", CLIMB, ann, against=cid, ante=10)
    await us.run_out(500)
    await us.tap(bob, await us.open("challenger away", BOX, ann, against=bob, ante=50), "join")
    while not is_over(table := pub.table()):
        await (pub.finish(bob, moves=1) if whose_turn(table, [bob]) else pub.wait(31))


async def _number(us, user):
    return str(await us.value("SELECT number FROM players WHERE user_id = ?", user.id))


async def nights(us):
    pub, ann, bob, cid = us.pub, us.ann, us.bob, us.cid
    everyone = ann, bob, cid, *us.crowd, us.oz, us.pat
    options = {"ante": 3, "prizes": "50/30/20", "pace": "quick"}
    table = await us.open("night", "night", *everyone, **options)
    for kind in KINDS:
        await us.pool("on a finished night", kind, us.dee, us.dee, us.gus, us.hal, on="night")
    await us.tap(ann, table, "start")
    await pub.wait(1)
    await us.finish()
    table = await us.open("night, cancelled", "night", ann, bob, us.oz)
    await us.pool("on a night that was called off", "pick", cid, us.gus, us.hal, on="night")
    await us.tap(bob, table, "leave")
    await us.tap(ann, await us.tap(ann, table, "options"), "cancel")
    await us.slash(us.mod, "night schedule", day="friday", time="21:00")
    await us.slash(us.mod, "night cancel", night=await us.value("SELECT MAX(number) FROM nights"))
    lost = pub.world.channel("lost")
    await us.slash(us.mod, "night schedule", lost, day="tomorrow", time="21:00")
    pub.world.delete_channel(lost)


async def cups(us):
    pub, ann, bob, cid, dee, mod = us.pub, us.ann, us.bob, us.cid, us.dee, us.mod
    home = pub.here
    us.go("cups")
    cup = await us.cup("finished", ann, ann, bob, cid, dee, ante=10, prizes="70/30")
    punters = us.gus, us.hal, us.oz
    for kind in "pick", "sweepstake":
        await us.pool("on a finished cup", kind, us.pat, *punters, on="cup")
    voided = await us.pool("cancelled by its host in the cup", "pick", bob, *punters, on="cup")
    await us.draw(ann, cup)
    await us.play_match(*(await us.matches("finished"))[0])
    await us.slash(bob, "pool cancel", pool=voided)
    while matches := await us.matches("finished"):
        await us.play_match(*matches[0])

    case = "best of three, by walkovers"
    players = ann, bob, cid, dee, us.fay
    cup = await us.cup(case, ann, *players, game="canoga", ante=4, best_of=3, wait="1h")
    await us.draw(ann, cup)
    await us.slash(mod, "admin bar", player=us.fay, reason="Loaded dice")
    mine = await us.tap(dee, cup, "cup-mine")
    await us.tap(dee, await us.tap(dee, mine, "cup-leave"), "cup-forfeit")
    await pub.wait()
    channel, players = (await us.matches(case))[0]
    await us.sit(channel, players)
    await us.slash(mod, "admin call-off", channel)
    for _ in range(2):
        await pub.wait(10)
        await us.slash(players[0], "table leave", channel)
    await pub.wait(10)
    while matches := await us.matches(case):
        await us.sit(matches[0][0], matches[0][1][:1])
        await pub.wait(HOUR + 1)

    await us.cup("never started", bob, bob, ante=5)
    cup = await us.cup("cancelled by its host", ann, ann, bob, ante=5)
    await us.tap(bob, cup, "cup-leave")
    await us.slash(ann, "cup cancel", cup=us.cups["cancelled by its host"])
    await us.cup("too few", ann, ann, bob, ante=5, starts="1h")
    await pub.restart(down_for=HOUR + 60)
    for seconds in 1, HOUR:
        await pub.wait(seconds)
    us.go("large cup")
    await without_threads(pub)
    crowd = [user for user in us.users.values() if user not in (us.fay, mod)][:17]
    await us.draw(ann, cup := await us.cup("large, cancelled by a moderator", ann, *crowd))
    us.large_bracket = await us.tap(ann, cup, "cup-bracket")
    await us.slash(mod, "cup cancel")
    await pub.wait(5)
    pub.here = home


async def pools(us):
    pub, ann, bob, cid, dee, mod = us.pub, us.ann, us.bob, us.cid, us.dee, us.mod
    home, three = pub.here, (ann, bob, cid)
    us.go("old pools")
    for kind in KINDS:
        pool = await us.closed_pool("settled at once by its host", kind, dee, *three)
        await us.settle(dee, pool, kind)
        pool = await us.closed_pool("settled by a moderator", kind, dee, *three)
        await us.settle(mod, pool, kind, 2)
        pool = await us.closed_pool("agreed", kind, ann, *three)
        await us.settle(ann, pool, kind)
        for loser in await us.awaited(pool):
            await us.tap(loser, us.messages["pools", pool], "pool-agree")
        pool = await us.closed_pool("paid after its wait", kind, ann, *three)
        await us.settle(ann, pool, kind)
        pool = await us.pool("cancelled before the close", kind, dee, ann, bob)
        await us.slash(dee, "pool cancel", pool=pool)
        pool = await us.closed_pool("cancelled after the close", kind, dee, ann, bob)
        await us.slash(dee, "pool cancel", pool=pool)
        await us.pool("refunded for age", kind, dee, ann, bob, closes="5m")

    pool = await us.closed_pool("disputed and overruled", "pick", ann, *three)
    await us.settle(ann, pool, "pick")
    await us.tap(bob, us.messages["pools", pool], "pool-dispute")
    await us.settle(mod, pool, "pick", 2)
    pool = await us.pool("closed and cancelled by a moderator", "pick", dee, *three)
    await us.slash(ann, "pool enter", pool=pool, outcome="2", amount=3)
    await us.slash(cid, "pool withdraw", pool=pool)
    for command in "close", "cancel":
        await us.slash(mod, f"pool {command}", pool=pool)
    await us.settle(dee, await us.closed_pool("nobody won", "pick", dee, ann, bob), "pick", 3)
    await us.closed_pool("too few", "closest", dee, ann)
    overruled = await us.closed_pool(
        "an entrant's result, replaced by its host", "pick", dee, *three
    )
    us.go("deleted")
    await us.pool("channel deleted", "pick", dee, ann, bob)
    await us.cup("channel deleted", ann, ann, ante=5)
    pub.world.delete_channel(pub.here)
    pub.here = home
    await pub.restart(down_for=30)
    for seconds in 220, 60, DAY:
        await pub.wait(seconds)
    await us.settle(ann, overruled, "pick")
    await us.settle(dee, overruled, "pick", 2)


async def the_box(us):
    pub, ann, bob, cid = us.pub, us.ann, us.bob, us.cid
    await win_the_box(us, "for the box", ann, bob)
    await us.tap(cid, await us.slash(cid, "box"), "box-challenge")
    await pub.wait(10)
    await us.tap(us.mod, await us.slash(us.mod, "admin season"), "admin-season")
    await us.slash(us.mod, "admin season", every="week", prize=25)


async def win_the_box(us, case, *players):
    while len((await us.play(case, BOX, *players, for_the_box=True, pace="quick")).winners) > 1:
        pass


async def moderation(us):
    pub, mod, eve = us.pub, us.mod, us.eve
    await us.play("erased player", BOX, eve, us.roy, ante=5, pace="quick")
    for user, role in (us.ann, "patron"), (us.bob, "guest"), (us.cid, "blue"), (eve, "patron"):
        await us.buy(user, role)
    await us.buy(us.sam, "patron")
    await pub.wait(10)
    await us.daily(eve)
    await us.slash(eve, "daily")
    await us.slash(eve, "give", player=us.bob, amount=25)
    await us.tap(eve, await us.slash(eve, "me erase"), "erase")
    await us.slash(mod, "shop remove", role=us.roles["blue"])
    await us.slash(mod, "admin grant", player=us.cid, amount=100, reason="Quiz prize")
    await us.slash(mod, "admin take", player=us.dee, amount=30, reason="A broken glass")
    for command, user in ("bar", us.quin), ("bar", us.dee), ("unbar", us.dee):
        await us.slash(mod, f"admin {command}", player=user)
    await us.start("removed", BOX, us.ann, us.bob)
    await us.slash(mod, "admin remove", player=us.bob)
    await us.slash(mod, "admin export")
    await us.slash(mod, "admin house-rules canoga", pace="quick", timer=300)
    await us.slash(us.kim, "me settings", pings=False, board="text", pace="quick", language="de")
    pub.world.leave(us.roy, pub.here.guild)
    await pub.wait(10)
    await let_bot_manage_roles(pub, may=False)
    await us.play("a new leader", BOX, us.oz, us.pat, pace="quick")
    await pub.wait(HOUR)
    await let_bot_manage_roles(pub)
    await us.slash(mod, "admin roles")


async def the_last_fortnight(us):
    pub, ann, bob, cid, dee = us.pub, us.ann, us.bob, us.cid, us.dee
    home = pub.here
    await us.until(LAST_MIDNIGHT - 13 * DAY)
    us.go("pools")
    for kind in KINDS:
        await us.closed_pool("closed 13 days ago", kind, dee, ann, bob, cid)
    await us.until(LAST_MIDNIGHT - 2 * DAY + HOUR)
    await us.closed_pool("posted by an entrant", "pick", dee, ann, bob, cid)
    pub.here = home
    pub.world.remove_guild(pub.world.guilds[-1])
    await us.play("in the last season", BOX, ann, bob, pace="quick")
    us.undeliverable = lambda kind: kind == "SeasonEnding"
    for day in 1, 0:
        await us.daily(ann)
        await us.daily(bob, moves=100 if day else 2)
        await us.until(LAST_MIDNIGHT - day * DAY + (HOUR if day else -HOUR))
