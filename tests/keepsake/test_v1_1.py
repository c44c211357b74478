"""All that 1.1 stored is migrated, audited, read and played on, on each engine."""

import json
import logging
import re
from dataclasses import replace

import pytest

from bot import audit
from bot.cli import main
from storage import servers
from storage.leaderboards import rebuild
from storage.table import tables
from tests.cogs.pseudo.walker import controls
from tests.keepsake import read, v1_1
from tests.keepsake.looking import differences, move_in
from tests.keepsake.opening import open_keepsake
from tests.keepsake.proving import unproved_games
from tests.keepsake.v1_1.looking import figures, posted, press, proof_of
from tests.keepsake.v1_1.playing_on import Players
from tests.pub import open_pub
from tests.released import read as released
from tests.wire import File

HOUR = 60 * 60
DAY = 24 * HOUR
SCENE = read(v1_1.SCENE)
POOLS, CUPS = SCENE["pools"], SCENE["cups"]
SINCE_CHANGED = {
    "pool-close": ["pools"],  # It asks first.
    "pool-cancel": ["pools", "wallets"],  # So does this.
    "pool-settled": ["wallets"],  # No result pays at once.
    "admin-reset": ["wallets"],  # They hold other amounts, because of those.
}
"""What a button no longer does at once, by design."""


@pytest.fixture
async def old_database(database_url):
    async with open_keepsake(database_url, v1_1.DUMP) as database:
        yield database


@pytest.fixture
async def pub(old_database, tmp_path, monkeypatch, caplog):
    """The bot, started again just after the upgrade."""
    async with open_pub(str(tmp_path / "blank.db"), monkeypatch) as pub:
        pub.users, pub.channels = await move_in(pub, old_database, SCENE, v1_1.UPGRADE_TAKES)
        pub.here = pub.channels["pub"]
        yield pub
        # It may ask after a channel that was deleted, or a player who has left.
        assert {(call.method, call.status) for call in pub.world.rejected} <= {("GET", 404)}
        assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


async def rows(pub, sql, *arguments):
    async with pub.database.read() as tx:
        return [tuple(row) for row in await tx.rows(sql, *arguments)]


def test_every_sql_table_has_rows():
    dump = v1_1.DUMP.read_text("utf-8")
    created = set(re.findall(r"^CREATE TABLE (\w+)", dump, re.MULTILINE))
    assert created == set(re.findall(r'^INSERT INTO "(\w+)"', dump, re.MULTILINE)) != set()


def test_every_verb_has_a_kept_press():
    """1.1 no longer drew `thread`, so the press of it is 1.0's."""
    kept = {old["data"]["custom_id"].split(":")[1] for old in read(v1_1.PRESSES).values()}
    assert {f"button {verb}" for verb in kept | {"thread"}} == {
        heading for heading in released("1.1", "inputs") if heading.startswith("button ")
    }


async def test_it_audits_and_shows_and_proves_what_it_did(old_database):
    assert await audit.problems(old_database) == []
    assert differences(read(v1_1.FIGURES), await figures(old_database, SCENE)) == []
    assert await unproved_games(old_database, v1_1) == []

    async with old_database.write(SCENE["server"]) as tx:
        await rebuild(tx, SCENE["server"])
    assert differences(read(v1_1.FIGURES), await figures(old_database, SCENE)) == []


@pytest.mark.parametrize(
    ("stored", "ceiling"), [("{}", 2_000), ('{"daily_amount":200,"starting_tokens":50}', 3_050)]
)
async def test_only_a_server_with_a_shop_keeps_its_ceiling(database_url, tmp_path, stored, ceiling):
    shop, dump = SCENE["server"], tmp_path / "database.sql"
    change = f"UPDATE servers SET settings = '{stored}' WHERE id = {shop};"
    dump.write_text(v1_1.DUMP.read_text("utf-8") + change, "utf-8")
    async with open_keepsake(database_url, dump) as database, database.write(shop) as tx:
        ids = [server for (server,) in await tx.rows("SELECT id FROM servers")]
        ceilings = {server: (await servers.settings(tx, server)).daily_ceiling for server in ids}
        assert ids[1:] and ceilings == dict.fromkeys(ids, 0) | {shop: ceiling}
        changed = replace(await servers.settings(tx, shop), daily_amount=1_000)
        await servers.save_settings(tx, shop, changed)
        assert (await servers.settings(tx, shop)).daily_ceiling == ceiling


async def test_its_draws_and_daily_attempts_are_verified_as_they_were(pub, tmp_path):
    await pub.wait()  # One sweepstake closed during the upgrade, and is drawn now.
    for what, kept in read(v1_1.PROOFS).items():
        assert kept["passed"] and await proof_of(pub, pub.users["Mod"], what) == kept, what
        if kept["file"]:
            (file := tmp_path / "record.json").write_text(json.dumps(kept["file"]), "utf-8")
            assert main(["verify", str(file)]) == 0, what


async def test_its_waiting_acts_are_carried_out(pub):
    waiting = set(await rows(pub, "SELECT nonce, kind FROM outbox WHERE due_at < ?", pub.now + 300))
    results = [
        (nonce, details)
        for nonce, details in await rows(pub, "SELECT nonce, details FROM outbox")
        if '"posted"' in details or '"disputed"' in details
    ]
    unsent = read(v1_1.POSTED).keys() - await posted(pub)
    # A result is announced afresh under today's rules, in place of what 1.1 had to say of it.
    assert unsent <= {nonce for nonce, _ in results}
    for pool in {json.loads(details)["pool"] for _, details in results}:
        ((message,),) = await rows(pub, "SELECT message_id FROM pools WHERE number = ?", pool)
        told = [m for m in pub.channels["pools"].history() if f"/{message}" in m.text]
        assert [m for m in told if pub.users["Cid"].mention in m.text], pool
    assert not waiting & set(await rows(pub, "SELECT nonce, kind FROM outbox"))
    assert [role.name for role in pub.users["Oz"].roles if role.name == "guest"]
    assert not pub.users["Sam"].roles, "an erased player loses a role that they bought"


async def test_its_buttons_do_what_they_did(pub):
    changed = {}
    for name, old in read(v1_1.PRESSES).items():
        did = await press(pub, pub.users, pub.channels, old)
        kept = {
            key: was for key, was in old["did"].items() if key not in SINCE_CHANGED.get(name, ())
        }
        if lines := differences(kept, did):
            changed[name] = lines
    assert not changed, changed
    assert await audit.problems(pub.database) == []


async def test_its_import_and_its_erased_and_barred_players_are_still_known(pub):
    async def is_a_repeat(data):
        file = File("balances.csv", data)
        return (
            "imported before" in (await pub.slash(pub.users["Mod"], "admin import", file=file)).text
        )

    imported = v1_1.IMPORTED.read_bytes()
    assert await is_a_repeat(imported) and await is_a_repeat(imported.replace(b",", b";"))
    assert not await is_a_repeat(imported.replace(b",80", b",81"))

    await pub.slash(pub.users["Eve"], "balance")
    assert not await pub.wallet(pub.users["Eve"]), "there is no second starting grant"
    assert "barred" in (await pub.slash(pub.users["Quin"], "play shut-the-box")).text


async def running_pools(pub):
    running = await rows(pub, "SELECT number FROM pools WHERE closed_at IS NULL")
    return {case for case, number in POOLS.items() if (number,) in running}


async def settle(pub, name, case):
    result = {"number": 20} if case.startswith("closest") else {"outcome": "2"}
    user, channel = pub.users[name], pub.channels["pools"]
    await pub.slash(user, "pool settle", channel, pool=POOLS[case], **result)


async def finish_the_games(pub):
    """Every table and cup, the nights that are due, and an attempt at the daily box."""
    ann, bob, players = pub.users["Ann"], pub.users["Bob"], Players(pub, pub.users)
    unfinished = await rows(pub, "SELECT number FROM tables WHERE closed_at IS NULL")
    attempt = await pub.slash(bob, "play daily")
    while moves := controls(attempt, "daily-move"):
        await pub.press(bob, attempt, moves[0]["label"])
    await pub.press(ann, await pub.slash(ann, "cup show", pub.channels["cup to come"]), "Start")
    for seconds in 1, 3 * HOUR, 10:
        await pub.wait(seconds)
        await players.finish_every_table()

    assert not await rows(pub, "SELECT 1 FROM daily_attempts WHERE total IS NULL")
    assert len(await rows(pub, "SELECT 1 FROM transfers WHERE reason = 'daily-box'")) == 1
    async with pub.database.read() as tx:
        for (number,) in unfinished:
            table = (await tables.load(tx, pub.server, number)).table
            assert table.result and not table.game_on.forfeited, number
    # The night that another game held up is played too.
    new_nights = "SELECT phase FROM tables WHERE night = 1 AND number > ?"
    assert await rows(pub, new_nights, max(SCENE["cases"].values())) == [("settled",)]


async def test_all_that_was_unfinished_is_played_to_its_end(pub):
    was, pools = read(v1_1.FIGURES), await running_pools(pub)
    # A result that is posted on the 13th day must outlast the 14th.
    for case in "pick, closed", "pick, closed 13 days ago", "sweepstake, past its last bets":
        await settle(pub, "Dee", case)
    await finish_the_games(pub)

    forgotten = {"sweepstake, closed 13 days ago", "closest, closed 13 days ago"}
    for day in range(4):
        assert day > 2 or forgotten <= await running_pools(pub), "they get three days' warning"
        await pub.wait(DAY)
    undecided = {case for case in pools if case.endswith((", open", ", disputed", "host erased"))}
    assert await running_pools(pub) == undecided
    for case in sorted(undecided):
        await settle(pub, "Mod", case)
    await pub.wait(HOUR)

    now = await figures(pub.database, SCENE)
    for case in pools:
        pool = now[f"pool: {case}"]
        if case in forgotten:
            assert pool["why"] == "unsettled", case
        else:  # The dice may let a player win whom nobody backed.
            assert pool["phase"] == "settled" or (", on a" in case and pool["why"] == "nobody-won")
        if "posted" in case:
            assert pool["result"] == was[f"pool: {case}"]["result"], case
    for case in CUPS:
        if was[f"cup: {case}"]["phase"] in ("entries", "playing"):
            assert now[f"cup: {case}"]["champion"], case
    assert {kind for kind, *_ in now["accounts"]} == {"house", "wallet"}
    assert not await rows(pub, "SELECT 1 FROM badge_backlog")
    assert await audit.problems(pub.database) == []
