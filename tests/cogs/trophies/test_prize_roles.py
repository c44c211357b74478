"""`/admin roles`."""

import pytest

from storage import players, roles
from storage.leaderboards import hiding
from storage.roles import Use
from storage.trophies.reigns import HELD_FOR
from tests.bot.role_setting import let_bot_manage_roles, role_manager
from tests.wire import Perm


@pytest.fixture
async def mod(pub):
    manager = role_manager(pub)
    await let_bot_manage_roles(pub)
    return manager


async def prize(pub, mod, use):
    role = pub.world.role(use)
    await pub.idle()
    assert role.mention in (await pub.slash(mod, "admin roles", **{use: role})).text
    return role


async def holders(pub, role):
    await pub.wait(30)
    return [user.name for user in (pub.ann, pub.bob, pub.cid, pub.dee) if role in user.roles]


async def test_the_leaders_role_moves_and_the_champion_keeps_theirs(pub, mod, regulars):
    await regulars.beat(1, 2)
    leader, champion = await prize(pub, mod, "leader"), await prize(pub, mod, "champion")
    assert await holders(pub, leader) == ["Ann"]
    await regulars.beat(2, 3)
    assert await holders(pub, leader) == ["Ann", "Bob"]
    await regulars.beat(2, 4)
    assert await holders(pub, leader) == ["Bob"] and await holders(pub, champion) == []
    await pub.press(mod, await pub.slash(mod, "admin season"), "End season 1")
    assert await holders(pub, leader) == [] and await holders(pub, champion) == ["Bob"]
    for barred, expected in ((True, []), (False, ["Bob"])):
        async with pub.database.write(pub.server) as tx:
            bob = await players.find(tx, pub.server, pub.bob.id)
            await hiding.set_barred(tx, pub.server, bob, pub.now, barred=barred)
        assert await holders(pub, champion) == expected
    await pub.slash(mod, "admin roles", off="all")
    assert await holders(pub, champion) == []


async def test_the_boxs_role_follows_it_until_it_lapses(pub, mod, regulars):
    role = await prize(pub, mod, "box")
    await regulars.beat(1, 2, **{"for-the-box": True})
    assert await holders(pub, role) == ["Ann"]
    await regulars.beat(2, 1, **{"for-the-box": True})
    assert await holders(pub, role) == ["Bob"]
    other = await prize(pub, mod, "box")
    assert await holders(pub, role) == [] and await holders(pub, other) == ["Bob"]
    await pub.wait(HELD_FOR)
    assert await holders(pub, other) == []


async def test_a_lost_permission_is_named_once_and_blocks_no_game(pub, mod, regulars):
    role = await prize(pub, mod, "leader")
    await let_bot_manage_roles(pub, may=False)
    for loser in (2, 3):
        assert (await regulars.beat(1, loser)).table.winners == (1,)
        assert await holders(pub, role) == []
    assert (await pub.slash(mod, "admin log")).text.count("lacks the Manage Roles") == 1
    assert "[Grant it](" in (await pub.slash(mod, "admin roles")).text
    await let_bot_manage_roles(pub)
    await pub.slash(mod, "admin roles")
    assert await holders(pub, role) == ["Ann"]


async def test_roles_that_cannot_be_prizes_are_refused(pub, mod):
    world, guild = pub.world, pub.here.guild
    plain, for_moderators = world.role("plain"), world.role("helpers")
    async with pub.database.write(pub.server) as tx:
        await roles.set_use(tx, pub.server, for_moderators.id, Use.MODERATOR)
    refused = [
        (mod, guild.everyone, "nobody can give it"),
        (mod, guild.bot_role, "nobody can give it"),
        (mod, world.role("mods", permissions=Perm.MANAGE_MESSAGES), "Turn off `Manage Messages`"),
        (mod, world.role("high", position=15), "above the bot's own"),
        (mod, world.role("higher", position=25), "could not give"),
        (world.user("Junior", Perm.MANAGE_GUILD), plain, "could not give"),
        (mod, for_moderators, "`moderator-role`"),
    ]
    await pub.idle()
    for who, role, why in refused:
        assert why in (await pub.slash(who, "admin roles", box=role)).text
    assert "not both" in (await pub.slash(mod, "admin roles", box=plain, off="box")).text
    await let_bot_manage_roles(pub, may=False)
    words = (await pub.slash(mod, "admin roles", box=plain)).text
    asked = int(words.partition("permissions=")[2].partition("&")[0].rstrip(")"))
    assert asked & Perm.MANAGE_ROLES and f"guild_id={pub.server}" in words
    assert (await pub.slash(mod, "admin roles")).text.count("No role") == 3
