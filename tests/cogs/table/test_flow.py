"""A game as its players see it."""

import asyncio
import io

import pytest
from PIL import Image

from cogs.table.screens.game import MOST_BUTTONS
from rules.games.shut_the_box.box import Box
from tests.acting import is_over, labels, make_move, press, whose_turn
from tests.wire import Ack, Perm
from tests.wire.messages import walk


def alt_text(message):
    (gallery,) = [part for part in walk(message.components) if "items" in part]
    return gallery["items"][0]["description"]


async def test_a_press_is_one_request_that_shows_a_new_picture(pub):
    table = await pub.game("shut-the-box", pub.ann)
    before, calls = table.files[0].data, pub.world.call_count
    action = await press(pub.world, pub.ann, table, "Roll")
    await pub.wait(30)
    assert action.ack is Ack.UPDATE and pub.world.call_count == calls + 1
    (picture,) = table.files
    assert picture.data != before and Image.open(io.BytesIO(picture.data)).width >= 720
    assert "9" in alt_text(table)


async def test_without_attach_files_the_text_board_serves(pub):
    pub.here.bot_permissions &= ~Perm.ATTACH_FILES
    table = await pub.game("cant-stop", pub.ann, pub.bob)
    assert not table.files and "```" in table.text
    await pub.wait(21)
    assert table.deleted and not pub.table().files


async def test_the_text_board_is_for_whoever_prefers_it(pub):
    await pub.prefer(pub.ann, text_board=True)
    alone = await pub.game("shut-the-box", pub.ann, channel=pub.world.channel("snug"))
    assert not alone.files and "```" in alone.text
    mixed = await pub.game("shut-the-box", pub.ann, pub.bob)
    assert mixed.files and "```" in mixed.text


async def test_only_whoever_is_due_may_move(pub):
    table = await pub.game("cant-stop", pub.ann, pub.bob)
    waiting = pub.bob if whose_turn(table, [pub.ann]) else pub.ann
    before = table.text
    for user in (waiting, pub.cid):
        answer = await pub.press(user, table, "Roll")
        assert answer.ephemeral and "not your turn" in answer.text
    assert table.text == before


async def test_the_roll_that_ended_a_turn_shows_until_the_next(pub):
    players = pub.ann, pub.bob
    table = await pub.game("shut-the-box", *players, rounds=2)
    first = whose_turn(table, players)
    while whose_turn(table, players) is first:
        await make_move(pub.world, first, table)
    ended = table.text
    await make_move(pub.world, whose_turn(table, players), table)
    assert "stuck" in ended.lower() and "stuck" not in table.text.lower()
    assert "Round 1 of 2" in table.text


async def test_roll_shows_the_chance_of_a_bust(pub):
    table = await pub.game("cant-stop", pub.ann, pace="normal")
    while "Stop" not in labels(table) or "· 0% bust" in table.buttons[0].label:
        await pub.world.click(pub.ann, table, custom_id=table.buttons[0].custom_id)
    position = (await pub.bot.landlord.look(pub.server, 1)).table.match.position
    assert table.buttons[0].label == f"Roll · {float(position.bust_chance(0)):.1%} bust"


async def test_more_moves_than_buttons_go_in_menus(pub, monkeypatch):
    crowded = (*range(-9, 0), 1, 2, 3, 4, 5)
    monkeypatch.setattr(Box, "all_open", crowded)
    monkeypatch.setattr("rules.dice.DerivedDice.die", lambda *_, sides=6: sides)
    table = await pub.game("shut-the-box", pub.ann, variant="double-shutter")
    await pub.press(pub.ann, table, "Roll")
    offered = [option["label"] for menu in table.selects for option in menu["options"]]
    assert len(set(offered)) == len(Box(back_row=True).closings(crowded, (6, 6))) > MOST_BUTTONS
    menu = table.selects[-1]
    await pub.world.select(
        pub.ann, table, menu["options"][-1]["value"], custom_id=menu["custom_id"]
    )
    assert "Roll" in labels(table)


@pytest.mark.parametrize("variant", ["full-house", "thai", "double-shutter"])
async def test_variants_play_to_the_end(pub, variant):
    await pub.game("shut-the-box", pub.ann, pub.bob, variant=variant, pace="quick")
    assert is_over(await pub.finish(pub.ann, pub.bob))


async def test_table_show_moves_the_one_copy_to_the_bottom(pub):
    old = await pub.game("cant-stop", pub.ann)
    new = await pub.slash(pub.bob, "table show")
    assert pub.here.history() == [new] and new.text == old.text
    await pub.press(pub.ann, new, "Roll")
    assert "rolled" in new.text


async def test_leaving_a_game_forfeits_and_the_others_finish(pub):
    table = await pub.game("shut-the-box", pub.ann, pub.bob, pub.cid, ante=10, ties="playoff")
    assert "forfeited" in (await pub.slash(pub.ann, "table leave")).text
    await pub.finish(pub.bob, pub.cid)
    assert "🥉 Ann · forfeited · **−10**" in table.text
    assert sorted([await pub.wallet(user) for user in (pub.bob, pub.cid)]) == [490, 520]


async def test_a_rematch_charges_only_those_who_press(pub):
    old = await pub.game("shut-the-box", pub.ann, pub.bob, ante=10, rounds=2)
    await pub.slash(pub.ann, "table leave")
    await asyncio.gather(*(press(pub.world, pub.ann, old, "Rematch · ante 10") for _ in "12"))
    await pub.idle()
    _, new = pub.here.history()
    assert "2 rounds" in new.text and "1 of 8" in new.text
    assert (await pub.wallet(pub.ann), await pub.wallet(pub.bob)) == (480, 510)
    await pub.press(pub.bob, old, "Rematch")
    assert "2 of 8" in new.text and await pub.wallet(pub.bob) == 500
    seals = [(await pub.bot.landlord.look(pub.server, n)).table.commitment for n in (1, 2)]
    assert seals[0] != seals[1]


async def test_alone_a_rematch_starts_at_once(pub):
    await pub.game("shut-the-box", pub.ann, ante=250)
    new = await pub.press(pub.ann, await pub.finish(pub.ann), "Rematch · ante 250")
    assert labels(new) == ["Roll", "How to play", "Resign"] and await pub.wallet(pub.ann) == 500


async def test_help_leads_into_a_game(pub):
    steps = await pub.slash(pub.ann, "help")
    assert steps.ephemeral
    table = await pub.press(pub.ann, await pub.press(pub.ann, steps, "All games"), "Can't Stop")
    assert "Ann (host)" in table.text and not table.ephemeral


async def test_rules_are_this_tables_or_any_games(pub):
    asking = await pub.slash(pub.ann, "rules")
    assert "runner" in (await pub.press(pub.ann, asking, "Can't Stop")).text
    await pub.lobby("shut-the-box", pub.ann, variant="thai", rounds=5)
    here = (await pub.press(pub.bob, await pub.slash(pub.bob, "rules"), "Full rules")).text
    assert "Thai" in here and "5 rounds" in here and "xample" in here
    assert "share one box" in (await pub.slash(pub.bob, "rules", game="high-rollers")).text


async def test_a_game_ends_on_its_winners_box_and_still_tells_the_last_roll(pub):
    players = pub.ann, pub.bob
    table = await pub.game("shut-the-box", *players)
    first = whose_turn(table, players)
    while whose_turn(table, players) is first:
        await make_move(pub.world, first, table)
    await pub.wait(120)
    assert alt_text(pub.table()).startswith(f"{first.name}'s box")
    assert "Winner" in alt_text(pub.table()) and "ran out of time" in pub.table().text
