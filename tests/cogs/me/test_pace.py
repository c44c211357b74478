"""`/me settings pace`."""

import json

from storage import players


async def opens_quick(pub, user, **typed):
    channel = pub.world.channel("snug")
    await pub.lobby("cant-stop", user, channel=channel, **typed)
    return (await pub.bot.landlord.look_in(pub.server, channel.id)).table.terms.quick


async def test_my_pace_is_the_default_for_my_tables_alone(pub):
    assert "**quick**" in (await pub.slash(pub.ann, "me settings", pace="quick")).text
    await pub.slash(pub.ann, "me settings", pings=False)
    assert await opens_quick(pub, pub.ann)
    assert not await opens_quick(pub, pub.ann, pace="normal")
    assert not await opens_quick(pub, pub.bob)


async def test_my_pace_outranks_a_house_rule_once_i_have_chosen(pub):
    await pub.configure(house_rules={"cant-stop": {"pace": "quick"}})
    settings = await pub.slash(pub.ann, "me settings")
    assert await opens_quick(pub, pub.ann)
    for label in ("Use the quick pace", "Use the normal pace"):
        await pub.press(pub.ann, settings, label)
    assert "**normal**" in settings.text and not await opens_quick(pub, pub.ann)


async def test_it_is_exported_and_erased(pub):
    await pub.slash(pub.ann, "me settings", pace="quick")
    export = await pub.slash(pub.ann, "me export")
    assert json.loads(export.files[0].data)["player"]["pace"] == "quick"
    await pub.press(pub.ann, await pub.slash(pub.ann, "me erase"), "Erase my data")
    async with pub.database.read() as tx:
        assert (await players.numbered(tx, pub.server, [1]))[1].pace is None
