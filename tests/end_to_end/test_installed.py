"""The real `pubdice run`, from `/play` to the leaderboard. `PUBDICE_COMMAND` picks an install."""

import os
import subprocess
import sys

from cogs import locales
from tests.acting import balance, is_over, play_on, press
from tests.wire import World

INSTALLED = os.environ.get("PUBDICE_COMMAND")
PUBDICE = [INSTALLED] if INSTALLED else [sys.executable, "-m", "bot.cli"]


async def test_both_games_are_played_and_paid_across_a_kill(tmp_path):
    async with World() as w:
        channel, ann, bob = w.channel(), w.user("Ann"), w.user("Bob")
        bot = await w.start_bot([*PUBDICE, "run"], cwd=tmp_path)
        wins = {ann: 0, bob: 0}
        for game, options in (("shut-the-box", {"ties": "playoff"}), ("cant-stop", {})):
            table = (await w.slash(ann, channel, f"play {game}", ante=25, **options)).message
            await press(w, bob, table, "Join")
            await press(w, ann, table, "Start")
            await play_on(w, channel, [ann, bob], moves=3)
            await bot.restart()
            table = await play_on(w, channel, [ann, bob])
            wins[ann if "Ann wins" in table.text else bob] += 1

        for user in (ann, bob):
            assert await balance(w, user, channel) == 500 + 25 * (2 * wins[user] - 2)
        board = (await w.slash(ann, channel, "leaderboard")).message
        assert all(user.name in board.text for user in (ann, bob) if wins[user])
        for code in locales.available():
            shown = (await w.slash(ann, channel, "me settings", language=code)).message
            assert locales.language(code).sentence("Pings: **on**", None) in shown.text
        assert not w.rejected and "Traceback" not in bot.output
        assert subprocess.run([*PUBDICE, "check"], cwd=tmp_path).returncode == 0


async def test_a_computer_plays_from_its_own_process(tmp_path):
    async with World() as w:
        channel, ann = w.channel(), w.user("Ann")
        bot = await w.start_bot([*PUBDICE, "run"], cwd=tmp_path)
        table = (await w.slash(ann, channel, "play shut-the-box", closing="dice")).message
        await press(w, ann, table, "Add computer")
        await press(w, ann, (await press(w, ann, table, "Options")).message, "Expert")
        await press(w, ann, table, "Start")
        assert is_over(await play_on(w, channel, [ann]))
        review = await press(w, ann, table, "Review")
        await w.until(lambda: review.followups or review.message.ephemeral, timeout=30)
        assert "Review of game" in (review.followups or [review.message])[0].text
        # This returns only once every process that holds the bot's output has gone.
        await bot.kill()
        assert not w.rejected and "Traceback" not in bot.output
