"""The last minutes before the dump: what is left open, with a button of every verb."""

from unittest import mock

from cogs.kit.screen import custom_id
from tests.acting import labels, make_move, moves_on, whose_turn
from tests.cogs.cups.knockout import without_threads
from tests.cogs.pseudo.walker import controls
from tests.keepsake.v1_0.history import BOX, CLIMB, HOUR, ROLLERS
from tests.keepsake.v1_1 import IMPORTED
from tests.keepsake.v1_1.finished import LAST_MIDNIGHT, win_the_box
from tests.keepsake.v1_1.regulars import KINDS
from tests.wire import File
from tests.wire.forms import modal_data
from tests.wire.payloads import Resolved

SLOW = {"timer": 900}


async def leave_open(us, presses):
    """Discord takes no act from midnight on, so each waits in the outbox."""
    pub, home = us.pub, us.pub.here
    await cups(us, presses)
    us.undeliverable = lambda kind: True
    await us.until(LAST_MIDNIGHT + 1)
    pub.here = home
    await screens(us, presses)
    await the_daily_box(us, presses)
    await scheduled_nights(us, presses)
    await pools(us, presses)
    await the_box(us, presses)
    await lobbies(us, presses)
    await nights(us, presses)
    await games(us, presses)
    pub.here = home
    await last_words(us, presses)


async def keep_form(us, presses, user, message, verb, values):
    """Both the button that opens a form, and the form."""
    form = await us.pub.world.press(user, message, controls(message, verb)[0]["custom_id"])
    if verb not in presses:
        presses.keep(user, message, verb)
    data = modal_data(form.modal, values, Resolved(us.pub.world, message.channel.guild))
    presses.add(form.modal["custom_id"].split(":")[1], user, message, data)


async def cups(us, presses):
    pub, ann, bob, cid, dee, keep = us.pub, us.ann, us.bob, us.cid, us.dee, presses.keep
    slow, punters = {"wait": "1 day", "timer": 28800}, (us.gus, us.hal)
    us.go("cup in threads")
    players = ann, bob, cid, dee, *us.crowd[:3]
    cup = await us.cup("in threads", ann, *players, ante=10, prizes="50/30/10/10", **slow)
    for kind in "pick", "sweepstake":
        await us.pool("on a cup in play", kind, us.pat, *punters, on="cup")
    await us.draw(ann, cup)
    decided, playing, seating = await us.matches("in threads")
    await us.sit(*playing)
    await pub.finish(*playing[1], channel=playing[0], moves=2)
    await us.sit(seating[0], seating[1][:1])
    us.undeliverable = lambda kind: kind in ("SeasonEnding", "MatchOpened")
    await us.play_match(*decided)
    keep(seating[1][1], pub.table(seating[0]), "join", name="join a cup's match")
    keep(ann, cup, "cup-bracket")
    keep(leaver := playing[1][0], cup, "cup-mine")
    mine = await us.tap(leaver, cup, "cup-mine")
    keep(leaver, await us.tap(leaver, mine, "cup-leave"), "cup-forfeit")

    us.go("cup in its channel")
    await without_threads(pub)
    await us.draw(bob, await us.cup("in its channel", bob, ann, bob, cid, dee, **slow))

    us.go("cup to come")
    cup = await us.cup("open", ann, ann, bob, cid, us.oz, ante=5, **slow)
    await us.pool("on an open cup", "sweepstake", us.pat, *punters, on="cup")
    for user, verb in (dee, "cup-join"), (us.oz, "cup-leave"), (ann, "cup-start"):
        keep(user, cup, verb)
    us.go("cup at a time")
    await us.cup("starts by itself", cid, ann, bob, cid, ante=5, starts="3 hours", **slow)


async def screens(us, presses):
    pub, ann, bob, mod, keep = us.pub, us.ann, us.bob, us.mod, presses.keep
    top = await us.slash(ann, "leaderboard")
    for verb, value in ("top-measure", "cups"), ("top-game", BOX), ("top-span", "ever"):
        keep(ann, await us.slash(ann, "leaderboard", board="wins"), verb, value)
    keep(ann, top, "top-hall")
    keep(ann, await us.slash(ann, "leaderboard", board="average", period="ever"), "top-rules", True)
    top = await us.slash(ann, "leaderboard", board="tokens")
    for verb in "top-page", "top-me":
        keep(ann, top, verb)
    keep(ann, await us.slash(ann, "history"), "past-game", True)
    past = await us.slash(ann, "history", player=bob)
    for verb, value in ("past", None), ("cup-past", None), ("past-game-of", True):
        keep(ann, past, verb, value)
    keep(ann, await us.tap(ann, past, "cup-past"), "cup-past-pick", True)
    keep(ann, us.large_bracket, "cup-part", True)

    replay = await us.slash(ann, "history", game=us.cases["night"])
    for verb, value in ("replay", None), ("replay-jump", True), ("replay-follow", True):
        keep(ann, replay, verb, value)
    keep(ann, replay, "verify")
    past = await us.slash(ann, "history", player=us.ivy)
    replay = await us.tap(ann, past, "past-game-of", str(us.cases["night"]))
    for verb, value in ("replay-of", None), ("replay-jump-of", True), ("replay-follow-of", True):
        keep(ann, replay, verb, value)
    keep(ann, pub.table(), "review")
    long_game = custom_id("review", us.cases["canoga"])
    review = (await pub.world.press(ann, pub.table(), long_game)).message
    await pub.idle()
    keep(ann, review, "review-of", True)
    # Only the longest reviews and results have these.
    for verb, *place in ("review-page", us.cases["canoga"], 0, 0), ("results", us.cases["night"]):
        presses.add(verb, ann, review, {"custom_id": custom_id(verb, *place), "component_type": 2})

    keep(ann, await us.slash(ann, "rules"), "rules")
    guide = await us.slash(ann, "help", pub.world.channel("help"))
    for verb, value in ("privacy", None), ("support", None), ("help-topic", True), ("play", None):
        keep(ann, guide, verb, value)
    settings = await us.slash(us.max, "me settings")
    for verb, value in ("my-pings", None), ("my-style", None), ("my-pace", None):
        keep(us.max, settings, verb, value)
    keep(us.max, settings, "my-language", "fr")
    (greeting,) = pub.world.guilds[1].system_channel.history()
    keep(mod, greeting, "language", "de")
    presses["language"]["channel"] = "greeted"
    keep(us.max, await us.slash(us.max, "me erase"), "keep")
    keep(us.newt, await us.slash(us.newt, "me erase"), "erase")
    keep(mod, await us.slash(mod, "admin log"), "admin-log")
    shelf = await us.slash(us.dee, "shop list")
    keep(us.dee, shelf, "shop-pick", True)
    await us.tap(us.dee, shelf, "shop-pick")
    for verb in "shop-list", "shop-buy":
        keep(us.dee, shelf, verb)
    await us.buy(us.oz, "guest")


async def the_daily_box(us, presses):
    ann, bob, keep = us.ann, us.bob, presses.keep
    result = await us.daily(ann)
    for verb in "daily-share", "daily-past":
        keep(ann, result, verb)
    past = await us.tap(ann, await us.slash(ann, "play daily"), "daily-past")
    keep(ann, past, "daily-day", True)
    day = await us.tap(ann, past, "daily-day")
    keep(ann, day, "daily-box")
    keep(ann, day, "replay", name="replay a daily attempt")
    keep(bob, await us.daily(bob, moves=2), "daily-move")


async def scheduled_nights(us, presses):
    pub, mod = us.pub, us.mod
    soon = {"day": "today", "time": "00:28", "ante": 5, "pace": "quick", **SLOW}
    await us.slash(mod, "night schedule", us.go("weekly"), weekly=True, role=us.role, **soon)
    await pub.wait(1)
    for user in us.ann, us.bob:
        await us.tap(user, await us.slash(user, "table show"), "join")
    us.cases["scheduled night's lobby"] = await us.value("SELECT MAX(number) FROM tables")
    us.go("busy")
    await without_threads(pub)
    await us.start("in a night's way", BOX, us.cid, us.dee, **SLOW)
    await us.slash(mod, "night schedule", **soon)
    await pub.wait(1)
    await us.slash(mod, "night schedule", later := us.go("later"), day="thursday", time="8:30")
    presses.keep(mod, later.history(mod)[0], "night-move")


async def pools(us, presses):
    pub, ann, bob, cid, dee, keep = us.pub, us.ann, us.bob, us.cid, us.dee, presses.keep

    def shown(case):
        return us.messages["pools", us.pools[case]]

    pub.here, three = shown("pick, closed 13 days ago").channel, (ann, bob, cid)
    for kind in KINDS:
        await us.pool("open", kind, dee, *three, closes="2 days")
        entrants = three if kind == "pick" else (*three, dee)
        pool = await us.closed_pool("posted by its host", kind, ann, *entrants)
        await us.settle(ann, pool, kind)
        await us.tap((await us.awaited(pool))[0], us.messages["pools", pool], "pool-agree")
        pool = await us.closed_pool("disputed", kind, ann, *three)
        await us.settle(ann, pool, kind)
        await us.tap((await us.awaited(pool))[0], us.messages["pools", pool], "pool-dispute")
    await us.closed_pool("closed", "pick", dee, *three)
    await us.pool("past its last bets", "sweepstake", dee, *three, closes="2m")
    await pub.wait(61)
    orphan = await us.pool("just cancelled, with its host erased", "pick", us.sam, ann, bob)
    await us.closed_pool("closed, with its host erased", "closest", us.sam, us.sam, ann, bob)
    await us.tap(us.sam, await us.slash(us.sam, "me erase"), "erase")
    await us.settle(bob, pool := us.pools["pick, posted by an entrant"], "pick", 2)
    await us.tap(ann, us.messages["pools", pool], "pool-agree")
    await us.slash(us.mod, "pool cancel", pool=orphan)
    await us.settle(dee, await us.closed_pool("just settled", "pick", dee, ann, bob), "pick")

    await keep_form(us, presses, us.gus, shown("pick, open"), "pool-enter", {"amount": "12"})
    keep(cid, shown("pick, open"), "pool-withdraw")
    keep(dee, shown("sweepstake, open"), "pool-close")
    keep(dee, shown("closest, open"), "pool-cancel")
    await keep_form(us, presses, dee, shown("pick, closed"), "pool-settle", {"outcome": "2"})
    keep(cid, shown("pick, posted by its host"), "pool-agree")
    keep(cid, shown("pick, posted by an entrant"), "pool-dispute")
    keep(ann, shown("sweepstake, closed 13 days ago"), "verify-draw")
    draft = {"question": "Snow?", "outcomes": "Yes, No", "closes": "2 hours"}
    await keep_form(us, presses, bob, await us.slash(bob, "pool list"), "pool-open", draft)


async def the_box(us, presses):
    us.go("box")
    await win_the_box(us, "for the box again", us.ann, us.bob)
    await us.tap(us.cid, await us.slash(us.cid, "box"), "box-challenge")
    presses.keep(us.dee, await us.slash(us.dee, "box"), "box-challenge")
    presses.keep(us.cid, await us.slash(us.cid, "box", us.go("box again")), "box-play")


async def lobbies(us, presses):
    pub, ann, bob, cid, dee, keep = us.pub, us.ann, us.bob, us.cid, us.dee, presses.keep
    quick = {"pace": "quick"}
    us.go("rematch")
    await us.start("slow, and just over", BOX, ann, bob, ante=10, timer=HOUR, **quick)
    await us.finish()
    await us.tap(ann, pub.table(), "rematch")
    us.cases["rematch lobby"] = await us.value("SELECT MAX(number) FROM tables")
    keep(bob, pub.table(), "join", name="join a rematch")
    us.go("over")
    await us.play("just over", BOX, cid, dee, **quick)
    keep(cid, pub.table(), "rematch")

    us.go("challenge")
    table = await us.open("open challenge", BOX, ann, against=bob, ante=10, **quick)
    keep(bob, table, "decline")
    keep(cid, await us.slash(cid, f"play {BOX}", against=dee, ante=5, tiles=10), "offer-to")
    offers = {
        f"play {BOX}": {"ante": 15, "opening": "2-to-go", "sevens": "unlucky", "shut_wins": True},
        f"play {CLIMB}": {"ante": 3, "squares": "forced", "columns": 5, "timer": 60},
        "play canoga": {"pace": "normal", "hints": "on"},
        "night start": {"variant": "full-house", "limit": 45, "ante": 6, "prizes": "50/30/20"},
    }
    for command, options in offers.items():
        keep(dee, await us.slash(dee, command, **options), "offer", name=f"offer for /{command}")
    games = await pub.world.context_menu(us.oz, us.go("menu"), "Challenge", us.pat)
    keep(us.oz, games.message, "challenge")

    us.go("options")
    table = await us.open("lobby of one", BOX, ann, **quick)
    keep(ann, table, "options")
    options = await us.tap(ann, table, "options")
    for value in "ante=10", "variant=thai", "timer=300":
        keep(ann, options, "change", value, name=f"change {value}")
    us.go("computer")
    table = await us.open("lobby with a computer", CLIMB, bob, **quick)
    await us.tap(bob, table, "computer")
    options = await us.tap(bob, table, "options")
    for verb, value in ("computer", None), ("dismiss", None), ("colour", "5"), ("cancel", None):
        keep(bob, options, verb, value)
    us.go("computers")
    table = await us.open("lobby with computers", BOX, cid, **quick)
    for _ in range(2):
        await us.tap(cid, table, "computer")
    options = await us.tap(cid, table, "options")
    for verb in "level", "remove":
        keep(cid, options, verb, True)

    us.go("lobby")
    table = await us.open("lobby with bets", BOX, ann, cid, us.oz, ante=10, timer=HOUR, **quick)
    await us.slash(us.pat, "bet", player=us.oz, amount=4)
    await us.tap(us.oz, table, "leave")
    slip = await us.slash(us.gus, "bet", player=ann, amount=5)
    await us.slash(us.hal, "bet", player=cid, amount=6)
    for verb, value in ("move-bet", True), ("withdraw-bet", None):
        keep(us.gus, slip, verb, value)
    number = await us.value("SELECT number FROM players WHERE user_id = ?", ann.id)
    await keep_form(us, presses, dee, table, "bet", {"on": str(number), "amount": "15"})
    with mock.patch("cogs.table.screens.bets.MENU_SIZE", 1):  # as at a crowded table
        await keep_form(us, presses, us.pat, table, "bet", {"on": ann, "amount": "8"})
    for user, verb in (bob, "join"), (cid, "leave"), (ann, "start"):
        keep(user, table, verb)


async def nights(us, presses):
    pub, ann, bob, cid = us.pub, us.ann, us.bob, us.cid
    options, punters = {"ante": 5, "pace": "quick", **SLOW}, (us.gus, us.hal)
    us.go("night to come")
    table = await us.open("night's lobby", "night", ann, bob, cid, **options)
    for kind in "pick", "closest":
        await us.pool("on a night's lobby", kind, us.dee, *punters, us.oz, on="night")
    await us.tap(us.oz, table, "join")  # which sends those entries back
    us.go("night in play")
    table = await us.open("night in play", "night", ann, bob, cid, rounds=2, **options)
    for kind in KINDS:
        await us.pool("on a night in play", kind, us.dee, *punters, on="night")
    await us.tap(ann, table, "start")
    presses.keep(bob, pub.table(), "board")
    await make_move(pub.world, ann, board := await us.tap(ann, pub.table(), "board"))
    presses.keep(ann, board, "move", name="move on a private board")


async def games(us, presses):
    pub, ann, bob, cid, dee, keep = us.pub, us.ann, us.bob, us.cid, us.dee, presses.keep
    for game, options in (
        (CLIMB, {"squares": "jump", "pace": "quick", **SLOW}),
        (ROLLERS, {"pace": "quick", "timer": 86400}),
        ("canoga", SLOW),
        (BOX, {"opening": "2-to-go", "sevens": "unlucky", "rounds": 3}),
    ):
        us.go(f"{game} in play")
        await us.start(f"{game} in play", game, cid, dee, ante=5, **options)
        table = await pub.finish(cid, dee, moves=3)
        due = whose_turn(table, [cid, dee])
        if game == ROLLERS:
            keep(cid, table, "resign")
            question = await us.tap(cid, table, "resign")
            for verb in "resign-no", "resign-yes":
                keep(cid, question, verb)
        elif game == BOX:
            # A menu stands in for the buttons only when there are very many moves.
            _, _, number, seat, count, move = moves_on(table)[0].custom_id.split(":")
            data = {"custom_id": custom_id("pick", number, seat, count, 0), "component_type": 3}
            presses.add("pick", due, table, data | {"values": [move]})
        else:
            keep(due, table, "move", name=f"move in {game}")

    us.go("solo")
    await us.start("solo in play", BOX, bob, rounds=2)
    table = await us.until_hint(bob, pub.here)
    keep(bob, table, "hint")
    keep(bob, await us.tap(bob, table, "hint"), "hint-yes")
    keep(bob, table, "move")
    us.go("computer's turn")
    table = await us.open("computer's turn", BOX, ann, ante=10, rounds=2)
    for verb in "computer", "start":
        await us.tap(ann, table, verb)
    while "Skip" not in labels(pub.table()):
        await make_move(pub.world, ann, pub.table())
    keep(ann, pub.table(), "skip")


async def last_words(us, presses):
    pub, mod, keep = us.pub, us.mod, presses.keep
    await us.cup("just called off", us.ann, us.ann, us.bob, ante=5)
    await us.slash(mod, "cup cancel", cup=us.cups["just called off"])
    await us.tap(mod, await us.slash(mod, "admin season"), "admin-season")
    us.go("new season")
    await us.play("in the new season", BOX, us.ivy, us.oz, pace="quick")
    keep(mod, await us.slash(mod, "admin season"), "admin-wait")
    keep(mod, await us.slash(mod, "admin season"), "admin-season")
    other = IMPORTED.read_bytes().replace(b",80\n", b",81\n")
    keep(mod, await us.slash(mod, "admin import", file=File("new.csv", other)), "admin-import")
    presses["admin-import"]["answer"] = "import-forgotten"  # 1.1 kept the file only in memory
    keep(mod, await us.slash(mod, "admin reset"), "admin-reset")
    pub.world.guild("not yet greeted", system_channel=True)
    await pub.idle()
