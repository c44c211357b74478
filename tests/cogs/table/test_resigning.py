"""Resign, and the forfeits that the clock hands out."""

from tests.acting import is_over, labels, make_move, whose_turn

BOX = "shut-the-box"


async def test_resign_asks_first_and_says_what_it_costs(pub):
    table = await pub.lobby(BOX, pub.ann, pub.bob, ante=25)
    await pub.slash(pub.ann, "bet", player=pub.ann, amount=10)
    await pub.press(pub.ann, table, "Start")
    question = await pub.press(pub.ann, table, "Resign")
    assert question.ephemeral and not is_over(table)
    assert all(cost in question.text for cost in ("ante of **25**", "bet of **10**", "rating"))
    await pub.press(pub.ann, question, "Keep playing")
    assert not question.buttons and not is_over(table)

    question = await pub.press(pub.ann, table, "Resign")
    await pub.press(pub.ann, question, "Resign")
    assert question.text == "You have resigned."
    assert "Bob takes the pot" in table.text
    assert "Ann · forfeited ·" in table.text and "⌛" not in table.text
    assert await pub.wallet(pub.bob) == 525


async def test_only_somebody_who_is_still_playing_is_asked(pub):
    table = await pub.game(BOX, pub.ann, pub.bob, pub.cid)
    assert "not sitting" in (await pub.press(pub.dee, table, "Resign")).text
    late = await pub.press(pub.bob, table, "Resign")
    await pub.slash(pub.ann, "table leave")
    assert "already out" in (await pub.press(pub.ann, table, "Resign")).text
    await pub.slash(pub.cid, "table leave")
    assert "has closed" in (await pub.press(pub.bob, late, "Resign")).text
    assert "Bob has a walkover" in table.text


async def test_a_solo_game_that_has_not_begun_costs_nothing(pub):
    question = await pub.press(pub.ann, await pub.game(BOX, pub.ann, ante=25), "Resign")
    assert "nothing will be recorded" in question.text and "ante" not in question.text


async def test_the_table_warns_of_a_forfeit_and_then_says_why(pub):
    await pub.game(BOX, pub.ann, pub.bob, rounds=3)
    warned = False
    while not is_over(table := pub.table()):
        if whose_turn(table, [pub.ann]):
            await make_move(pub.world, pub.ann, table)
        else:
            warned = "Running out of time again is a forfeit." in table.text
            await pub.wait(121)
    assert warned and "Bob · forfeited: out of time" in table.text
    assert "**Bob** ran out of time on 2 turns in a row, and so has forfeited." in table.text


async def test_a_staked_game_that_is_left_idle_says_so(pub):
    table = await pub.lobby(BOX, pub.ann, ante=10, pace="quick")
    for label in ("Add computer", "Start"):
        await pub.press(pub.ann, table, label)
    await pub.wait(2)
    assert "Resign" in labels(table)
    await pub.wait(86_401)
    assert "**Ann** left the game idle for too long" in table.text
