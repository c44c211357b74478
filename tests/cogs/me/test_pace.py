"""`/me settings pace`."""

import json

from storage import players


async def opens_quick(pub, user, game="shut-the-box", **typed):
    channel = pub.world.channel("snug")
    await pub.lobby(game, user, channel=channel, **typed)
    return (await pub.bot.landlord.look_in(pub.server, channel.id)).table.terms.quick


async def test_my_pace_is_the_default_for_my_tables_alone(pub):
    assert "**quick**" in (await pub.slash(pub.ann, "me settings", pace="quick")).text
    await pub.slash(pub.ann, "me settings", pings=False)
    assert await opens_quick(pub, pub.ann)
    assert not await opens_quick(pub, pub.ann, pace="normal")
    assert not await opens_quick(pub, pub.bob)


async def test_my_pace_outranks_a_house_rule_once_i_have_chosen(pub):
    await pub.configure(house_rules={"shut-the-box": {"pace": "quick"}})
    settings = await pub.slash(pub.ann, "me settings")
    assert await opens_quick(pub, pub.ann)
    for label in ("Use the quick pace", "Use the normal pace"):
        await pub.press(pub.ann, settings, label)
    assert "**normal**" in settings.text and not await opens_quick(pub, pub.ann)


async def test_cant_stop_is_quick_unless_somebody_has_chosen_otherwise(pub):
    assert await opens_quick(pub, pub.ann, "cant-stop")
    assert not await opens_quick(pub, pub.ann, "cant-stop", pace="normal")
    await pub.slash(pub.bob, "me settings", pace="normal")
    assert not await opens_quick(pub, pub.bob, "cant-stop")
    await pub.configure(house_rules={"cant-stop": {"pace": "normal"}})
    assert not await opens_quick(pub, pub.cid, "cant-stop")


async def test_i_can_go_back_to_each_games_own_pace(pub):
    settings = await pub.slash(pub.ann, "me settings", pace="normal")
    await pub.press(pub.ann, settings, "Use the usual pace")
    assert "**the usual**" in settings.text
    assert await opens_quick(pub, pub.ann, "cant-stop") and not await opens_quick(pub, pub.ann)


async def test_a_lobby_names_the_pace_only_where_it_is_unusual_and_a_cup_always(pub):
    assert "pace" not in (await pub.lobby("cant-stop", pub.ann)).text
    snug, yard = pub.world.channel("snug"), pub.world.channel("yard")
    slow = await pub.lobby("cant-stop", pub.bob, channel=snug, pace="normal")
    assert "Normal pace" in slow.text
    cup = await pub.slash(pub.cid, "cup open cant-stop", yard, pace="normal")
    assert "Normal pace" in cup.text


async def test_it_is_exported_and_erased(pub):
    await pub.slash(pub.ann, "me settings", pace="quick")
    export = await pub.slash(pub.ann, "me export")
    assert json.loads(export.files[0].data)["player"]["pace"] == "quick"
    await pub.press(pub.ann, await pub.slash(pub.ann, "me erase"), "Erase my data")
    async with pub.database.read() as tx:
        assert (await players.numbered(tx, pub.server, [1]))[1].pace is None
