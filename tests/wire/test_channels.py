"""Channels, threads and the messages in them."""

import io

import discord
import pytest
from discord import ChannelType, ui

from . import Fault, Message, Perm
from .conftest import code_of

URL = "https://example.invalid/a.png"


def layout(*items):
    view = ui.LayoutView()
    for item in items:
        view.add_item(item)
    return view


def closed(w):
    channel = w.channel()
    channel.out_of_reach = True
    return channel


@pytest.mark.parametrize(
    ("build", "announced"),
    [
        (closed, True),
        (lambda w: w.channel(private=True), False),
        (lambda w: w.channel(guild=w.guild(commands_only=True)), False),
    ],
)
async def test_only_tokens_work_out_of_reach(w, client, build, announced):
    channel = build(w)
    action = await w.press(w.user("ann"), Message(channel), "x")
    (interaction,) = client.heard
    assert interaction.app_permissions.send_messages
    assert bool(client.get_channel(channel.id)) == announced
    assert await code_of(client.get_partial_messageable(channel.id).send("hello")) == 50001
    await interaction.edit_original_response(content="edited")
    assert action.message.text == "edited"
    w.age_tokens(15 * 60)
    assert await code_of(interaction.edit_original_response(content="late")) == 50027


async def test_plain_content_becomes_v2_and_never_goes_back(w, client):
    channel, board = w.channel(), layout(ui.TextDisplay("board"))
    place = client.get_partial_messageable(channel.id)
    sent = await place.send("Your turn")
    assert await code_of(sent.edit(view=board)) == 50035
    await sent.edit(content=None, view=board)
    assert await code_of(sent.edit(content="plain", view=None)) == 50035
    await place.send(view=board)
    shown = [(message.text, message.notification) for message in channel.history()]
    assert shown == [("board", "Your turn"), ("board", "")]


async def test_the_ways_in_which_making_a_thread_fails(w, client):
    news = await client.fetch_channel(w.channel(announcement=True).id)
    assert news.is_news()
    assert await code_of(news.create_thread(name="a", type=ChannelType.public_thread)) == 50035
    for code in (160006, 200001):
        w.inject(Fault("POST /channels/*/threads", 400, code))
        assert await code_of(news.create_thread(name="a", type=ChannelType.news_thread)) == code
    assert (await news.create_thread(name="a", type=ChannelType.news_thread)).is_news()


async def test_deleting_a_thread_needs_manage_threads(w, client):
    thread = w.channel(parent=w.channel())
    fetched = await client.fetch_channel(thread.id)
    assert await code_of(fetched.delete()) == 50013
    thread.bot_permissions |= Perm.MANAGE_THREADS
    await fetched.delete()
    assert thread.deleted and await code_of(fetched.send("hello")) == 10003


@pytest.mark.parametrize(
    "picture",
    [
        lambda alt: {"file": discord.File(io.BytesIO(b"x"), "a.png", description=alt)},
        lambda alt: {
            "view": layout(ui.MediaGallery(discord.MediaGalleryItem(URL, description=alt)))
        },
        lambda alt: {"view": layout(ui.Section("x", accessory=ui.Thumbnail(URL, description=alt)))},
    ],
)
async def test_alt_text_has_a_limit(w, client, picture):
    place = client.get_partial_messageable(w.channel().id)
    await place.send(**picture("x" * 1024))
    assert await code_of(place.send(**picture("x" * 1025))) == 50035


async def test_install_settings_are_kept(w, client):
    wanted = discord.Permissions(send_messages=True)
    await client.application.edit(guild_install_scopes=["bot"], guild_install_permissions=wanted)
    install = (await client.application_info()).guild_integration_config.oauth2_install_params
    assert (install.scopes, install.permissions) == (["bot"], wanted)
    assert (
        await client.http.request(discord.http.Route("GET", "/applications/@me")) == w.application
    )
