"""A cup is shown only to those who could scroll to it."""

import pytest

from rules.cups import Phase
from tests import acting
from tests.cogs.cups.knockout import without_threads


@pytest.fixture
def lounge(pub):
    return pub.world.channel("lounge")


async def hide(pub):
    """From everybody but the bot."""
    pub.world.hide(pub.here)
    await pub.idle()


async def offered(pub, user, channel, command):
    choices = await pub.world.autocomplete(user, channel, command, "cup", cup="")
    return [choice["value"] for choice in choices]


@pytest.mark.parametrize("command", ["cup show", "cup cancel"])
@pytest.mark.parametrize("drawn", [False, True])
async def test_a_command_finds_no_cup_in_a_hidden_channel(
    pub, knockout, mod, lounge, command, drawn
):
    await (knockout.start if drawn else knockout.open)(3)
    assert await offered(pub, pub.dee, lounge, command) == [1]
    assert "Cup 1" in (await pub.slash(pub.dee, "cup show", lounge)).text
    await hide(pub)
    assert await offered(pub, pub.dee, lounge, command) == []
    assert "No cup is open" in (await pub.slash(pub.dee, command, lounge)).text
    assert "no such cup" in (await pub.slash(pub.dee, command, lounge, cup=1)).text
    for user in (mod, pub.bob):
        assert await offered(pub, user, lounge, command) == [1]
    assert "Cup 1" in (await pub.slash(mod, command, lounge, cup=1)).text


async def test_it_is_found_from_the_thread_of_one_of_its_matches(pub, knockout):
    await knockout.start(3)
    ((thread, _, _),) = await knockout.tables()
    pub.world.hide(pub.here, pub.world.bot_user)
    assert "Cup 1" in (await pub.slash(pub.dee, "cup show", thread)).text


async def test_a_past_cups_bracket_is_for_those_who_can_see_it_or_played(pub, knockout, lounge):
    await without_threads(pub)
    await knockout.start(3)
    for _ in range(2):
        await knockout.resign(*(await knockout.tables())[0])
    assert (await knockout.cup()).phase is Phase.SETTLED

    async def past_cups(user):
        history = await pub.slash(user, "history", lounge, player=pub.ann)
        return await pub.press(user, history, "Past cups")

    async def pick(user, listed):
        action = await acting.choose(pub.world, user, listed, "Cup 1 · Shut the Box")
        await pub.idle()
        return (action.followups[-1] if action.followups else action.message).text

    earlier, history = await past_cups(pub.dee), await pub.slash(pub.dee, "history", lounge)
    await hide(pub)
    assert "no such cup" in await pick(pub.dee, earlier)
    assert "Past cups" not in acting.labels(await pub.slash(pub.dee, "history", lounge))
    assert "No cup has been played" in (await pub.press(pub.dee, history, "Past cups")).text
    assert "Final" in await pick(pub.bob, await past_cups(pub.bob))
