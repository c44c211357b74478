"""`/me settings`, `/me export` and `/me erase`."""

import asyncio
import json

import pytest

from bot.me import personal_data
from tests.acting import whose_turn
from tests.wire import Fault, Perm


async def test_the_text_board_shows_at_a_table_already_open(pub):
    table = await pub.game("shut-the-box", pub.ann)
    assert table.files
    settings = await pub.slash(pub.ann, "me settings", board="text")
    assert settings.ephemeral and "Board: **text**" in settings.text
    await pub.wait()
    assert not table.files

    await pub.press(pub.ann, settings, "Use the picture board")
    await pub.wait()
    assert "Board: **picture**" in settings.text and table.files


@pytest.mark.parametrize("pings", [True, False])
async def test_pings(pub, pings):
    players = (pub.ann, pub.bob)
    for player in players:
        settings = await pub.slash(player, "me settings", pings=not pings)
        await pub.press(player, settings, f"Turn pings {'on' if pings else 'off'}")
    due = whose_turn(await pub.game("shut-the-box", *players), players)
    await pub.wait(21)
    assert pub.table().pings == ({due.mention} if pings else set())


async def test_a_setting_that_is_left_out_stays(pub):
    await pub.slash(pub.ann, "me settings", pings=False)
    await pub.slash(pub.ann, "me settings", board="text")
    assert "Pings: **off**\nBoard: **text**" in (await pub.slash(pub.ann, "me settings")).text


async def test_an_export_is_a_private_file(pub):
    await pub.slash(pub.ann, "daily")
    answer = await pub.slash(pub.ann, "me export")
    assert answer.ephemeral
    assert json.loads(answer.files[0].data)["wallet"] == 600


async def test_exports_take_turns_and_delay_nobody_else(pub, monkeypatch):
    export, reading, go_on = personal_data.export, [], asyncio.Event()

    async def slow_export(context, visitor):
        async with context.database.read():
            reading.append(visitor)
            await go_on.wait()
        return await export(context, visitor)

    monkeypatch.setattr(personal_data, "export", slow_export)
    asking = [
        asyncio.create_task(pub.world.slash(user, pub.here, "me export"))
        for user in (pub.ann, pub.bob, pub.cid)
    ]
    await pub.world.until(lambda: sum(task.done() for task in asking) >= 2)
    assert len(reading) == 1
    go_on.set()
    await asyncio.gather(*asking)
    for user in (pub.ann, pub.bob, pub.cid):
        await pub.world.until(lambda user=user: pub.here.history(user)[-1].files)


async def test_an_export_that_cannot_be_attached_says_so(pub):
    pub.world.inject(Fault("POST /interactions/*", 413, code=40005))
    assert "not let the file be attached" in (await pub.slash(pub.ann, "me export")).text
    pub.here.bot_permissions &= ~Perm.ATTACH_FILES
    assert "lacks Attach Files" in (await pub.slash(pub.ann, "me export")).text


async def test_erasing_asks_first(pub):
    await pub.slash(pub.ann, "balance")
    question = await pub.slash(pub.ann, "me erase")
    assert question.ephemeral
    await pub.press(pub.ann, question, "Cancel")
    assert question.text == "Nothing was erased." and not question.buttons
    assert await pub.wallet(pub.ann) == 500


async def test_only_the_asker_can_confirm(pub):
    table = await pub.lobby("shut-the-box", pub.cid)
    await pub.slash(pub.ann, "give", player=pub.bob, amount=5)
    confirm = (await pub.slash(pub.ann, "me erase")).buttons[0].custom_id
    assert "Only the player" in (await pub.world.press(pub.bob, table, confirm)).message.text
    assert (await pub.wallet(pub.ann), await pub.wallet(pub.bob)) == (495, 505)


async def test_sitting_down_before_confirming_stops_it(pub):
    await pub.slash(pub.ann, "balance")
    question = await pub.slash(pub.ann, "me erase")
    await pub.lobby("shut-the-box", pub.ann, ante=10)
    assert "a seat or a bet" in (await pub.press(pub.ann, question, "Erase my data")).text
    assert "a seat or a bet" in (await pub.slash(pub.ann, "me erase")).text
    assert await pub.wallet(pub.ann) == 490


async def test_others_see_a_former_player(pub):
    table = await pub.game("shut-the-box", pub.ann, pub.bob, for_the_box=True)
    while not all((await pub.bot.landlord.look_in(pub.server, pub.here.id)).table.game_on.thrown):
        await pub.finish(pub.ann, pub.bob, moves=1)
    await pub.slash(pub.bob, "table leave")
    await pub.slash(pub.ann, "give", player=pub.bob, amount=5)
    question = await pub.slash(pub.ann, "me erase")
    await pub.press(pub.ann, question, "Erase my data")
    assert "has been erased" in question.text
    assert await pub.wallet(pub.ann) is None

    assert "Gift from A former player" in (await pub.slash(pub.bob, "balance")).text
    box = (await pub.slash(pub.bob, "box")).text
    assert "The house holds the box" in box and "- A former player" in box
    assert "Ann" not in (await pub.press(pub.bob, table, "Review")).text
    assert (await pub.slash(pub.ann, "balance")).text.startswith("**0** tokens")
