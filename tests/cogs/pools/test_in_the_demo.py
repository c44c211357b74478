"""The demo's Discord is simcord, which we did not write."""

from cogs.kit.messenger import Messenger
from tests.screenshots.pool_scenes import as_it_stands
from tests.screenshots.stage import open_stage


async def fill_in(user, shown, label, **values):
    (button,) = (each for each in shown.buttons if each.label == label)
    await user.submit_modal(await user.click(shown.message, custom_id=button.custom_id), values)


async def test_two_people_play_a_pool_to_its_end_by_forms_and_buttons(tmp_path):
    async with open_stage(tmp_path) as stage:
        stage.bot.shared(Messenger).crowd_gap = 0
        form = await stage.ann.slash(stage.channel, "pool open")
        typed = {"question": "Rain?", "kind": ["pick"], "outcomes": "Yes, No"}
        await stage.ann.submit_modal(form, typed)
        await fill_in(stage.ann, await as_it_stands(stage), "Enter · Yes", amount="10")
        await fill_in(stage.bob, await as_it_stands(stage), "Enter · No", amount="half")
        question = await stage.press(stage.ann, await as_it_stands(stage), "Close")
        await stage.press(stage.ann, question, "Close it")
        await fill_in(stage.ann, await as_it_stands(stage), "Settle", outcome=["1"])
        await stage.press(stage.bob, await as_it_stands(stage), "Agree")
        assert "**260** tokens" in (await as_it_stands(stage)).text
