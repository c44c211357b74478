"""The moderators' checklist."""

from tests.screenshots.scenes import scene


@scene
async def checklist(stage):
    return await stage.press(stage.ann, await stage.slash(stage.ann, "help"), "Set up this server")


@scene
async def checklist_done(stage):
    role = stage.simulation.env.guild.create_role("Champion")
    await stage.slash(stage.ann, "admin settings", time_zone="Lisbon")
    await stage.slash(stage.ann, "admin season", every="month")
    await stage.slash(stage.ann, "admin live-board")
    await stage.slash(stage.ann, "admin roles", champion=role)
    await stage.slash(stage.ann, "night schedule", day="friday", time="20:00", weekly=True)
    return await checklist(stage)
