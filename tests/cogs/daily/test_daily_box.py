import re

import pytest

from bot import audit
from bot.ops.recovery import secrets_in_use
from rules.record import check, loads
from storage.daily import attempts
from tests import acting
from tests.cogs.daily.playing import DAY, HOUR, erase, exported, forge, is_over, pick, play, stored


async def assert_sealed(pub):
    message = await pub.slash(pub.dee, "history")
    assert "Daily" not in message.text
    for custom_id in ("pd:replay:-1:-1:1:", "pd:review:-1", "pd:verify:-1"):
        assert "stays secret" in (await forge(pub, pub.dee, message, custom_id)).text
    assert (await exported(pub, pub.ann))["daily_attempts"][0]["moves"] is None


async def test_everybody_gets_the_same_dice_once_and_the_lowest_total_leads(pub):
    board = await pub.slash(pub.ann, "play daily")
    assert board.ephemeral and acting.labels(board) == ["Roll", "How to play"]
    first, _ = await play(pub, pub.ann), await play(pub, pub.bob)
    third = await play(pub, pub.cid, -1)
    (ann, run), (bob, same), (cid, _) = [await stored(pub, n) for n in (1, 2, 3)]
    assert run == same and ann.total == bob.total < cid.total
    assert "**1st** of 1 so far" in first.text and "**3rd** of 3 so far" in third.text
    assert f"expert scored **{ann.verdict.expert}**" in third.text
    assert f"**{cid.verdict.best}** of {cid.verdict.choices}" in third.text
    assert acting.labels(await pub.slash(pub.ann, "play daily")) == ["Share"]

    board = await pub.slash(pub.dee, "leaderboard", board="daily")
    rows = re.findall(r"(\S+) (\w+) · \*\*(\d+)\*\*", board.text)
    assert rows == [
        ("🥇", "Ann", str(ann.total)),
        ("🥇", "Bob", str(bob.total)),
        ("🥉", "Cid", str(cid.total)),
    ]
    assert await pub.wallet(pub.ann) == 510
    record = (await exported(pub, pub.ann))["record"]
    assert {line["board"] for line in record["standings"]} == {"daily", "streaks"}
    await pub.wait(DAY)
    assert "Ann" not in (await pub.slash(pub.dee, "leaderboard", board="daily")).text


async def test_an_attempt_resumes_and_takes_only_its_own_players_fresh_presses(pub):
    board = await pub.slash(pub.ann, "play daily")
    roll = board.buttons[0].custom_id
    await pub.press(pub.ann, board, "Roll")
    await pub.restart()
    again = await pub.slash(pub.ann, "play daily")
    assert again.text == board.text
    await forge(pub, pub.ann, again, roll)
    await forge(pub, pub.ann, again, "pd:daily-move:1:1:roll 2")
    assert (await stored(pub, 1))[0].log == ("roll 2",)
    bobs = await pub.slash(pub.bob, "play daily")
    for custom_id in (again.buttons[0].custom_id, "pd:daily-share:1"):
        assert "not here" in (await forge(pub, pub.bob, bobs, custom_id)).text
    assert "Finish your daily box" in (await pub.slash(pub.ann, "odds", open="1 2")).text


async def test_share_posts_a_grid_and_no_number_but_the_totals(pub):
    shared = await pub.press(pub.ann, await play(pub, pub.ann, -1), "Share")
    attempt, _ = await stored(pub, 1)
    grid = re.findall("^[🟩🟨🟥⬜]+$", shared.text, re.MULTILINE)
    verdict = attempt.verdict
    assert not shared.ephemeral and not shared.files
    assert len(grid) == 3 and "".join(grid).count("🟩") == verdict.best
    numbers = [int(n) for n in re.findall(r"\d+", shared.text)]
    assert numbers == [2027, 1, 15, attempt.total, verdict.best, verdict.choices, 1]
    own = await pub.press(pub.bob, shared, "Play today's box")
    assert own.ephemeral and acting.labels(own) == ["Roll", "How to play"]


async def test_it_is_sealed_until_midnight_and_then_replayed_reviewed_and_verified(pub):
    await play(pub, pub.ann, -1)
    await play(pub, pub.bob)
    await pub.wait(12 * HOUR - 1)
    await assert_sealed(pub)
    await pub.wait(1)
    past = await pub.press(pub.ann, await pub.slash(pub.ann, "history"), "My daily boxes")
    result = await pick(pub, pub.ann, past, "2027-01-15")
    assert "came **2nd** of 2" in result.text
    assert "daily box of 2027-01-15" in (await pub.press(pub.ann, result, "Review")).text
    proof = await pub.press(pub.ann, result, "Verify")
    attempt, run = await stored(pub, 1)
    assert check(loads(proof.files[0].data)) == run.match
    assert (await exported(pub, pub.ann))["daily_attempts"][0]["moves"] == list(attempt.log)
    replay = await pub.press(pub.ann, await pick(pub, pub.ann, result, "Bob"), "▶")
    assert "Daily box · 2027-01-15" in replay.text and "**Bob** rolled" in replay.text


async def test_unplayed_turns_score_45_even_before_the_clock_has_noticed(pub):
    board = await pub.slash(pub.ann, "play daily")
    pub.now += DAY
    await pub.press(pub.ann, board, "Roll")
    assert "45 + 45 + 45 = **135**" in board.text and "Streak" not in board.text
    assert not is_over(await pub.slash(pub.ann, "play daily"))


async def test_a_streak_is_days_in_a_row_and_the_board_keeps_the_longest(pub):
    async def streak():
        return re.search(r"in a row \*\*(\d)", (await pub.slash(pub.ann, "stats")).text)[1]

    for days in ("1 day", "2 days"):
        assert f"**{days}**" in (await play(pub, pub.ann, -1)).text
        await pub.wait(DAY)
    assert await streak() == "2"
    await pub.wait(DAY)
    assert await streak() == "0"
    assert "**1 day**" in (await play(pub, pub.ann, -1)).text
    assert "Ann · 2" in (await pub.slash(pub.ann, "leaderboard", board="streaks")).text


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Honolulu"])
async def test_a_new_time_zone_neither_opens_the_seal_early_nor_gives_a_second_go(pub, zone):
    await play(pub, pub.ann, -1)
    await pub.configure(time_zone=zone)
    await pub.wait(22 * HOUR - 1)
    await assert_sealed(pub)
    assert is_over(await pub.slash(pub.ann, "play daily"))
    await play(pub, pub.bob, -1)
    board = await pub.slash(pub.dee, "leaderboard", board="daily")
    assert "Ann" in board.text and "Bob" in board.text
    await pub.wait(1)
    assert "**2 days**" in (await play(pub, pub.ann, -1)).text


async def test_a_day_whose_dice_are_out_does_not_come_back(pub):
    await pub.slash(pub.ann, "play daily")
    await pub.wait(13 * HOUR)
    await pub.configure(time_zone="Pacific/Honolulu")
    assert "The next opens" in (await pub.slash(pub.bob, "play daily")).text


async def test_erasing_leaves_the_board_and_gives_no_second_attempt(pub):
    await play(pub, pub.ann, -1)
    await erase(pub, pub.ann)
    assert "The next opens" in (await pub.slash(pub.ann, "play daily")).text
    assert "Nobody is on" in (await pub.slash(pub.bob, "leaderboard", board="daily")).text
    await pub.wait(12 * HOUR)
    assert acting.labels(await pub.slash(pub.ann, "play daily")) == ["Roll", "How to play"]


async def test_bars_and_channels_hold_and_daily_points_here(pub):
    box = await pub.press(pub.bob, await pub.slash(pub.bob, "daily"), "Daily box")
    assert acting.labels(box) == ["Roll", "How to play"]
    await pub.prefer(pub.ann, barred=True)
    assert "barred" in (await pub.slash(pub.ann, "play daily")).text
    await pub.configure(channels=(pub.world.channel("games").id,))
    assert "are played in" in (await pub.slash(pub.bob, "play daily")).text


async def test_after_a_restore_the_rolls_to_come_are_new_and_still_shared(pub):
    await play(pub, pub.ann, -1)
    await pub.slash(pub.bob, "play daily")
    await secrets_in_use(pub.bot.context)["daily_boxes"][1](pub.server, 1)
    await play(pub, pub.bob, -1)
    await play(pub, pub.cid, -1)
    ann, bob, cid = [[s.dice for s in (await stored(pub, n))[1].steps] for n in (1, 2, 3)]
    assert ann != bob == cid


async def test_the_audit_finds_a_changed_total_streak_or_log(pub):
    await play(pub, pub.ann, -1)
    attempt, _ = await stored(pub, 1)
    for change, words in (
        ("total = total - 1", "its total"),
        ("streak = 9", "its streak"),
        ("log = 'shut 9'", "does not replay"),
    ):
        async with pub.database.write(pub.server) as tx:
            await tx.run(f"UPDATE daily_attempts SET {change}")
        assert words in (await audit.problems(pub.database))[0]
        async with pub.database.write(pub.server) as tx:
            await attempts.save(tx, pub.server, attempt)
