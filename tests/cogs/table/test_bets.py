"""The side pool, by `/bet` and by the lobby's form."""

import pytest

from tests import acting


async def bet(pub, user, on, amount):
    return await pub.slash(user, "bet", player=on, amount=amount)


async def fill_in(pub, user, table, on, amount):
    form = await acting.press(pub.world, user, table, "Bet")
    answer = await pub.world.submit(form, {"on": [str(on)], "amount": amount})
    await pub.idle()
    return answer.message


async def test_backing_and_payouts_are_shown_and_paid(pub):
    table = await pub.lobby("shut-the-box", pub.ann, pub.bob, ante=10)
    await bet(pub, pub.cid, pub.ann, 10)
    assert (await bet(pub, pub.cid, pub.ann, 20)).text.startswith(
        "You have **30** tokens on Ann. Until"
    )
    await bet(pub, pub.ann, pub.ann, 10)
    assert (await fill_in(pub, pub.dee, table, 2, " 60 ")).text == (
        "You have **60** tokens on Bob. As the bets stand, it returns **100** tokens if they win."
    )
    assert "backed 40, pays ×2.50" in table.text and "backed 60, pays ×1.66" in table.text
    assert "Side pool **100**" in table.text

    await pub.press(pub.ann, table, "Start")
    assert (await bet(pub, pub.cid, pub.ann, 1)).ephemeral
    await pub.slash(pub.bob, "table leave")
    for line in ("Cid · 30 on Ann · **+45**", "Ann · 10 on Ann · **+15**", "60 on Bob · **−60**"):
        assert line in table.text
    everyone = (pub.ann, pub.bob, pub.cid, pub.dee)
    assert [await pub.wallet(user) for user in everyone] == [525, 490, 545, 440]


@pytest.mark.parametrize("amount", [-5, 0, 501, 2**53 - 1])
async def test_a_bad_amount_is_refused_either_way(pub, amount):
    table = await pub.lobby("shut-the-box", pub.ann)
    why = "you have 500" if amount == 501 else "from 1 to 1,000,000"
    assert why in (await bet(pub, pub.ann, pub.ann, amount)).text
    assert why in (await fill_in(pub, pub.ann, table, 1, str(amount))).text
    async with pub.database.read() as tx:
        assert await tx.value("SELECT COUNT(*) FROM transfers") == 1


async def test_the_form_reads_amounts_as_people_type_them(pub):
    await pub.configure(starting_tokens=5_000)
    table = await pub.lobby("shut-the-box", pub.ann)
    for typed in ("ten", "1.5", "1,5"):
        assert "whole number" in (await fill_in(pub, pub.bob, table, 1, typed)).text
    await fill_in(pub, pub.bob, table, 1, "1,500")
    assert await pub.wallet(pub.bob) == 3_500
    for typed, left in ("1k", 2_500), ("۱۰۰", 2_400), ("half", 1_200), ("all", 0):
        await fill_in(pub, pub.bob, table, 1, typed)
        assert await pub.wallet(pub.bob) == left


async def test_a_bet_cannot_be_taken_back_with_a_negative_one(pub):
    await pub.lobby("shut-the-box", pub.ann)
    await bet(pub, pub.bob, pub.ann, 20)
    assert "from 1 to" in (await bet(pub, pub.bob, pub.ann, -5)).text
    assert await pub.wallet(pub.bob) == 480


async def test_a_bet_is_moved_and_withdrawn_from_its_slip(pub):
    table = await pub.lobby("shut-the-box", pub.ann, pub.bob)
    await bet(pub, pub.dee, pub.ann, 30)
    slip = await bet(pub, pub.cid, pub.ann, 20)
    await acting.choose(pub.world, pub.cid, slip, "Bob")
    await pub.idle()
    assert "**20** tokens on Bob" in slip.text and "returns **50**" in slip.text
    assert "Bob · backed 20" in table.text and await pub.wallet(pub.cid) == 480
    await pub.press(pub.cid, slip, "Withdraw")
    assert "Side pool **30**" in table.text and await pub.wallet(pub.cid) == 500
    await pub.wait(10)
    assert pub.here.history() == [table]


async def test_nought_withdraws_a_bet_until_the_start(pub):
    table = await pub.lobby("shut-the-box", pub.ann, pub.bob)
    await bet(pub, pub.cid, pub.ann, 20)
    slip = await bet(pub, pub.dee, pub.bob, 20)
    assert "back in your wallet" in (await fill_in(pub, pub.cid, table, 1, "0")).text
    await pub.press(pub.ann, table, "Start")
    assert "bets are closed" in (await pub.press(pub.dee, slip, "Withdraw")).text
    assert [await pub.wallet(user) for user in (pub.cid, pub.dee)] == [500, 480]


async def test_the_form_shows_what_each_player_would_return(pub):
    table = await pub.lobby("shut-the-box", pub.ann, pub.bob)
    await bet(pub, pub.dee, pub.ann, 30)
    form = (await acting.press(pub.world, pub.cid, table, "Bet")).modal
    returns = [o["description"] for o in form["components"][0]["component"]["options"]]
    assert returns == ["10 would return 10 now", "10 would return 40 now"]


async def test_the_form_works_with_more_players_than_a_menu_holds(pub, monkeypatch):
    monkeypatch.setattr("cogs.table.screens.bets.MENU_SIZE", 1)
    table = await pub.lobby("shut-the-box", pub.ann, pub.bob)
    form = await acting.press(pub.world, pub.cid, table, "Bet")
    answer = await pub.world.submit(form, {"on": [pub.bob], "amount": "5"})
    assert "**5** tokens on Bob" in answer.message.text


async def test_the_cap_is_on_the_whole_bet(pub):
    await pub.configure(largest_bet=25)
    await pub.lobby("shut-the-box", pub.ann)
    await bet(pub, pub.bob, pub.ann, 20)
    assert "largest bet in this server is 25" in (await bet(pub, pub.bob, pub.ann, 6)).text
    await bet(pub, pub.bob, pub.ann, 5)
    assert await pub.wallet(pub.bob) == 475


async def test_wagers_off(pub):
    await pub.configure(wagers=False)
    table = await pub.lobby("shut-the-box", pub.ann)
    assert "Bet" not in acting.labels(table)
    assert "Wagers are off" in (await bet(pub, pub.ann, pub.ann, 5)).text
    assert await pub.wallet(pub.ann) == 500


async def test_who_may_be_backed(pub):
    assert "no table" in (await bet(pub, pub.cid, pub.ann, 5)).text
    await pub.lobby("shut-the-box", pub.ann, pub.bob)
    assert "who is sitting" in (await bet(pub, pub.cid, pub.dee, 5)).text
    assert "only back yourself" in (await bet(pub, pub.ann, pub.bob, 5)).text
    await bet(pub, pub.cid, pub.ann, 5)
    assert "**5** tokens on Bob" in (await bet(pub, pub.cid, pub.bob, 5)).text


async def test_a_computer_is_backed_by_the_form(pub):
    table = await pub.lobby("shut-the-box", pub.ann)
    await pub.press(pub.ann, table, "Add computer")
    await fill_in(pub, pub.bob, table, -1, "5")
    assert "backed 5" in table.text
    assert await pub.wallet(pub.bob) == 495


@pytest.mark.parametrize(("who", "label"), [("bob", "Leave"), ("cid", "Join"), ("ann", "Cancel")])
async def test_a_bet_goes_back(pub, who, label):
    table = await pub.lobby("shut-the-box", pub.ann, pub.bob)
    await bet(pub, pub.cid, pub.bob, 40)
    assert await pub.wallet(pub.cid) == 460
    await (pub.option if label == "Cancel" else pub.press)(getattr(pub, who), table, label)
    assert await pub.wallet(pub.cid) == 500
    assert "backed" not in table.text


async def test_all_bets_go_back_if_nobody_backed_the_winner(pub):
    table = await pub.lobby("shut-the-box", pub.ann, pub.bob)
    await bet(pub, pub.cid, pub.bob, 40)
    await pub.press(pub.ann, table, "Start")
    await pub.slash(pub.bob, "table leave")
    assert "40 on Bob · refunded" in table.text
    assert await pub.wallet(pub.cid) == 500
    assert "Refund from game 1" in (await pub.slash(pub.cid, "balance")).text
