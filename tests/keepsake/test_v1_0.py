"""All that 1.0 stored is migrated, audited, read and played on, on each engine."""

import hashlib
import logging
from dataclasses import replace
from pathlib import Path

import pytest

from bot import audit
from storage import nights, players, seasons
from storage.leaderboards import rebuild
from storage.table import tables
from tests import keepsake
from tests.keepsake import read
from tests.keepsake import test_keepsake as first
from tests.keepsake.looking import differences, figures, move_in, press
from tests.keepsake.opening import open_keepsake
from tests.keepsake.proving import unproved_games
from tests.keepsake.v1_0 import FIGURES, PRESSES, SCENE
from tests.pub import open_pub
from tests.released import read as released

ROOT = Path(__file__).parents[2]


@pytest.fixture
async def old_database(database_url):
    async with open_keepsake(database_url) as database:
        yield database


@pytest.fixture
async def pub(tmp_path, monkeypatch, caplog):
    """Ask for it after the database, so that the bot stops before that closes."""
    async with open_pub(str(tmp_path / "blank.db"), monkeypatch) as pub:
        yield pub
        assert not pub.world.rejected
        assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


def test_what_each_release_made_is_unchanged():
    for line in (ROOT / "tests/keepsake/SHA256SUMS").read_text(encoding="utf-8").splitlines():
        digest, name = line.split()
        made = (ROOT / name).read_text(encoding="utf-8").encode()  # whatever the line endings
        assert hashlib.sha256(made).hexdigest() == digest, name


def test_every_verb_has_a_kept_press():
    kept = {old["data"]["custom_id"].split(":")[1] for old in read(PRESSES).values()}
    assert {f"button {verb}" for verb in kept} == {
        heading for heading in released("1.0", "inputs") if heading.startswith("button ")
    }


async def with_the_barred(database, scene):
    """1.0 ranked them. They are hidden now, and their figures must all be there to come back."""
    server = scene["server"]
    shown = await figures(database, scene)
    async with database.write(server) as tx:
        numbers = [n for (n,) in await tx.rows("SELECT number FROM players WHERE barred = 1")]
        barred = (await players.numbered(tx, server, numbers)).values()
        for person in barred:
            await players.save(tx, server, replace(person, barred=False))
    boards = {key: each for key, each in (await figures(database, scene)).items() if "/" in key}
    async with database.write(server) as tx:
        for person in barred:
            await players.save(tx, server, person)

    def ranked(found):
        return {line[1] for line in found["net//"]["ever"]}

    assert ranked(boards) & set(numbers) and not ranked(shown) & set(numbers)
    return shown | boards


async def test_it_audits_and_shows_and_proves_what_it_did(old_database):
    scene = read(SCENE)
    assert await audit.problems(old_database) == []
    assert differences(read(FIGURES), await with_the_barred(old_database, scene)) == []
    assert await unproved_games(old_database) == []

    async with old_database.write(scene["server"]) as tx:
        await rebuild(tx, scene["server"])
    assert differences(read(FIGURES), await with_the_barred(old_database, scene)) == []


async def test_a_changed_figure_or_game_is_noticed(sqlite_url):
    scene = read(SCENE)
    game = scene["cases"]["pub night"]
    async with open_keepsake(sqlite_url) as database:
        async with database.write(scene["server"]) as tx:
            await tx.run("UPDATE ratings SET mu = mu + 0.01")
            await tx.run(
                "UPDATE tables SET state = replace(state, '50/30/20', 'winner') WHERE number = ?",
                game,
            )
        changed = differences(read(FIGURES), await with_the_barred(database, scene))
        assert changed and all(line.startswith("/ratings/") for line in changed)
        assert await unproved_games(database) == [game]


async def test_its_buttons_do_what_they_did_and_play_goes_on(old_database, pub):
    users, channels = await move_in(pub, old_database, read(SCENE))
    for name, old in read(PRESSES).items():
        assert differences(old["did"], await press(pub, users, channels, old), name) == []
    async with old_database.read() as tx:
        cid = await players.find(tx, pub.server, users["Cid"].id)
        assert cid.pings and not cid.text_board
        assert await players.find(tx, pub.server, users["Hal"].id) is None
        assert await seasons.ended(tx, pub.server) == 2

    # The erased are still known: no second starting grant, and a bar stands.
    pub.here = channels["pub"]
    await pub.slash(users["Eve"], "balance")
    assert not await pub.wallet(users["Eve"])
    for barred in "Fay", "Gus":
        assert "barred" in (await pub.slash(users[barred], "play shut-the-box")).text

    await pub.wait(1)
    games = [channels[name] for name in ("lobby", "solo", "night", "menu")]
    for channel in games:
        await first.finish(pub, channel, users)
    while (await pub.bot.landlord.look_in(pub.server, channels["weekly"].id)).table.match is None:
        await pub.wait(300)
    await pub.wait(1)
    await first.finish(pub, channels["weekly"], users)

    async with old_database.read() as tx:
        for channel in *games, channels["weekly"]:
            assert await tables.last_settled_in(tx, pub.server, channel.id), channel.name
        night = min((await nights.to_come(tx, pub.server)).values(), key=lambda n: n.due_at)
    await pub.wait(night.due_at - pub.now)
    lobby = await pub.bot.landlord.look_in(pub.server, night.channel)
    assert night.weekly and not differences(night.chosen, lobby.table.terms.chosen)
    assert await audit.problems(old_database) == []


async def test_the_first_keepsakes_buttons_work_on_postgres(postgres_url, tmp_path, monkeypatch):
    scene = read(keepsake.SCENE)
    async with (
        open_keepsake(postgres_url, keepsake.DUMP) as database,
        open_pub(str(tmp_path / "blank.db"), monkeypatch) as pub,
    ):
        users, channels = await first.move_in(pub, database, scene)
        for channel in channels:
            kept = scene["channels"][channel.name]["messages"]
            pressed = await first.press_the_old_buttons(pub, users, channel, kept)
            assert pressed == (channel.name != "computer"), channel.name
        assert await audit.problems(database) == []
