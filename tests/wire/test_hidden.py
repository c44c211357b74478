"""Channels that a member or the bot cannot see, and servers that require 2FA."""

import pytest

from . import Impossible, Message, Perm
from .conftest import code_of


async def test_a_channel_is_hidden_from_everyone_but_a_role_and_the_bot(w, client):
    room, ann, bob, staff = w.channel(), w.user("ann"), w.user("bob"), w.role("staff")
    ann.roles.append(staff)
    w.hide(room)
    w.overwrite(room, staff, allow=Perm.VIEW_CHANNEL)
    await w.press(ann, Message(room), "x")
    with pytest.raises(Impossible):
        await w.press(bob, Message(w.channel(parent=room)), "x")
    seen = client.get_channel(room.id)
    members = seen.guild.me, *[await seen.guild.fetch_member(each.id) for each in (ann, bob)]
    assert [seen.permissions_for(each).view_channel for each in members] == [True, True, False]


async def test_a_channel_hidden_from_the_bot_has_a_false_name_and_overwrites(w, client):
    room, staff = w.channel("office"), w.role("staff")
    w.overwrite(room, staff, allow=Perm.MANAGE_MESSAGES)
    w.hide(room, w.bot_user)
    await w.press(w.user("ann"), Message(room), "x")
    seen = client.get_channel(room.id)
    assert seen.name == "___hidden___" and list(seen.overwrites) == [seen.guild.default_role]
    assert await code_of(client.fetch_channel(room.id)) == 50001
    w.overwrite(room, w.bot_user)
    await w.until(lambda: seen.name == "office")
    assert seen.overwrites_for(seen.guild.get_role(staff.id)).manage_messages


async def test_an_archived_thread_leaves_the_cache(w, client):
    thread = w.channel(parent=w.channel())
    await w.until(lambda: client.get_channel(thread.id))
    w.archive(thread)
    await w.until(lambda: not client.get_channel(thread.id))
    assert (await client.fetch_channel(thread.id)).archived


async def test_no_role_is_given_where_2fa_is_required(w, client):
    home, role = w.guilds[0], w.role("regulars")
    w.edit_role(home.bot_role, permissions=Perm.MANAGE_ROLES)
    home.requires_2fa = True
    member = await client.get_guild(home.id).fetch_member(w.user("ann").id)
    assert await code_of(member.add_roles(role, reason="A prize")) == 60003
    assert w.calls[-1].reason == "A prize"
