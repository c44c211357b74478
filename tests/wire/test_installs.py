"""The three contexts, the two kinds of install, and the limits that come with them."""

import discord
import pytest
from discord import app_commands, ui

from . import Impossible
from .conftest import code_of


@pytest.fixture
async def ann(w, client):
    """She has installed the app. It offers /anywhere, /at-home and /installed-here."""
    w.allow_user_install()
    for name, elsewhere, by_user in (
        ("anywhere", True, True),
        ("at-home", False, True),
        ("installed-here", True, False),
    ):

        @client.tree.command(name=name)
        @app_commands.allowed_contexts(guilds=True, dms=elsewhere, private_channels=elsewhere)
        @app_commands.allowed_installs(guilds=True, users=by_user)
        async def offer_a_button(interaction, rival: discord.User | None = None):
            client.heard.append(interaction)
            view = ui.View().add_item(ui.Button(label="Go", custom_id="go"))
            await interaction.response.send_message(f"{rival}", view=view)

    await client.tree.sync()
    return w.install(w.user("ann"))


async def test_each_place_says_what_it_is_and_whose_install_is_used(w, client, ann):
    bob, cat, hers = w.user("bob"), w.user("cat"), {1: ann.id}
    for channel, kind, context, owners in (
        (w.channel(), "text", [0], {0: w.guilds[0].id} | hers),
        (w.channel(guild=w.guild(has_app=False)), "text", [0], hers),
        (w.dm(ann), "private", [1], {0: 0} | hers),
        (w.dm(ann, bob), "private", [2], hers),
        (w.dm(ann, bob, cat), "group", [2], hers),
    ):
        assert (await w.slash(ann, channel, "anywhere", rival=bob)).message.text == "bob"
        heard = client.heard[-1]
        assert (heard.channel.type.name, heard.context.to_array()) == (kind, context)
        assert heard._integration_owners == owners
        assert isinstance(heard.user, discord.Member) == bool(heard.guild) == (context == [0])
        assert heard.app_permissions.attach_files
        assert heard.app_permissions.view_channel == (channel is w.guilds[0].channels[0])


async def test_a_command_is_offered_only_where_it_says_and_to_whom_it_says(w, ann):
    bob, stranger = w.user("bob"), w.install(w.user("stranger"))
    chat, without = w.dm(ann, bob), w.channel(guild=w.guild(has_app=False))
    for user, channel, name in (
        (ann, chat, "at-home"),
        (ann, chat, "installed-here"),
        (ann, without, "installed-here"),
        (bob, chat, "anywhere"),
        (bob, without, "anywhere"),
        (stranger, chat, "anywhere"),
    ):
        with pytest.raises(Impossible):
            await w.slash(user, channel, name)
    assert (await w.slash(bob, w.dm(bob), "installed-here")).ack


async def test_a_friend_presses_on_her_install_and_gets_five_follow_ups(w, client, ann):
    bob = w.user("bob")
    chat = w.dm(ann, bob)
    message = (await w.slash(ann, chat, "anywhere")).message
    for _ in range(2):  # the answer to a press lends her install too
        answer = (await w.click(bob, message, label="Go")).message
        answer.components, message = message.components, answer
    heard = client.heard[-1]
    assert heard._integration_owners == {1: ann.id} and not heard.is_user_integration()
    for _ in range(5):
        await heard.followup.send("more")
    assert await code_of(heard.followup.send("too many")) == 40094
    await heard.edit_original_response(content="edits are not counted")
    by_channel = client.get_partial_messageable(chat.id)
    there = by_channel.get_partial_message(message.id)
    for request in (by_channel.send("x"), there.edit(content="x"), there.delete(), there.fetch()):
        assert await code_of(request) == 50001
    w.age_tokens(15 * 60)
    assert await code_of(heard.edit_original_response(content="late")) == 50027


async def test_a_sync_cannot_name_an_install_that_the_application_lacks(w, client, ann):
    del w.application["integration_types_config"]["1"]
    assert await code_of(client.tree.sync()) == 50035
    application = await client.application_info()
    assert application.user_integration_config is None
    with pytest.raises(Impossible):
        w.install(w.user("bob"))
    await application.edit(
        guild_install_scopes=["bot"], user_install_scopes=["applications.commands"]
    )
    assert await client.tree.sync()
