from bot.cli import demo
from cogs.help.welcome import GREETING
from tests.screenshots.stage import open_stage

BUTTONS = {("button", "Start"): "Hasi", ("button", "Roll"): "Bota", "Turn pings off": "Isildu"}


def shown_by(message):
    return str([part.to_dict() for part in message.components])


async def test_the_demo_speaks_its_language_in_public_and_in_private(catalogue, tmp_path):
    catalogue("eu", {GREETING.id: "Ongi etorri", **BUTTONS})
    async with open_stage(tmp_path) as stage:
        await demo._open_up(stage.simulation, "eu")
        assert "Ongi etorri" in shown_by(stage.channel.history()[0])
        assert "Isildu" in shown_by((await stage.slash(stage.bob, "me settings")).message)


async def test_a_scene_plays_in_another_language(catalogue, tmp_path):
    catalogue("eu", BUTTONS)
    async with open_stage(tmp_path, "eu") as stage:
        assert "Hasi" in shown_by((await stage.lobby("shut-the-box")).message)
        table = await stage.press(stage.ann, stage.table, "Start")
        assert "Bota" in shown_by(table.message)
