import asyncio

import discord
import pytest
import yarl

from . import TOKEN, World


class Client(discord.Client):
    """Plain discord.py in the test's own process. The test answers its interactions."""

    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True), guild_ready_timeout=0.01)
        self.tree = discord.app_commands.CommandTree(self)
        self.answer = lambda interaction: interaction.response.send_message("heard")
        self.heard = []

    async def on_interaction(self, interaction):
        if interaction.type is not discord.InteractionType.application_command:
            self.heard.append(interaction)
            await self.answer(interaction)


async def code_of(request):
    with pytest.raises(discord.HTTPException) as refusal:
        await request
    return refusal.value.code


@pytest.fixture
async def w():
    async with World() as world:
        yield world


@pytest.fixture
async def client(w, monkeypatch):
    gateway = yarl.URL(w.url).with_scheme("ws") / "gateway"
    monkeypatch.setattr(discord.http.Route, "BASE", f"{w.url}/api/v10")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    monkeypatch.setattr(discord.backoff.ExponentialBackoff, "delay", lambda _: 0.02)
    w.guild()
    async with Client() as client:
        await client.login(TOKEN)
        running = asyncio.create_task(client.connect())
        await client.wait_until_ready()
        yield client
    await running
