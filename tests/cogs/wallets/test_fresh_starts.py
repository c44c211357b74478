import asyncio

import pytest

from bot import audit
from bot.contests import registry
from bot.wallets import fresh_starts
from storage.database import Unavailable
from storage.wallets import set_balances
from tests import acting
from tests.wire import Fault, File, Perm

STRANGER = 215_738_492_017_364_993


async def offer(pub, mod, text):
    return await pub.slash(mod, "admin import", file=File("balances.csv", text.encode()))


async def tick(pub, mod, question, *headings, menu=-1):
    shown = question.selects[menu]
    values = [option["value"] for option in shown["options"] if option["label"] in headings]
    await pub.world.select(mod, question, *values, custom_id=shown["custom_id"])
    await pub.idle()


async def send_back(pub, mod, files):
    for file in files:
        await pub.press(mod, await pub.slash(mod, "admin import", file=file), "Import")


async def reset(pub, mod):
    question = await pub.slash(mod, "admin reset")
    await pub.press(mod, question, "Reset every wallet")
    return question


async def press_twice(pub, user, message, label):
    custom_id = next(b.custom_id for b in message.buttons if b.label == label)
    await pub.press(user, message, label)
    again = await pub.world.press(user, message, custom_id)
    await pub.idle()
    return again.message


async def test_an_import_asks_first_sets_wallets_and_is_applied_once(pub, mod):
    await pub.lobby("cant-stop", pub.ann, ante=100)
    rows = f"{pub.ann.id},30\n{pub.bob.id},2000\n{pub.cid.id},0\n{STRANGER},1\n{mod.id},9"
    question = await offer(pub, mod, rows)
    assert "Set 5 wallets, to 2,040 tokens" in question.text and question.ephemeral
    assert "Its 400 tokens will be replaced" in question.text
    assert await pub.wallet(pub.bob) is None
    again = await press_twice(pub, mod, question, "Import")
    assert "imported 5 wallets, of **2,040** tokens" in question.text
    assert "already been imported" in again.text
    statement = await pub.slash(pub.bob, "balance")
    assert "import" in statement.text and "Welcome" not in statement.text
    await pub.slash(pub.cid, "balance")
    assert [await pub.wallet(u) for u in (pub.ann, pub.bob, pub.cid, mod)] == [30, 2000, 0, 9]
    resaved = "id;coins\n" + "\n".join(reversed(rows.replace(",", ";").splitlines()))
    assert "have been imported before" in (await offer(pub, mod, resaved)).text
    assert "imported 5 wallets" in (await pub.slash(mod, "admin log")).text


@pytest.mark.rough
async def test_a_rounded_id_is_refused_but_a_real_one_may_end_in_zeros(pub, mod):
    rows = f"{pub.ann.id},30\n215738492017364000,5"
    assert "Row 2: a spreadsheet has rounded" in (await offer(pub, mod, rows)).text
    pub.dee.id = 215738492017364000
    pub.world.users[pub.dee.id] = pub.dee
    assert "Set 2 wallets" in (await offer(pub, mod, rows)).text


@pytest.mark.rough
async def test_an_import_that_fails_half_way_leaves_nothing(pub, mod, monkeypatch):
    question = await offer(pub, mod, f"{pub.ann.id},30\n{pub.bob.id},40")
    with monkeypatch.context() as patch:
        patch.setattr(fresh_starts.action_log, "write", None)
        await pub.press(mod, question, "Import")
    assert await pub.wallet(pub.ann) is None
    await pub.press(mod, question, "Import")
    assert await pub.wallet(pub.ann) == 30


async def test_an_import_does_not_undo_an_erasure_and_a_question_lapses(pub, mod):
    await pub.slash(pub.ann, "balance")
    erase = await pub.slash(pub.ann, "me erase")
    await pub.press(pub.ann, erase, acting.labels(erase)[0])
    rows = f"{pub.ann.id},30\n{pub.bob.id},40"
    question = await offer(pub, mod, rows)
    await pub.wait(16 * 60)
    assert "Send it again" in (await pub.press(mod, question, "Import")).text
    question = await offer(pub, mod, rows)
    assert "1 person in the file has erased" in question.text
    await pub.press(mod, question, "Import")
    assert [await pub.wallet(pub.ann), await pub.wallet(pub.bob)] == [None, 40]


async def test_a_reset_calls_off_every_stake_and_happens_once(pub, mod):
    await pub.slash(mod, "admin grant", player=pub.cid, amount=900, reason="why not")
    table = await pub.game("cant-stop", pub.ann, pub.bob, ante=100)
    await pub.slash(pub.cid, "pool open", question="Rain?", outcomes="yes, no")
    await pub.slash(pub.cid, "pool enter", outcome="yes", amount=50)
    cup = await pub.slash(pub.cid, "cup open cant-stop", pub.world.channel("cup"), ante=20)
    for player in (pub.ann, pub.bob, pub.cid):
        await pub.press(player, cup, "Join")
    await pub.press(pub.cid, cup, "Start")
    friendly = await pub.game("shut-the-box", pub.dee, channel=pub.world.channel("snug"))
    assert await pub.wallet(pub.cid) == 1330
    await pub.slash(mod, "admin settings", starting_tokens=450)
    question, rival = await pub.slash(mod, "admin reset"), await pub.slash(mod, "admin reset")
    assert "back to 450 tokens" in question.text and await pub.wallet(pub.ann) == 380
    await pub.press(mod, question, "Reset every wallet")
    assert "reset every wallet to **450** tokens" in question.text
    assert "already been reset" in (await pub.press(mod, rival, "Reset every wallet")).text
    assert {await pub.wallet(user) for user in (pub.ann, pub.bob, pub.cid, mod)} == {450}
    await pub.wait(10)
    assert "called this table off" in table.text
    assert "reset every wallet" in (await pub.slash(pub.cid, "balance")).text
    async with pub.database.write(pub.server) as tx:
        still_open = await tx.rows("SELECT channel_id FROM tables WHERE closed_at IS NULL")
        assert still_open == [(friendly.channel.id,)]
        assert not await tx.rows("SELECT 1 FROM accounts WHERE balance > 0 AND kind <> 'wallet'")


async def test_nobody_sees_half_of_a_reset_even_after_a_restart(pub, mod, monkeypatch):
    async def fail(*_):
        raise Unavailable("the disk is full")

    for user in (pub.ann, pub.bob, pub.cid):
        await pub.slash(mod, "admin grant", player=user, amount=7, reason="why not")
    friendly = await pub.slash(pub.ann, "play shut-the-box", ante=0)
    monkeypatch.setattr(set_balances, "WALLETS_A_BATCH", 2)
    with monkeypatch.context() as patch:
        patch.setattr(fresh_starts, "finish_reset", fail)
        await reset(pub, mod)
    assert {await pub.wallet(pub.ann), await pub.wallet(pub.cid)} == {500, 507}
    assert "busy" in (await pub.slash(pub.cid, "balance")).text
    await pub.restart()
    assert "busy" in (await pub.slash(pub.cid, "balance")).text
    assert "busy" in (await pub.press(pub.cid, friendly, "Join")).text
    elsewhere = pub.world.channel(guild=pub.world.guild())
    assert "500" in (await pub.slash(pub.cid, "balance", elsewhere)).text
    await pub.wait(5)
    assert "reset every wallet" in (await pub.slash(pub.cid, "balance")).text
    assert await pub.wallet(pub.cid) == 500


@pytest.mark.rough
async def test_a_reset_that_cannot_refund_gives_up_and_lets_everybody_back(pub, mod, monkeypatch):
    for host in (pub.ann, pub.bob):
        room = pub.world.channel()
        await pub.slash(host, "pool open", room, question="Rain?", outcomes="yes, no")
        await pub.slash(host, "pool enter", room, outcome="yes", amount=50)
    set_escrow = "UPDATE accounts SET balance = ? WHERE kind <> 'wallet' AND owner = 2"
    async with pub.database.write(pub.server) as tx:
        await tx.run(set_escrow, 49)
    monkeypatch.setattr(registry, "REFUNDS_A_BATCH", 1)
    answer = await pub.press(mod, await pub.slash(mod, "admin reset"), "Reset every wallet")
    assert "no wallet has been reset" in answer.text
    assert [await pub.wallet(pub.ann), await pub.wallet(pub.bob)] == [500, 450]
    await pub.restart()
    assert "450" in (await pub.slash(pub.bob, "balance")).text
    async with pub.database.write(pub.server) as tx:
        await tx.run(set_escrow, 50)
    await reset(pub, mod)
    assert await pub.wallet(pub.bob) == 500


async def test_the_clock_leaves_a_slow_reset_to_whoever_began_it(pub, mod, monkeypatch):
    finish, runs = fresh_starts.finish_reset, []

    async def slowly(*arguments):
        runs.append(arguments)
        if len(runs) == 1:
            pub.now += 10
            await asyncio.gather(*await pub.bot.clock.tick(pub.bot.own_shards()))
        return await finish(*arguments)

    monkeypatch.setattr(set_balances, "WALLETS_A_BATCH", 1)
    monkeypatch.setattr(fresh_starts, "finish_reset", slowly)
    assert (await reset(pub, mod)).files and len(runs) == 1


async def test_a_live_board_of_wallets_waits_for_a_reset(pub, mod, monkeypatch):
    async def stall(*_):
        raise Unavailable("the disk is full")

    await pub.slash(mod, "admin live-board", board="tokens")
    monkeypatch.setattr(set_balances, "WALLETS_A_BATCH", 1)
    with monkeypatch.context() as patch:
        patch.setattr(fresh_starts, "finish_reset", stall)
        await reset(pub, mod)
        await pub.wait(600)
        await pub.wait(10)
        assert await is_behind(pub)
    await pub.wait(10)
    await pub.wait(60)
    assert not await is_behind(pub)


async def is_behind(pub):
    async with pub.database.read() as tx:
        return await tx.value("SELECT unseen_since IS NOT NULL FROM live_boards")


async def test_a_reset_is_to_the_amount_that_was_agreed(pub, mod):
    await pub.slash(mod, "balance")
    question = await pub.slash(mod, "admin reset")
    await pub.slash(mod, "admin settings", starting_tokens=0)
    assert "has changed" in (await pub.press(mod, question, "Reset every wallet")).text
    assert await pub.wallet(mod) == 500


async def test_the_audit_holds_an_import_to_the_log(pub, mod):
    await pub.press(mod, await offer(pub, mod, f"{pub.ann.id},30"), "Import")
    change = "UPDATE transfers SET reason = ? WHERE reason = ?"
    async with pub.database.write(pub.server) as tx:
        await tx.run(change, "grant", "import")
    assert "imports issued 0, but the moderators' log says 30" in str(
        await audit.problems(pub.database)
    )
    async with pub.database.write(pub.server) as tx:
        await tx.run(change, "import", "grant")


@pytest.mark.parametrize(
    ("text", "ticked", "amount"),
    [
        ("user_id,balance,total_wagered\nID,1500,92000", ["balance"], 1500),
        ("user_id,coins,total_wins,total_games\nID,1500,12,30", ["coins"], 1500),
        ("user_id,cash,savings\nID,1000,500", ["cash", "savings"], 1500),
        ("user_id,argent,bank\nID,1000,500", ["argent", "bank"], 1500),
        ("id,username,discriminator,xp,level\nID,ann,4821,9000,12", ["xp"], 9000),
        ('{"ID": {"wallet": 52, "bank": 8000}}', ["wallet", "bank"], 8052),
        ("1,ID,30", ["Column 3"], 30),
    ],
)
async def test_the_moderator_ticks_the_columns_to_add_up(pub, mod, text, ticked, amount):
    question = await offer(pub, mod, text.replace("ID", str(pub.ann.id)))
    (menu,) = question.selects
    assert not question.buttons and not any(option["default"] for option in menu["options"])
    assert all(option["description"] in text for option in menu["options"])
    await tick(pub, mod, question, *ticked)
    assert "Amounts: " + " + ".join(f"`{heading}`" for heading in ticked) in question.text
    await pub.press(mod, question, "Import")
    assert await pub.wallet(pub.ann) == amount


async def test_one_column_of_amounts_is_used_and_named(pub, mod):
    question = await offer(pub, mod, f"Nutzer;Punkte\n{pub.ann.id};7")
    assert "Ids: `Nutzer`\nAmounts: `Punkte`" in question.text and not question.selects
    await pub.press(mod, await offer(pub, mod, f'{{"{pub.ann.id}": 1500}}'), "Import")
    assert await pub.wallet(pub.ann) == 1500


async def test_it_asks_for_the_ids_too_and_a_wrong_tick_can_be_changed(pub, mod):
    ann, bob = pub.ann.id, pub.bob.id
    question = await offer(pub, mod, f"user,invited_by,a,b\n{ann},{bob},5,-1\n{bob},{ann},6,-1")
    await tick(pub, mod, question, "b")
    assert not question.buttons
    await tick(pub, mod, question, "user", menu=0)
    assert "Row 2: `-1`" in question.text and not question.buttons
    await tick(pub, mod, question, "a")
    await pub.press(mod, question, "Import")
    assert [await pub.wallet(pub.ann), await pub.wallet(pub.bob)] == [5, 6]


async def test_the_widest_file_fits_its_menus_and_a_wider_one_is_refused(pub, mod):
    row = ",".join(map(str, [pub.ann.id, *range(2, 101)]))
    question = await offer(pub, mod, row)
    await tick(pub, mod, question, "Column 2", menu=0)
    await tick(pub, mod, question, "Column 100")
    assert "Set 1 wallet, to 102 tokens" in question.text
    assert "100 columns" in (await offer(pub, mod, f"{row},1")).text


async def test_the_file_that_answers_an_import_undoes_it(pub, mod):
    await pub.slash(mod, "admin grant", player=pub.ann, amount=7, reason="why not")
    await pub.slash(pub.cid, "balance")
    question = await offer(pub, mod, f"{pub.ann.id},30\n{pub.bob.id},0")
    await pub.press(mod, question, "Import")
    await pub.slash(mod, "admin grant", player=pub.cid, amount=9, reason="since")
    await send_back(pub, mod, question.files)
    # Bob had no wallet, and so still had the starting tokens to come.
    assert [await pub.wallet(user) for user in (pub.ann, pub.bob, pub.cid)] == [507, 500, 509]


async def test_the_same_file_can_be_imported_again_after_a_warning(pub, mod):
    for again in (False, True, True):
        question = await offer(pub, mod, f"{pub.ann.id},30")
        assert ("imported before" in question.text) == again
        assert "already been imported" in (await press_twice(pub, mod, question, "Import")).text
        assert await pub.wallet(pub.ann) == 30
        await reset(pub, mod)


async def test_the_files_that_answer_a_reset_restore_stakes_and_any_fortune(pub, mod, monkeypatch):
    await pub.press(mod, await offer(pub, mod, f"{pub.cid.id},1000000000"), "Import")
    await pub.slash(mod, "admin grant", player=pub.cid, amount=1, reason="over the top")
    await pub.slash(mod, "admin grant", player=pub.ann, amount=7, reason="why not")
    await pub.game("cant-stop", pub.ann, pub.bob, ante=100)
    await pub.press(mod, await offer(pub, mod, f"{pub.dee.id},0"), "Import")
    monkeypatch.setattr(fresh_starts, "MOST_ROWS", 2, raising=False)
    answer = await reset(pub, mod)
    assert "each of these 3 files" in answer.text
    await send_back(pub, mod, answer.files)
    wallets = [await pub.wallet(user) for user in (pub.ann, pub.bob, pub.cid, pub.dee)]
    assert wallets == [507, 500, 1_000_000_001, 0]


async def test_more_files_than_a_message_takes_follow_in_another(pub, mod, monkeypatch):
    rows = "".join(f"{STRANGER + 2 * n},{n}\n" for n in range(11))
    await pub.press(mod, await offer(pub, mod, rows), "Import")
    monkeypatch.setattr(fresh_starts, "MOST_ROWS", 1, raising=False)
    question = await pub.slash(mod, "admin reset")
    rest = await pub.press(mod, question, "Reset every wallet")
    assert (len(question.files), len(rest.files)) == (10, 2) and rest.ephemeral


@pytest.mark.rough
async def test_the_log_has_the_balances_when_the_answer_is_lost_but_not_the_erased(pub, mod):
    for user in (pub.ann, pub.bob):
        await pub.slash(mod, "admin grant", player=user, amount=7, reason="why not")
    pub.world.inject(Fault("PATCH /webhooks/*", 400))
    assert not (await reset(pub, mod)).files
    await pub.restart()
    await pub.slash(pub.ann, "daily")
    await pub.slash(pub.cid, "balance")
    erase = await pub.slash(pub.bob, "me erase")
    await pub.press(pub.bob, erase, acting.labels(erase)[0])
    log = await pub.slash(mod, "admin log")
    (file,) = (await pub.press(mod, log, "Balances before 2027-01-15 12:00:00")).files
    assert file.data.decode().split() == ["user_id,balance", f"'{pub.ann.id},507", f"'{mod.id},500"]


async def test_where_the_bot_cannot_attach_the_answer_says_where_the_balances_are(pub, mod):
    pub.here.bot_permissions &= ~Perm.ATTACH_FILES
    answer = await reset(pub, mod)
    assert "`/admin log` in a channel where" in answer.text and not answer.files


async def test_changing_the_ticks_does_not_push_out_another_waiting_file(pub, mod):
    waiting = await offer(pub, mod, f"{pub.bob.id},9")
    question = await offer(pub, mod, f"id,a,b\n{pub.ann.id},1,2")
    for heading in "ab" * 10:
        await tick(pub, mod, question, heading)
    await pub.press(mod, waiting, "Import")
    assert await pub.wallet(pub.bob) == 9
