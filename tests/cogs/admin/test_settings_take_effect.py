"""Every setting takes effect or is refused, and the commands fit Discord's limits."""

from tests.cogs.admin.test_settings import admin_command, leaves


async def test_the_largest_ante_cannot_go_below_a_house_rule(pub, mod):
    await pub.slash(mod, "admin house-rules cant-stop", ante=50)
    refused = await pub.slash(mod, "admin settings", largest_ante=49)
    assert "ante of 50" in refused.text and "`/admin house-rules cant-stop`" in refused.text
    assert "`largest-ante` 50" in (await pub.slash(mod, "admin settings", largest_ante=50)).text


async def test_a_change_says_what_follows_from_it(pub, mod):
    assert "above" not in (await pub.slash(mod, "admin settings", daily_amount=200)).text
    await pub.slash(mod, "admin settings", daily_ceiling=3_000)
    assert "above 3,000" in (await pub.slash(mod, "admin settings", daily_amount=5_000)).text
    for options in ({"wagers": False}, {"house_cap": 5}, {}):
        assert "not even the house" in (await pub.slash(mod, "admin settings", **options)).text
    assert "`wagers` is off" in (await pub.slash(mod, "admin house-rules cant-stop", ante=5)).text


async def test_one_token_has_a_name_of_its_own(pub, mod):
    async def one_given():
        return (await pub.slash(pub.ann, "give", player=pub.bob, amount=1)).text

    assert "**1** token to" in await one_given()
    await pub.slash(mod, "admin settings", token_name="geese", one_token="goose")
    assert "**1** goose to" in await one_given()
    await pub.slash(mod, "admin settings", token_name="pints")
    assert "**1** pint to" in await one_given()
    assert "`one-token` pint" in (await pub.slash(mod, "admin settings")).text


async def test_no_screen_says_tokens_once_they_have_another_name(pub, mod):
    await pub.configure(token_name="pints")
    await pub.prefer(pub.ann, text_board=True)
    table = await pub.lobby("cant-stop", pub.ann, ante=5)
    short = await pub.slash(pub.bob, "bet", player=pub.ann, amount=900)
    assert "Too few pints" in short.text
    await pub.slash(mod, "admin call-off")
    await pub.slash(mod, "admin bar", player=pub.cid)
    shown = [table, await pub.slash(pub.ann, "give", player=pub.cid, amount=1)]
    for command in ("balance", "daily", "stats", "leaderboard", "me erase"):
        shown.append(await pub.slash(pub.ann, command))
    shown += [await pub.slash(pub.cid, "daily"), await pub.slash(mod, "admin season")]
    for message in shown:
        assert "token" not in message.text.lower()
        assert "'label': 'Tokens'" not in str(message.components)


def characters(node):
    """As Discord counts them: every name, description and value."""
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(characters, [*node.get("options", []), *node.get("choices", [])]))


async def test_every_command_leaves_room_for_translations(pub):
    sizes = {command["name"]: characters(command) for command in pub.world.commands[None]}
    assert {name: size for name, size in sizes.items() if size >= 6_000} == {}
    rules = dict(leaves(admin_command(pub), "admin"))["admin house-rules shut-the-box"]
    choices = [choice for option in rules["options"] for choice in option.get("choices", [])]
    assert choices and all(choice["name"] == str(choice["value"]) for choice in choices)
