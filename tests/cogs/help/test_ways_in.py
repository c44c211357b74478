"""One press from the welcome or `/help` into a game, and the order of each command's options."""

import re

import pytest
from discord import app_commands

from tests.acting import labels

WAYS = ["Play today's box", "Play the computer", "Play a friend"]


async def way_in(pub, user, label):
    return await pub.press(user, await pub.slash(user, "help"), label)


async def test_the_welcome_and_help_lead_with_the_same_three_ways(pub):
    channel = pub.world.guild(system_channel=True).system_channel
    await pub.world.until(channel.history)
    for page in channel.history()[0], await pub.slash(pub.ann, "help"):
        assert labels(page)[:4] == [*WAYS, "All games"]
        box = await pub.press(pub.ann, page, WAYS[0])
        assert box.ephemeral and "Roll" in labels(box)


async def test_a_game_against_the_computer_starts_at_once_for_nothing(pub, mod):
    await pub.slash(mod, "admin house-rules shut-the-box", ante=50)
    table = await way_in(pub, pub.ann, "Play the computer")
    assert not table.ephemeral and "🤖 Regular" in table.text and "Join" not in labels(table)
    assert await pub.wallet(pub.ann) == 500
    seal = re.search("fair dice, sealed as ([0-9a-f]{12})", table.text)[1]
    await pub.finish(pub.ann)
    assert f"`{seal}" in (await pub.slash(pub.ann, "verify", game=1)).text


async def test_a_busy_channel_offers_a_thread_and_keeps_the_computer(pub):
    await pub.lobby("cant-stop", pub.bob)
    offer = await way_in(pub, pub.ann, "Play the computer")
    await pub.press(pub.ann, offer, "Open in a thread")
    thread = pub.world.channels[int(re.search(r"<#(\d+)>", offer.text)[1])]
    table = pub.table(thread)
    assert "🤖 Regular" in table.text and "Join" not in labels(table)


async def test_a_friend_is_told_what_to_press(pub):
    lobby = await way_in(pub, pub.ann, "Play a friend")
    assert "Ask a friend to press **Join**" in lobby.text and "no ante" in lobby.text


@pytest.mark.parametrize(
    ("command", "first", "last"),
    [
        ("play shut-the-box", "against ante timer pace rounds variant", "for-the-box"),
        ("night start", "ante prizes timer pace rounds", "hints"),
        ("night schedule", "day time weekly role ante prizes", "hints"),
        ("cup open cant-stop", "ante starts best-of prizes wait timer", "squares"),
        ("admin house-rules cant-stop", "ante timer pace board", "clear"),
        ("admin settings", "language time-zone token-name one-token", "no-new-account-stake"),
        ("admin live-board", "board game period", "off"),
        ("pool open", "question outcomes kind entry", "decided"),
    ],
)
async def test_the_options_that_most_people_want_come_first(pub, command, first, last):
    (found,) = (c for c in pub.bot.tree.walk_commands() if c.qualified_name == command)
    assert isinstance(found, app_commands.Command)
    names = " ".join(option["name"] for option in found.to_dict(pub.bot.tree)["options"])
    assert names.startswith(first) and names.endswith(last)
