"""Pools count wherever stakes do, keep to the server's settings, and lose nothing."""

import asyncio
import json

import pytest

from bot import audit
from bot.contests.timers import MOST_FAULTS
from bot.ops import recovery
from cogs.client.deletions import DeletionListener
from cogs.pools.commands import PoolCommands
from tests.cogs.pools.punting import backed, confirm, enter, let_it_stand, notices, opened, wallets
from tests.wire import Perm


async def settled(pub):
    await backed(pub, pub.dee)
    await pub.slash(pub.dee, "pool close")
    await pub.slash(pub.dee, "pool settle", outcome="Yes")
    await let_it_stand(pub)


async def test_an_entry_shows_in_the_balance_the_games_and_the_daily_ceiling(pub, mod):
    await pub.configure(starting_tokens=1_000, daily_amount=50, daily_ceiling=2_000)
    await backed(pub, pub.dee)
    balance = (await pub.slash(pub.ann, "balance")).text
    assert "**30** more staked in pool 1" in balance and "Entry in pool 1" in balance
    async with pub.database.read() as tx:
        for host_or_entrant in (1, 2):
            (game,) = await pub.bot.cog(PoolCommands).open_games(tx, pub.server, host_or_entrant)
            assert game.title == "Rain on Saturday?"
    assert "Taking entries" in (await pub.slash(pub.bob, "pool list")).text
    await pub.slash(
        mod,
        "admin grant",
        player=pub.ann,
        amount=1_000,
        reason="x",
    )
    assert "you have 2,000" in (await pub.slash(pub.ann, "daily")).text


async def test_winnings_reach_the_boards_the_stats_and_the_exports(pub, mod):
    await settled(pub)
    assert "Winnings from pool 1" in (await pub.slash(pub.ann, "balance")).text
    assert "Pools **1** · won **1** · net **+19**" in (await pub.slash(pub.ann, "stats")).text
    async with pub.database.read() as tx:
        sql = "SELECT total FROM standings WHERE board LIKE 'net%' AND span = 'ever' ORDER BY merit"
        assert [int(total) for (total,) in await tx.rows(sql)] == [-25, 6, 19]
    assert b"wager 1" in (await pub.slash(mod, "admin export")).files[0].data
    (entry,) = json.loads((await pub.slash(pub.ann, "me export")).files[0].data)["pools"]
    assert (entry["amount"], entry["pool_paid_you"]) == (30, 49)


async def erase(pub, user):
    await pub.press(user, await pub.slash(user, "me erase"), "Erase my data")


async def test_erasing_withdraws_an_open_entry_and_gives_up_a_closed_one(pub):
    pool = await backed(pub, pub.dee)
    await erase(pub, pub.bob)
    await pub.wait()
    assert "**55** tokens from 2 entries" in pool.text
    await pub.slash(pub.dee, "pool close")
    await erase(pub, pub.ann)
    await pub.slash(pub.dee, "pool settle", outcome="Yes")
    await let_it_stand(pub)
    assert "A former player gets **55**" in pool.text
    assert [notice.pings for notice in notices(pub)] == [{pub.cid.mention}]
    await erase(pub, pub.dee)
    async with pub.database.read() as tx:
        kept = await tx.rows("SELECT state FROM pools UNION ALL SELECT action FROM pool_moves")
        held = await tx.value("SELECT SUM(balance) FROM accounts WHERE kind <> 'house'")
    assert "Rain" not in repr(kept) and held == 475


async def test_a_moderator_with_a_stake_is_not_impartial_even_after_withdrawing(pub, mod):
    await backed(pub, pub.dee)
    await enter(pub, mod, "No", 5)
    await pub.slash(mod, "pool withdraw")
    assert "no stake" in (await pub.slash(mod, "pool cancel")).text
    assert "stake in pool 1" in (await pub.slash(mod, "admin bar", player=pub.ann)).text
    other = pub.world.user("Max", Perm.MANAGE_GUILD)
    await pub.slash(other, "pool close")
    await pub.slash(other, "pool cancel")
    assert await wallets(pub) == [500] * 3
    log = (await pub.slash(mod, "admin log")).text
    assert "closed pool 1" in log and "cancelled pool 1" in log


@pytest.mark.parametrize(
    ("setting", "why"),
    [
        ({"pools": "off"}, "Pools are off"),
        ({"wagers": False}, "Wagers are off"),
        ({"largest_bet": 35}, "largest bet in this server is 35"),
    ],
)
async def test_settings_stop_new_stakes_but_never_a_withdrawal(pub, mod, setting, why):
    await backed(pub, pub.dee)
    await pub.slash(mod, "admin settings", **setting)
    assert why in (await enter(pub, pub.ann, amount=10)).text
    assert why in (await opened(pub, pub.ann, entry=40)).text
    await pub.slash(pub.ann, "pool withdraw")
    assert await pub.wallet(pub.ann) == 500


async def test_who_may_open_and_enter(pub, mod, monkeypatch):
    await pub.configure(pools="moderators", new_account_stake=5)
    assert "only moderators" in (await opened(pub, pub.ann)).text
    await opened(pub, mod)
    await pub.prefer(pub.bob, barred=True)
    assert "barred" in (await enter(pub, pub.bob, "Yes", 5)).text
    assert "you have 500" in (await enter(pub, pub.cid, "Yes", 501)).text
    await pub.slash(pub.cid, "balance")
    await erase(pub, pub.cid)
    assert "new account" in (await enter(pub, pub.cid, "Yes", 6)).text
    await opened(pub, mod)
    assert "pools 1 and 2" in (await enter(pub, pub.ann, "Yes", 5)).text
    monkeypatch.setattr("bot.limits.POOLS_A_SERVER", 2)
    assert "which is the most" in (await opened(pub, mod)).text


async def test_the_longest_and_rudest_text_fits_and_stays_text(pub):
    outcomes = ",".join(f"{n:02}<@{pub.bob.id}>".ljust(80, "*") for n in range(25))
    question = "@everyone [x](https://a.b) ".ljust(200, "_")
    pool = await opened(pub, pub.dee, question=question, outcomes=outcomes)
    await enter(pub, pub.ann, "25", 5)
    await enter(pub, pub.cid, "1", 5)
    await pub.slash(pub.dee, "pool close")
    await pub.slash(pub.dee, "pool settle", outcome="25")
    await let_it_stand(pub)
    for message in (pool, *notices(pub)):
        assert "\\@everyone \\[x\\]" in message.text and pub.bob.mention not in message.text
    assert [notice.pings for notice in notices(pub)] == [
        {pub.ann.mention, pub.cid.mention},
        {pub.ann.mention},
    ]


async def test_of_two_settlers_at_once_only_one_pays(pub, mod):
    await backed(pub, pub.dee)
    await pub.slash(pub.dee, "pool close")
    await asyncio.gather(
        pub.slash(pub.dee, "pool settle", outcome="Yes"),
        pub.slash(mod, "pool settle", outcome="No"),
    )
    await let_it_stand(pub)
    assert await wallets(pub) == [470, 490, 540]


async def test_a_deleted_message_is_posted_again_and_a_deleted_channel_refunds(pub):
    pub.world.delete_message(await backed(pub, pub.dee))
    await pub.wait()
    assert "**65** tokens" in pub.here.history()[-1].text
    pub.world.delete_channel(pub.here)
    await pub.wait()
    assert await wallets(pub) == [500] * 3


async def test_everything_staked_can_be_refunded_at_once(pub):
    await backed(pub, pub.dee)
    await pub.lobby("shut-the-box", pub.ann, ante=50)
    async with pub.database.write(pub.server) as tx:
        await pub.bot.context.contests.refund_some(tx, pub.server)
    assert await wallets(pub) == [500] * 3


async def test_after_a_restore_the_draw_is_made_with_a_new_secret(pub):
    pool = await opened(pub, pub.dee, entry=5)
    seal = pool.text.rpartition("seal")[2]
    for user in (pub.ann, pub.bob):
        await pub.press(user, pool, "Enter")
    await recovery.secrets_in_use(pub.bot.context)["pools"][1](pub.server, 1)
    await confirm(pub, pub.dee, pool, "Close")
    assert seal not in pool.text and "✅" in (await pub.press(pub.ann, pool, "Verify")).text


async def test_a_crowd_is_pinged_once_each_for_the_result_and_once_if_paid(pub):
    await opened(pub, pub.dee)
    crowd = [pub.world.user(f"R{n}") for n in range(52)]
    for n, user in enumerate(crowd):
        await enter(pub, user, str(1 + n % 2), 10)
    await pub.slash(pub.dee, "pool close")
    await pub.slash(pub.dee, "pool settle", outcome="1")
    await let_it_stand(pub)
    assert [await pub.wallet(user) for user in crowd] == [510, 490] * 26
    pinged = [ping for notice in notices(pub) for ping in notice.pings]
    assert sorted(pinged) == sorted(user.mention for user in crowd + crowd[::2])


@pytest.mark.rough
@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ("UPDATE pool_entries SET amount = 31 WHERE amount = 30", "holds 65, and should hold 66"),
        ("UPDATE pool_entries SET choice = 2", "does not replay"),
        ("UPDATE pools SET due_at = 1", "falls due at another time"),
        ("UPDATE pools SET due_at = NULL", "has nothing due"),
        ("UPDATE pools SET state = 'x'", "cannot be read"),
    ],
)
async def test_the_audit_finds_damage(pub, mod, damage, finding):
    await backed(pub, pub.dee)
    async with pub.database.write(pub.server) as tx:
        await tx.run(damage)
    assert any(finding in line and "pool 1" in line for line in await audit.problems(pub.database))
    async with pub.database.write(pub.server) as tx:
        await tx.run("UPDATE pools SET state = 'x'")
    await pub.slash(mod, "pool cancel")
    assert await wallets(pub) == [500] * 3


async def test_the_bot_leaving_refunds_every_entry(pub):
    await backed(pub, pub.dee)
    await pub.bot.cog(DeletionListener).on_guild_remove(pub.bot.get_guild(pub.server))
    assert await wallets(pub) == [500] * 3


@pytest.mark.rough
async def test_faults_that_each_pass_do_not_add_up_to_a_refund(pub, monkeypatch):
    await backed(pub, pub.dee)
    for _ in range(MOST_FAULTS):
        await pub.wait(100)
        with monkeypatch.context() as patch:
            patch.setattr("cogs.pools.screen.public_screen", lambda *_: 1 / 0)
            await pub.bot.redraws.ask_for_all(pub.server)
            await pub.wait()
    await pub.wait(100)
    assert await wallets(pub) == [470, 490, 475]


async def test_the_audit_finds_an_ended_pool_that_the_clock_would_visit_for_ever(pub, mod):
    await backed(pub, pub.dee)
    await pub.slash(mod, "pool cancel")
    async with pub.database.write(pub.server) as tx:
        await tx.run("UPDATE pools SET due_at = 1")
    assert "falls due at another time" in str(await audit.problems(pub.database))
    async with pub.database.write(pub.server) as tx:
        await tx.run("UPDATE pools SET due_at = NULL")


@pytest.mark.rough
async def test_a_result_that_keeps_failing_to_pay_is_refunded(pub, monkeypatch):
    await backed(pub, pub.ann)
    await pub.slash(pub.ann, "pool close")
    await pub.slash(pub.ann, "pool settle", outcome="Yes")
    monkeypatch.setattr("rules.pools.timing.time_up", lambda *_: 1 / 0)
    await pub.wait(13 * 60 * 60)
    for _ in range(MOST_FAULTS):
        await pub.wait(100)
    assert await wallets(pub) == [500] * 3
