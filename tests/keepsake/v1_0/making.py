"""Lives the history, leaves tables and buttons open, and writes all of it down."""

from pathlib import Path
from tempfile import TemporaryDirectory

from pytest import MonkeyPatch

from cogs.kit.screen import custom_id
from storage import audit
from tests.acting import make_move, moves_on, whose_turn
from tests.keepsake import looking, write
from tests.keepsake.keeping import Presses, dump, records_of, scene_of
from tests.keepsake.opening import open_keepsake
from tests.keepsake.v1_0 import DUMP, FIGURES, PRESSES, RECORDS, SCENE
from tests.keepsake.v1_0.history import BOX, CLIMB, ROLLERS, History
from tests.pub import open_pub
from tests.wire.messages import walk
from tests.wire.payloads import modal_data


async def leave_screens_open(history, presses):
    pub, ann, mod, keep = history.pub, history.pub.ann, history.mod, presses.keep
    pub.now += 60
    top = await pub.slash(ann, "leaderboard")
    for verb, value in ("top-measure", "rating"), ("top-game", BOX), ("top-span", "season"):
        keep(ann, top, verb, value)
    keep(ann, top, "top-hall")
    await history.pick(ann, top := await pub.slash(ann, "leaderboard"), "average")
    keep(ann, top, "top-rules", True)
    await history.pick(ann, top := await pub.slash(ann, "leaderboard"), "tokens")
    keep(ann, top, "top-page")
    keep(ann, top, "top-me")
    past = await pub.slash(ann, "history", player=pub.bob)
    keep(ann, past, "past")
    keep(ann, past, "past-game", True)
    replay = await pub.slash(ann, "history", game=history.cases["dice"])
    for verb, value in ("replay", None), ("replay-jump", True), ("verify", None):
        keep(ann, replay, verb, value)
    replay = await pub.slash(ann, "history", game=history.cases["pub night"])
    keep(ann, replay, "replay-follow", True)
    keep(ann, await pub.slash(ann, "rules"), "rules")
    settings = await pub.slash(pub.cid, "me settings")
    keep(pub.cid, settings, "my-pings")
    keep(pub.cid, settings, "my-style")
    keep(ann, await pub.slash(ann, "me erase"), "keep")
    keep(history.hal, await pub.slash(history.hal, "me erase"), "erase")
    keep(mod, await pub.slash(mod, "admin log"), "admin-log")
    keep(mod, await pub.slash(mod, "admin season"), "admin-wait")
    keep(mod, await pub.slash(mod, "admin season"), "admin-season")
    keep(pub.bob, pub.table(), "review")
    # Only results too long for one message have this button.
    results = custom_id("results", history.number)
    presses.add("results", ann, pub.table(), {"custom_id": results, "component_type": 2})


async def leave_tables_open(history, presses):
    pub, keep, channel = history.pub, presses.keep, history.pub.world.channel
    ann, bob, cid, dee = pub.ann, pub.bob, pub.cid, pub.dee
    await history.schedule(weekly := channel("weekly"), weekly=True, role=history.role, ante=5)
    await pub.press(ann, pub.table(weekly), "Join")
    keep(bob, pub.table(weekly), "join", name="join a scheduled night")

    await pub.game(ROLLERS, ann, bob, channel=(here := channel("rematch")), ante=10)
    keep(ann, await pub.finish(ann, bob, channel=here), "rematch")
    keep(ann, await pub.slash(ann, "help", channel("help")), "play")

    table = await pub.lobby(BOX, ann, channel=channel("menus"))
    for value in "ante=10", "variant=thai", "timer=300":
        keep(ann, table, "change", value, name=f"change {value}")
    table = await pub.lobby(CLIMB, ann, channel=channel("computers"))
    await pub.press(ann, table, "Add computer")
    for verb, value in ("computer", None), ("dismiss", None), ("colour", "5"), ("cancel", None):
        keep(ann, table, verb, value)

    table = await pub.lobby(BOX, ann, cid, channel=(here := channel("lobby")), ante=10)
    form = await pub.world.click(dee, table, label="Bet")
    keep(dee, table, "bet")
    (runners,) = [part["options"] for part in walk(form.modal["components"]) if "options" in part]
    filled = modal_data(form.modal, {"on": [runners[0]["value"]], "amount": "15"})
    presses.add("back", dee, table, filled)
    for user, verb in (bob, "join"), (cid, "leave"), (ann, "start"):
        keep(user, table, verb)
    offers = {
        f"play {BOX}": {"ante": 15, "rounds": 2, "tiles": 12, "closing": "dice"}
        | {"scoring": "count", "one_die": "never", "ties": "playoff", "timer": 900}
        | {"pace": "normal", "hints": "off", "for_the_box": True},
        f"play {CLIMB}": {"ante": 3, "board": "ten", "claims": "all", "columns": 5, "timer": 60},
        f"play {ROLLERS}": {"ante": 4, "pace": "quick", "hints": "on"},
        "night start": {"variant": "full-house", "limit": 45, "ante": 6, "prizes": "50/30/20"},
    }
    for command, options in offers.items():
        offer = await pub.slash(dee, command, here, **options)
        keep(dee, offer, "thread", name=f"thread for /{command}")

    await pub.game(BOX, bob, channel=(here := channel("solo")), rounds=2)
    table = await history.until_hint(bob, here)
    keep(bob, table, "hint")
    keep(bob, table, "move")
    table = await pub.slash(ann, "night start", here := channel("night"), ante=5)
    for user, label in (bob, "Join"), (ann, "Start"):
        await pub.press(user, table, label)
    keep(bob, pub.table(here), "board")
    await make_move(pub.world, ann, board := await pub.press(ann, pub.table(here), "My board"))
    keep(ann, board, "move", name="move on a private board")

    # A menu stands in for the buttons only when there are very many moves.
    await pub.game(BOX, cid, dee, channel=(here := channel("menu")), ante=5)
    table = pub.table(here)
    _, _, number, seat, count, move = moves_on(table)[0].custom_id.split(":")
    data = {"custom_id": custom_id("pick", number, seat, count, 0), "component_type": 3}
    presses.add("pick", whose_turn(table, [cid, dee]), table, data | {"values": [move]})


async def make():
    presses = Presses()
    with TemporaryDirectory() as folder, MonkeyPatch.context() as monkeypatch:
        path = Path(folder, "pubdice.db")
        async with open_pub(str(path), monkeypatch) as pub:
            await (history := History(pub)).live()
            await leave_screens_open(history, presses)
            await leave_tables_open(history, presses)
            await pub.wait(0)
            scene = await scene_of(history)
        dump(path, DUMP)
        write(SCENE, scene)

        async with (
            open_keepsake(str(Path(folder, "again.db"))) as database,
            open_pub(str(Path(folder, "blank.db")), monkeypatch) as pub,
        ):
            assert await audit.problems(database) == []
            write(FIGURES, await looking.figures(database, scene))
            users, channels = await looking.move_in(pub, database, scene)
            pub.ann, pub.here = users["Ann"], channels["pub"]
            write(RECORDS, await records_of(pub))
            pub.now += 60
            for old in presses.values():
                old["did"] = await looking.press(pub, users, channels, old)
            write(PRESSES, presses)
