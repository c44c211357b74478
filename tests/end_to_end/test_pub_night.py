"""A whole pub night with the real process."""

import asyncio
import re
import subprocess

from tests.acting import balance, is_over, press, table_in
from tests.end_to_end.pub_night import gather_a_crowd, play_round, until_round
from tests.end_to_end.test_installed import PUBDICE
from tests.end_to_end.winding import WindingClock
from tests.wire import World


def prizes_for(totals, pot):
    """50/30/20, worked out afresh: ties share the places that they cover, odd tokens by seat."""
    ladder, prizes = [pot // 2, pot * 3 // 10, pot // 5], {}
    for total in set(totals.values()):
        above = sum(other < total for other in totals.values())
        tied = [player for player in totals if totals[player] == total]
        each, odd = divmod(sum(ladder[above : above + len(tied)]), len(tied))
        prizes |= {player: each + (n < odd) for n, player in enumerate(tied)}
    return prizes


async def test_fifty_play_three_rounds_across_a_kill_and_are_paid_exactly(tmp_path):
    async with World() as w:
        channel, clock = w.channel(), WindingClock(tmp_path)
        bot = await w.start_bot(clock.command, cwd=tmp_path)
        options = {"rounds": 3, "ante": 7, "prizes": "50/30/20", "timer": 30, "pace": "quick"}
        *present, absent = players = await gather_a_crowd(w, channel, **options)
        for number in (1, 2, 3):
            await until_round(w, channel, number)
            if number == 2:
                await asyncio.gather(*(play_round(w, channel, user, moves=2) for user in present))
                await bot.restart()
            await asyncio.gather(*(play_round(w, channel, user) for user in present))
            await clock.wind_until_timeouts(min(number, 2))  # the second is a forfeit
        await w.until(lambda: is_over(table_in(channel)), timeout=10)

        (final,) = [m for m in channel.history() if "The dice are on the table" not in m.text]
        pages = await press(w, absent, final, "Full results")

        def listed():
            text = "\n".join(page.text for page in (pages.message, *pages.followups))
            return dict(re.findall(r"^\S+ (\d\d)\S* · (\d+|forfeited)\b.* · ", text, re.MULTILINE))

        await w.until(lambda: len(listed()) == len(players))
        scores = listed()
        assert scores.pop(absent.name[:2]) == "forfeited" and len(scores) == 49
        prizes = prizes_for({user: int(scores[user.name[:2]]) for user in present}, pot=350)
        assert sum(prizes.values()) == 350
        for user in players:
            assert await balance(w, user, channel) == 493 + prizes.get(user, 0)
        assert not w.rejected and "Traceback" not in bot.output
        assert subprocess.run([*PUBDICE, "check"], cwd=tmp_path).returncode == 0
