import pytest

from bot.economy import fresh_starts
from storage import audit
from tests import acting
from tests.wire import File

STRANGER = 215_738_492_017_364_993


async def offer(pub, mod, text):
    return await pub.slash(mod, "admin import", file=File("balances.csv", text.encode()))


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
    assert "already been imported" in (await offer(pub, mod, resaved)).text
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
