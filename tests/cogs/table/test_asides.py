"""Hints and Options leave the table in view."""

import asyncio

from cogs.kit import replies
from tests.acting import labels, make_move, moves_on, whose_turn


async def choosing(pub, game="shut-the-box", among=2):
    people = [pub.ann, pub.bob]
    await pub.prefer(pub.ann, text_board=True)
    await pub.prefer(pub.bob, text_board=True)
    table = await pub.game(game, *people, hints="on", timer=3_600)
    while len(moves_on(table)) < among:
        await make_move(pub.world, whose_turn(table, people), table)
    return table, whose_turn(table, people)


async def test_a_hint_shows_the_best_few(pub):
    table, user = await choosing(pub, "canoga", among=6)
    hint = await pub.press(user, table, "Hint")
    assert hint.text.count("•") == 4
    assert f"{len(moves_on(table)) - 4} other moves are no better" in hint.text


async def test_at_the_quick_pace_a_hint_names_the_button(pub):
    table, user = await choosing(pub, "cant-stop")
    hint = await pub.press(user, table, "Hint")
    assert any(f"Best: **{move.label}**" in hint.text for move in moves_on(table))


async def test_a_hint_gives_way_to_the_next_and_goes_with_the_move(pub):
    table, user = await choosing(pub)
    first, second = [await pub.press(user, table, "Hint") for _ in "12"]
    assert first.deleted and not second.deleted
    await make_move(pub.world, user, table)
    await pub.idle()
    assert second.deleted


async def test_a_late_hint_goes_and_the_table_stays(pub, monkeypatch):
    table, user = await choosing(pub)
    advise = pub.bot.workers.advise

    async def slowly(*args, **named):
        await asyncio.sleep(0.05)
        return await advise(*args, **named)

    with monkeypatch.context() as patch:
        patch.setattr(replies, "DEFER_AFTER", 0)
        patch.setattr(pub.bot.workers, "advise", slowly)
        hint = await pub.press(user, table, "Hint")
    await make_move(pub.world, user, table)
    await pub.idle()
    assert hint.deleted and not table.deleted


async def test_an_expired_token_is_not_tried(pub):
    table, user = await choosing(pub)
    hint = await pub.press(user, table, "Hint")
    await pub.wait(15 * 60)
    await make_move(pub.world, user, pub.table())
    await pub.idle()
    assert not hint.deleted


async def test_options_go_when_the_game_starts(pub):
    table = await pub.lobby("shut-the-box", pub.ann, pub.bob)
    options = [await pub.press(user, table, "Options") for user in (pub.ann, pub.bob)]
    await pub.press(pub.cid, table, "Join")
    assert not any(each.deleted for each in options)
    await pub.press(pub.ann, table, "Start")
    assert "Roll" in labels(table) and all(each.deleted for each in options)
