"""Nobody stakes what they were not told of."""

import pytest

from tests.acting import choose


def join_label(message):
    return next(button.label for button in message.buttons if button.label.startswith("Join"))


@pytest.mark.parametrize("command", ["play cant-stop", "night start", "cup open shut-the-box"])
async def test_join_names_the_ante_if_there_is_one(pub, command):
    assert join_label(await pub.slash(pub.ann, command, ante=50)) == "Join · 50"
    assert join_label(await pub.slash(pub.ann, command, pub.world.channel())) == "Join"


async def test_a_challenge_names_its_ante_on_join_and_in_games(pub):
    table = await pub.lobby("cant-stop", pub.ann, against=pub.bob, ante=50)
    assert join_label(table) == "Join · 50"
    assert "A seat is kept for you · ante 50" in (await pub.slash(pub.bob, "games")).text


async def test_a_challenges_terms_cannot_change(pub):
    table = await pub.lobby("cant-stop", pub.ann, against=pub.bob)
    options = await pub.press(pub.ann, table, "Options")
    assert [menu["placeholder"] for menu in options.selects] == ["Pick your colour"]
    menu = {"id": 1, "type": 3, "custom_id": "pd:change:1:0", "options": [{"value": "ante=100"}]}
    older_menu = await pub.world.choose(pub.ann, options, menu, "ante=100")
    assert "cannot be changed" in older_menu.message.text
    await pub.press(pub.bob, table, "Join")
    assert [await pub.wallet(user) for user in (pub.ann, pub.bob)] == [500, 500]


async def test_a_challenge_from_the_menu_stakes_nothing_as_it_names_nothing(pub):
    await pub.configure(house_rules={"cant-stop": {"ante": 50}})
    games = (await pub.world.context_menu(pub.ann, pub.here, "Challenge", pub.bob)).message
    assert join_label(await pub.press(pub.ann, games, "Can't Stop")) == "Join"
    assert await pub.wallet(pub.ann) == 500


async def test_no_press_stakes_more_than_its_button_named(pub):
    old = await pub.game("cant-stop", pub.ann, pub.bob, ante=5)
    await pub.slash(pub.bob, "table leave")
    table, before = await pub.press(pub.ann, old, "Rematch"), await pub.wallet(pub.bob)
    join = table.buttons[0]
    await choose(pub.world, pub.ann, await pub.press(pub.ann, table, "Options"), "Ante 100")
    await pub.idle()
    assert (join.label, join_label(table)) == ("Join · 5", "Join · 100")
    assert "now 100" in (await pub.world.press(pub.bob, table, join.custom_id)).message.text
    assert "now 100" in (await pub.press(pub.bob, old, "Rematch · ante 5")).text
    assert await pub.wallet(pub.bob) == before
