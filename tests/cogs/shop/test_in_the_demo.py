from bot.cli import demo
from tests.screenshots.stage import open_stage


async def test_the_demo_opens_with_roles_that_can_be_bought(tmp_path):
    async with open_stage(tmp_path) as stage:
        await demo._open_up(stage.simulation)
        await stage.simulation.env.settle()
        shelf = await stage.slash(stage.bob, "shop list")
        assert "200 tokens" in shelf.text and "1,000 tokens" in shelf.text
        regular = stage.simulation.env.guild.roles["Regular"]
        picked = await stage.bob.select(shelf.message, [str(regular.id)], custom_id="pd:shop-pick")
        question = stage._answer(stage.bob, picked)
        assert "is yours until" in (await stage.press(stage.bob, question, "Buy")).text
