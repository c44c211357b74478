"""Members and roles."""

import discord
import pytest

from . import Impossible, Message, Perm
from .conftest import code_of


async def test_a_role_needs_manage_roles_and_a_place_below_the_bot(w, client):
    home, ann = w.guilds[0], w.user("ann")
    low, high = w.role("low"), w.role("high", position=home.bot_role.position + 1)
    guild = client.get_guild(home.id)
    member = await guild.fetch_member(ann.id)
    assert await code_of(member.add_roles(low)) == 50013
    w.edit_role(home.bot_role, permissions=Perm.MANAGE_ROLES)
    await w.until(lambda: guild.me.guild_permissions.manage_roles)
    assert guild.get_role(low.id) < guild.me.top_role < guild.get_role(high.id)
    assert await code_of(member.add_roles(high)) == 50013
    await member.add_roles(low)
    assert ann.roles == [low] and (await guild.fetch_member(ann.id)).get_role(low.id)
    await member.remove_roles(low)
    assert ann.roles == []
    w.delete_role(low)
    await w.until(lambda: not guild.get_role(low.id))
    assert await code_of(member.add_roles(low)) == 10011


async def test_the_bot_makes_and_deletes_a_role(w, client):
    home, ann = w.guilds[0], w.user("ann")
    guild = client.get_guild(home.id)
    assert await code_of(guild.create_role(name="champion")) == 50013
    w.edit_role(home.bot_role, permissions=Perm.MANAGE_ROLES)
    assert await code_of(guild.create_role(permissions=discord.Permissions.all())) == 50013
    role = await guild.create_role(name="champion")
    ann.roles += home.roles
    assert [held.name for held in ann.roles] == ["champion"]
    await role.delete()
    assert home.roles == ann.roles == []


async def test_a_member_renames_leaves_and_comes_back(w, client):
    channel, ann = w.channel(), w.user("ann")
    ann.roles.append(w.role("regulars"))
    guild = client.get_guild(channel.guild.id)
    w.rename(ann, "anna")
    assert (await guild.fetch_member(ann.id)).display_name == "anna"
    w.leave(ann, channel.guild)
    assert await code_of(guild.fetch_member(ann.id)) == 10007
    assert (await client.fetch_user(ann.id)).name == "anna"
    with pytest.raises(Impossible):
        await w.press(ann, Message(channel), "x")
    w.rejoin(ann, channel.guild)
    assert (await guild.fetch_member(ann.id)).roles == [guild.default_role]


async def test_permissions_come_from_owning_and_from_this_guilds_roles(w, client):
    ann, bob, cat = map(w.user, ("ann", "bob", "cat"))
    channel = w.channel(guild=w.guild(owner=ann))
    bob.roles.append(w.role("mods", channel.guild, permissions=Perm.MANAGE_GUILD))
    cat.roles.append(w.role("mods elsewhere", permissions=Perm.MANAGE_GUILD))
    for user in (ann, bob, cat):
        await w.press(user, Message(channel), "x")
    assert [heard.permissions.manage_guild for heard in client.heard] == [True, True, False]
    assert client.heard[0].guild.owner_id == ann.id
