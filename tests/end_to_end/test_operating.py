"""What an operator does, and what goes wrong for one, with the real process."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from storage.database.engines import open_database
from storage.database.migrate import HISTORY
from tests.acting import sensible_move, whose_turn
from tests.end_to_end.commands import PUBDICE, assert_passes_check, pubdice, start_bot
from tests.end_to_end.regulars import PATIENCE, Regulars, check_all, finish_all, playing
from tests.wire import World


async def test_a_backup_taken_during_play_is_restored_and_played_on(tmp_path):
    live, backup = tmp_path / "pubdice.db", tmp_path / "friday.db"
    async with World() as w:
        resting, busy = Regulars(w, w.channel()), Regulars(w, w.channel())
        bot = await start_bot(w, tmp_path, live)
        await resting.play_moves(3)
        async with playing([busy]):
            code, lines = await pubdice(w, tmp_path, live, "backup", backup)
            assert code == 0 and str(backup) in lines[0]
            await assert_passes_check(w, tmp_path, live)
        assert busy.offers
        await bot.kill()

        bot = await start_bot(w, tmp_path, backup, BACKUP_DIR="nightly")
        assert "go on with new dice secrets" in bot.output
        await finish_all(backup, [resting])
        assert list(resting.winners) == [1]
        await assert_passes_check(w, tmp_path, backup)
        await w.until(lambda: "checked the backup" in bot.output, 120)
        assert len(list((tmp_path / "nightly").iterdir())) == 1


async def test_with_no_settings_it_backs_up_even_out_of_touch_and_old_copies_go(tmp_path):
    expired = tmp_path / "pubdice-schema16-20200101-000000-expires-20200131.db"
    left_by_1_1 = tmp_path / "pubdice-schema1-20200101-000000.db"
    for copy in (expired, left_by_1_1):
        copy.touch()
    async with World() as w:
        w.gateway.turning_away = True
        starting = asyncio.create_task(
            w.start_bot([*PUBDICE, "run"], {"BACKUP_DIR": ""}, cwd=tmp_path)
        )
        await w.until(lambda: starting.done() or any(tmp_path.glob("backups/pubdice-daily-*")), 120)
        assert any(tmp_path.glob("backups/pubdice-daily-*.db")) and not w.gateway.identifies
        starting.cancel()
    assert left_by_1_1.exists() and not expired.exists()


async def test_a_start_waits_rather_than_spend_the_last_of_discords_logins(tmp_path):
    async with World() as w:
        w.logins_left = 2
        starting = asyncio.create_task(start_bot(w, tmp_path, tmp_path / "pubdice.db"))

        def has_asked_again():
            return sum(call.path.endswith("/gateway/bot") for call in w.calls) > 1

        await w.until(lambda: starting.done() or has_asked_again(), 120)
        assert not w.gateway.identifies
        w.logins_left = 1000
        assert "logins left" in (await starting).output and w.gateway.identifies


async def test_a_start_says_how_to_install_it_and_announces_a_wiped_disk(tmp_path):
    async with World() as w:
        for name, warned in (("first.db", False), ("second.db", True)):
            bot = await start_bot(w, tmp_path, tmp_path / name)
            await bot.stop()
            assert ("THIS BOT HAS RUN BEFORE" in bot.output) == warned
            advice = "&integration_type=1" if warned else "tick User Install"
            assert "scope=bot" in bot.output and advice in bot.output and not w.rejected
            w.allow_user_install()


async def test_a_second_bot_on_the_same_file_is_refused(tmp_path):
    url = tmp_path / "pubdice.db"
    async with World() as w:
        pair = Regulars(w, w.channel())
        await start_bot(w, tmp_path, url)
        await pair.play_moves(2)
        code, (line,) = await pubdice(w, tmp_path, url, "run")
        assert code == 2 and "already running" in line
        await finish_all(url, [pair])


def make_newer(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(f"INSERT INTO {HISTORY} VALUES (9999, 'from the future')")


def make_foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name TEXT)")


def make_corrupt(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:-8192] + b"\xff" * 8192)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(make_newer, "newer pubdice"), (make_foreign, "another program"), (make_corrupt, "damaged")],
)
async def test_a_file_that_will_not_do_gets_one_line_and_is_left_alone(tmp_path, spoil, cause):
    path = tmp_path / "pubdice.db"
    await (await open_database(str(path))).close()
    spoil(path)
    before = path.read_bytes()
    async with World() as w:
        code, (line,) = await pubdice(w, tmp_path, path, "run")
        assert code == 2 and cause in line and not w.calls
    assert path.read_bytes() == before


async def test_a_full_disk_refuses_in_private_and_play_resumes(tmp_path):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("only Linux can limit another process")
    url = tmp_path / "pubdice.db"
    async with World() as w:
        pair = Regulars(w, w.channel())
        bot = await start_bot(w, tmp_path, url)
        await pair.play_moves(3)
        _, most = room = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (1, most))

        table = pair.look()
        user, buttons = whose_turn(table, pair.players), table.buttons
        await w.click(user, table, custom_id=sensible_move(table).custom_id)
        await w.until(lambda: "could not be saved" in pair.channel.history(user)[-1].text, PATIENCE)
        assert pair.channel.history(user)[-1].ephemeral and table.buttons == buttons

        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, room)
        await check_all(url, [pair])
        await finish_all(url, [pair])
        assert list(pair.winners) == [1] and "Traceback" not in bot.output
        await assert_passes_check(w, tmp_path, url)


async def test_one_game_is_played_across_a_copy_to_postgresql_and_back(tmp_path, postgres_url):
    first, last = tmp_path / "first.db", tmp_path / "last.db"
    async with World() as w:
        pair = Regulars(w, w.channel())
        for source, target in ((first, postgres_url), (postgres_url, last)):
            bot = await start_bot(w, tmp_path, source)
            await pair.play_moves(2)
            await bot.stop()
            code, lines = await pubdice(w, tmp_path, source, "copy", target)
            assert code == 0 and "Copied" in lines[0] and "All is well" in lines[1]

        for full in (postgres_url, last):
            code, (line,) = await pubdice(w, tmp_path, first, "copy", first, full)
            assert code == 2 and "not empty" in line
        await start_bot(w, tmp_path, last)
        await finish_all(last, [pair])
        assert list(pair.winners) == [1]
