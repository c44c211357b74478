"""Each kind of outage, as discord.py meets it."""

import asyncio

import aiohttp
import discord
import pytest

from . import Message, NoAck, Outage


def press(w):
    return w.press(w.user("ann"), Message(w.channel()), "x")


async def test_refused_cuts_everything_until_it_ends(w, client):
    await w.begin_outage(Outage.REFUSED)
    await w.until(lambda: not w.gateway.ready)
    with pytest.raises(aiohttp.ClientConnectorError) as refusal:
        await client.application_info()
    assert isinstance(refusal.value.os_error, ConnectionRefusedError)
    await w.end_outage()
    await w.until(lambda: w.gateway.ready)
    assert (await press(w)).message.text == "heard"


async def test_errors_spare_the_gateway(w, client):
    await w.begin_outage(Outage.ERRORS)
    with pytest.raises(discord.DiscordServerError):
        await client.application_info()
    channel = w.channel()
    await w.until(lambda: client.get_channel(channel.id))
    await w.end_outage()
    assert (await press(w)).message.text == "heard" and not w.rejected


async def test_a_silent_gateway_delivers_too_late(w, client, monkeypatch):
    await w.begin_outage(Outage.SILENT)
    monkeypatch.setattr("tests.wire.world.ACK_WINDOW", 0.1)
    last_ack = client.ws._keep_alive._last_ack
    await client.ws.send_heartbeat(client.ws._keep_alive.get_payload())
    with pytest.raises(NoAck):
        await press(w)
    await client.application_info()
    assert w.gateway.ready and not client.heard and client.ws._keep_alive._last_ack == last_ack
    w.age_tokens(3)
    await w.end_outage()
    await w.until(lambda: w.calls[-1].code == 10062)
    assert not w.rejected


async def test_no_resume_turns_the_bot_away_again_and_again(w, client):
    await w.begin_outage(Outage.NO_RESUME)
    await w.until(lambda: w.gateway.turned_away >= 2)
    await client.application_info()
    assert not w.gateway.ready
    pressing = asyncio.create_task(press(w))
    await w.end_outage()
    assert (await pressing).message.text == "heard"
    assert (w.gateway.identifies, w.gateway.resumes) == (1, 1)
