"""The question before a prize role goes on sale, and the refusal of a role with powers."""

import discord

from tests.screenshots.scenes import scene


@scene
async def role_question(stage):
    role = stage.simulation.env.guild.create_role("Champion")
    await stage.slash(stage.ann, "admin roles", champion=role)
    return await stage.slash(stage.ann, "shop add", role=role, price=200)


@scene
async def role_refused(stage):
    powers = discord.Permissions(pin_messages=True, mention_everyone=True)
    role = stage.simulation.env.guild.create_role("Helper", permissions=powers)
    return await stage.slash(stage.ann, "shop add", role=role, price=200)
