import pytest

from bot import audit
from bot.ops.recovery import secrets_in_use
from rules.tokens import HOUSE, Reason, Transfer, wallet
from storage import ledger
from tests.cogs.daily.playing import DAY, HOUR, erase, forge, is_over, new_account, play


async def test_it_pays_by_the_streak_up_to_ten_days_whatever_the_score(pub):
    await pub.configure(daily_amount=55)
    await play(pub, pub.bob)
    for pay, next_pay in zip(
        (5, 11, 16, 22, 27, 33, 38, 44, 49, 55, 55),
        (11, 16, 22, 27, 33, 38, 44, 49, 55, 55, 55),
        strict=True,
    ):
        before = await pub.wallet(pub.ann) or 500
        result = await play(pub, pub.ann, -1)
        assert f"paid you **{pay}** tokens" in result.text
        assert f"tomorrow's box for {next_pay} tokens" in result.text
        assert await pub.wallet(pub.ann) == before + pay
        await pub.wait(DAY)
    assert await pub.wallet(pub.bob) == 505
    assert "Daily box" in (await pub.slash(pub.bob, "balance")).text


async def test_the_last_press_pays_once_even_after_a_restore_and_leaves_daily_to_claim(pub):
    board = await pub.slash(pub.ann, "play daily")
    while not is_over(board):
        last = board.buttons[0].custom_id
        await forge(pub, pub.ann, board, last)
    await secrets_in_use(pub.bot.context)["daily_boxes"][1](pub.server, 1)
    await forge(pub, pub.ann, board, last)
    await pub.slash(pub.ann, "daily")
    assert await pub.wallet(pub.ann) == 610


@pytest.mark.parametrize(
    ("settings", "paid", "words", "tomorrow"),
    [
        ({"daily_amount": 0}, 0, "`/daily` was off", None),
        ({"daily_amount": 5}, 0, "too short", "for 1 token"),
        ({"daily_ceiling": 500}, 0, "ceiling", "for up to 20"),
        ({"daily_ceiling": 504}, 4, "ceiling", "for up to 20"),
    ],
)
async def test_the_result_says_why_it_paid_less(pub, settings, paid, words, tomorrow):
    await pub.configure(**settings)
    result = (await play(pub, pub.ann, -1)).text
    assert await pub.wallet(pub.ann) == 500 + paid
    assert words in result and ("paid you" in result) == bool(paid)
    assert tomorrow in result if tomorrow else "tomorrow" not in result
    await pub.configure()
    assert words in (await pub.slash(pub.ann, "play daily")).text


async def test_neither_a_new_account_nor_a_lapsed_attempt_is_paid(pub):
    spare = new_account(pub, "Spare")
    result = await play(pub, spare, -1)
    assert "under 7 days old" in result.text and "tomorrow" not in result.text
    board = await pub.slash(pub.ann, "play daily")
    await pub.wait(DAY)
    await pub.press(pub.ann, board, "Roll")
    assert "paid" not in board.text
    assert await pub.wallet(pub.ann) == await pub.wallet(spare) == 500


async def test_erasing_and_a_whole_day_of_time_zones_give_no_second_go_at_a_box(pub):
    await pub.configure(time_zone="Pacific/Kiritimati")
    await play(pub, pub.ann, -1)
    await erase(pub, pub.ann)
    await pub.configure(time_zone="Pacific/Honolulu")
    await pub.wait(23 * HOUR)
    assert "The next opens" in (await pub.slash(pub.ann, "play daily")).text
    await pub.wait(23 * HOUR)
    assert not is_over(await pub.slash(pub.ann, "play daily"))


async def test_the_audit_finds_a_wrong_payment_and_a_stray_one(pub):
    await play(pub, pub.ann, -1)
    async with pub.database.write(pub.server) as tx:
        await tx.run("UPDATE daily_attempts SET paid = 11")
        stray = Transfer(HOUSE, wallet(1), 10, Reason.DAILY_BOX)
        await ledger.post(tx, pub.server, stray, key="stray", now=pub.now)
    first, second = await audit.problems(pub.database)
    assert "no attempt earned" in first and "not what the ledger says" in second
    async with pub.database.write(pub.server) as tx:
        await tx.run("UPDATE daily_attempts SET paid = 10")
        await tx.run("UPDATE transfers SET reason = 'grant' WHERE key = 'stray'")
