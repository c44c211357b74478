"""The moderators' checklist, from the welcome and from `/help`."""

import pytest

from tests.bot.role_setting import let_bot_manage_roles, role_manager
from tests.wire import Perm

SET_UP = "Set up this server"
MARKS = {"✅": "on", "⬜": "off", "⚠️": "broken"}


@pytest.fixture
async def boss(pub):
    await let_bot_manage_roles(pub)
    return role_manager(pub)


async def checklist(pub, user):
    return await pub.press(user, await pub.slash(user, "help"), SET_UP)


def states(shown):
    marks = (line.partition(" ")[0] for line in shown.text.splitlines())
    return " ".join(MARKS[mark] for mark in marks if mark in MARKS)


async def turn_everything_on(pub, boss, channel):
    role = pub.world.role("Champion")
    await pub.slash(boss, "admin settings", time_zone="Lisbon")
    await pub.slash(boss, "admin season", channel, every="month")
    await pub.slash(boss, "admin live-board", channel)
    await pub.slash(boss, "admin roles", champion=role)
    await pub.slash(boss, "night schedule", channel, day="friday", time="20:00", weekly=True)
    return role


async def test_it_follows_what_is_turned_on_and_off(pub, boss):
    await pub.slash(boss, "night schedule", day="monday", time="20:00")
    shown = await checklist(pub, boss)
    assert shown.ephemeral and states(shown) == "off off off off off"
    for name in (
        "admin settings",
        "admin season",
        "admin live-board",
        "admin roles",
        "night schedule",
    ):
        assert f"</{name}:" in shown.text
    role = await turn_everything_on(pub, boss, pub.here)
    shown = await checklist(pub, boss)
    assert states(shown) == "on on on on on"
    assert all(part in shown.text for part in ("Lisbon", "`month`", role.mention))
    await pub.slash(boss, "admin season", every="off")
    await pub.slash(boss, "admin live-board", off=True)
    await pub.slash(boss, "admin roles", off="all")
    await pub.slash(boss, "night cancel", night=2)
    assert states(await checklist(pub, boss)) == "on off off off off"


async def test_utc_is_set_once_it_has_been_chosen(pub, boss):
    await pub.slash(boss, "admin settings", time_zone="UTC")
    assert states(await checklist(pub, boss)) == "on off off off off"
    assert "already so" in (await pub.slash(boss, "admin settings", time_zone="UTC")).text


@pytest.mark.rough
async def test_what_has_stopped_working_is_not_called_on(pub, boss):
    channel = pub.world.channel("league")
    await pub.idle()
    role = await turn_everything_on(pub, boss, channel)
    await pub.configure(channels=(pub.here.id,))
    shown = await checklist(pub, boss)
    assert states(shown) == "on on on on broken" and "are played in" in shown.text
    pub.world.overwrite(channel, pub.world.bot_user, deny=Perm.SEND_MESSAGES)
    await pub.idle()
    shown = await checklist(pub, boss)
    assert states(shown) == "on broken broken on broken" and "cannot post" in shown.text
    pub.world.delete_channel(channel)
    pub.world.delete_role(role)
    await pub.idle()
    shown = await checklist(pub, boss)
    assert states(shown).split().count("on") == 1 and "has been deleted" in shown.text


async def test_the_moderator_role_counts_and_players_are_offered_nothing(pub):
    role = pub.world.role("Staff")
    await pub.configure(moderator_role=role.id)
    assert SET_UP not in [each.label for each in (await pub.slash(pub.ann, "help")).buttons]
    pub.ann.roles.append(role)
    assert states(await checklist(pub, pub.ann)) == "off off off off off"


async def test_the_welcome_leads_to_it_and_stays_as_it_is(pub):
    channel = pub.world.guild(system_channel=True).system_channel
    await pub.world.until(channel.history)
    (welcome,) = channel.history()
    refusal = await pub.press(pub.ann, welcome, SET_UP)
    assert refusal.ephemeral and "just pick a game" in refusal.text
    shown = await pub.press(pub.world.user("Mo", Perm.MANAGE_GUILD), welcome, SET_UP)
    assert shown.ephemeral and states(shown) == "off off off off off" and not welcome.edits
