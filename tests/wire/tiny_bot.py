"""A bot that only pokes at the stand-in, for the stand-in's own tests."""

import io
import os

import discord
from discord import app_commands, ui

client = discord.AutoShardedClient(
    intents=discord.Intents(guilds=True),
    shard_count=int(os.environ.get("SHARD_COUNT", 1)),
    shard_ids=[int(os.environ.get("SHARD_IDS", 0))],
    guild_ready_timeout=0.05,
)
tree = app_commands.CommandTree(client)


class Bet(ui.Modal, title="Bet"):
    amount = ui.Label(text="Amount", component=ui.TextInput(custom_id="amount"))

    async def on_submit(self, interaction):
        await interaction.response.send_message(f"bet {self.amount.component.value}")


def picture():
    return discord.File(io.BytesIO(b"picture"), "board.png")


@tree.command()
async def bet(interaction: discord.Interaction):
    await interaction.response.send_modal(Bet())


@tree.command()
async def about(interaction: discord.Interaction, role: discord.Role | None = None):
    days = (discord.utils.utcnow() - interaction.user.created_at).days
    await interaction.response.send_message(f"{interaction.guild} {days} {role}")


@tree.command()
async def attempt(interaction: discord.Interaction, what: str, where: str = "0"):
    """Make one request, and follow up with how it went."""
    await interaction.response.send_message("trying")
    channel = interaction.channel
    requests = {
        "post": lambda: client.get_partial_messageable(int(where)).send("hello"),
        "thread": lambda: channel.create_thread(name="a", type=discord.ChannelType.public_thread),
        "follow up": lambda: interaction.followup.send(file=picture()),
        "edit": lambda: interaction.edit_original_response(attachments=[picture()]),
        "answer again": lambda: client.http.request(
            discord.http.Route("POST", f"/interactions/1/{interaction.token}/callback"), json={}
        ),
    }
    try:
        await requests[what]()
    except discord.HTTPException as error:
        await interaction.followup.send(str(error.code))
    else:
        await interaction.followup.send("ok")


@client.event
async def setup_hook():
    await tree.sync()


@client.event
async def on_interaction(interaction):
    if interaction.type is discord.InteractionType.component:
        await interaction.response.edit_message(content=interaction.data["custom_id"])


@client.event
async def on_ready():
    print(f"ready in {os.getcwd()}")


@client.event
async def on_guild_join(guild):
    channel = guild.system_channel
    print(f"joined {channel} with {channel and channel.permissions_for(guild.me).value}")


@client.event
async def on_guild_remove(guild):
    print(f"left {guild}")


@client.event
async def on_guild_channel_delete(channel):
    print(f"lost {channel}")


@client.event
async def on_raw_thread_delete(event):
    print(f"lost {event.thread_id}")


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
