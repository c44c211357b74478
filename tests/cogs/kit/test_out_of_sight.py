"""What happens in a channel is for its players, moderators and those who can see the channel."""

import re

import pytest

from storage.database import migrate
from tests import acting
from tests.wire import Fault, Perm


@pytest.fixture
def room(pub):
    return pub.world.channel("back-room")


async def hide(pub, channel, *targets):
    pub.world.hide(channel, *targets)
    await pub.idle()


async def archive(pub, thread):
    pub.world.archive(thread)
    await pub.idle()


async def play(pub, channel, *players):
    """A short game, between Ann and Bob unless told."""
    players = players or (pub.ann, pub.bob)
    await pub.game("shut-the-box", *players, channel=channel)
    await pub.slash(players[-1], "table leave", channel)
    await pub.wait(60)


def games_on(message):
    return [int(number) for number in re.findall(r"\*\*Game (\d+)", message.text)]


async def listed(pub, user, channel=None, **options):
    return games_on(await pub.slash(user, "history", channel, **options))


async def is_shown(pub, user, channel=None, game=1):
    """Whether the list, the replay and the proof show it. They must agree."""
    answers = {game in await listed(pub, user, channel)}
    for command in ("history", "verify"):
        answer = await pub.slash(user, command, channel, game=game)
        answers.add(f"is no game {game}" not in answer.text)
    (only,) = answers
    return only


async def as_1_1_left_it(pub):
    """It knew no thread's parent. The upgrade then lists the channels to ask about."""
    (upgrade,) = migrate.FOLDER.glob("*_threads.sql")
    async with pub.database.write(pub.server) as tx:
        await tx.run("DROP TABLE threads")
        for statement in migrate.statements(upgrade.read_text(encoding="utf-8")):
            await tx.run(statement)
        (upgrade,) = migrate.FOLDER.glob("*_seen_in.sql")
        script = migrate.statements(upgrade.read_text(encoding="utf-8"))
        (filling,) = (statement for statement in script if statement.startswith("UPDATE"))
        await tx.run(filling)


async def test_a_game_is_for_its_players_moderators_and_those_who_see_its_channel(pub, mod, room):
    await play(pub, room)
    assert await is_shown(pub, pub.cid)
    staff = pub.world.role("staff")
    pub.dee.roles.append(staff)
    pub.world.overwrite(room, staff, allow=Perm.VIEW_CHANNEL)
    await hide(pub, room)
    shown = [await is_shown(pub, user) for user in (pub.ann, mod, pub.dee, pub.cid)]
    assert shown == [True, True, True, False]
    assert await listed(pub, pub.cid, player=pub.ann) == []
    assert "Games **1**" in (await pub.slash(pub.cid, "stats", player=pub.ann)).text


async def test_old_buttons_stop_working_when_the_channel_is_hidden(pub, room):
    await play(pub, room)
    past = await pub.slash(pub.cid, "history")
    replay = await pub.slash(pub.cid, "history", game=1)
    await hide(pub, room, pub.cid)
    for label in ("▶", "Verify"):
        assert "is no game 1" in (await pub.press(pub.cid, replay, label)).text
    for message, label in ((past, "Game 1"), (replay, "The end")):
        picked = await acting.choose(pub.world, pub.cid, message, label)
        assert "is no game 1" in picked.message.text


async def test_a_game_in_play_is_not_even_said_to_be_there(pub, room):
    await pub.game("shut-the-box", pub.ann, pub.bob, channel=room, for_the_box=True)
    assert f"<#{room.id}>" in (await pub.slash(pub.cid, "box")).text
    await hide(pub, room, pub.cid)
    assert not await is_shown(pub, pub.cid)
    refusal = await pub.slash(pub.cid, "play shut-the-box", for_the_box=True)
    for answer in (await pub.slash(pub.cid, "box"), refusal):
        assert "being played for" in answer.text and str(room.id) not in answer.text


async def test_pages_stay_full(pub, room):
    await hide(pub, room, pub.cid)
    for channel in (pub.here, room) * 10:
        await play(pub, channel)
    past = await pub.slash(pub.cid, "history")
    assert games_on(past) == [19, 17, 15, 13, 11, 9, 7, 5]
    assert games_on(await pub.press(pub.cid, past, "Older")) == [3, 1]
    assert acting.labels(past) == ["Newer"]
    assert games_on(await pub.press(pub.cid, past, "Newer")) == [19, 17, 15, 13, 11, 9, 7, 5]


@pytest.mark.parametrize("fate", ["active", "archived", "deleted"])
async def test_a_thread_goes_by_its_parent(pub, room, fate):
    thread = pub.world.channel(parent=room)
    await play(pub, thread)
    if fate == "archived":
        await archive(pub, thread)
    elif fate == "deleted":
        pub.world.delete_channel(thread)
    await pub.restart()
    await hide(pub, room, pub.cid)
    assert await is_shown(pub, pub.dee) and not await is_shown(pub, pub.cid)


async def test_an_active_thread_goes_by_its_parent_before_that_is_stored(pub, room):
    thread = pub.world.channel(parent=room)
    await play(pub, thread)
    async with pub.database.write(pub.server) as tx:
        await tx.run("DELETE FROM threads")
        await tx.run("UPDATE results SET seen_in = ?", thread.id)
    await pub.restart()
    await hide(pub, room, pub.cid)
    assert await is_shown(pub, pub.dee) and not await is_shown(pub, pub.cid)


@pytest.mark.rough
async def test_the_threads_of_old_games_are_asked_about_once(pub, room):
    public, private, gone = (pub.world.channel(parent=room) for _ in range(3))
    private.private = True
    for channel in (public, private, gone, room):
        await play(pub, channel)
    await archive(pub, public)
    pub.world.delete_channel(gone)
    await as_1_1_left_it(pub)
    pub.world.inject(Fault(f"GET /channels/{public.id}", 400))
    pub.world.calls.clear()
    await pub.restart()
    assert await listed(pub, pub.cid) == [4]
    await pub.wait(5)
    assert await listed(pub, pub.cid) == [4, 1]
    await pub.restart()
    asked = [call.path for call in pub.world.calls if re.fullmatch(r"/channels/\d+", call.path)]
    assert sorted(asked) == [f"/channels/{c.id}" for c in (public, public, private, gone)]


@pytest.mark.rough
async def test_a_private_thread_is_seen_only_from_inside(pub):
    thread = pub.world.channel(parent=pub.here, private=True)
    await play(pub, thread)
    assert await is_shown(pub, pub.cid, thread) and await is_shown(pub, pub.bob)
    assert not await is_shown(pub, pub.cid)


async def test_a_channel_that_the_bot_cannot_see_into_is_not_taken_for_public(pub, room):
    await play(pub, room)
    await hide(pub, room, pub.cid, pub.world.bot_user)
    assert not await is_shown(pub, pub.cid)
    assert await is_shown(pub, pub.dee, room)


async def test_a_deleted_channel_is_left_to_its_players_and_moderators(pub, mod, room):
    await play(pub, room)
    pub.world.delete_channel(room)
    assert [await is_shown(pub, user) for user in (pub.ann, mod, pub.cid)] == [True, True, False]


async def test_nights_are_listed_only_in_sight(pub, mod, room):
    thread = pub.world.channel(parent=room)
    await pub.slash(mod, "night schedule", thread, day="saturday", time="8pm")
    await pub.slash(pub.ann, "night start", room)
    await archive(pub, thread)
    await hide(pub, room, pub.cid, pub.ann)
    assert "No night is scheduled" in (await pub.slash(pub.cid, "night list")).text
    seen = (await pub.slash(pub.dee, "night list")).text
    assert "Open now" in seen and "Night 1" in seen
    seated = (await pub.slash(pub.ann, "night list")).text
    assert "Open now" in seated and "Night 1" not in seated


async def test_a_cups_draw_is_proved_only_in_sight(pub, room):
    cup = await pub.slash(pub.ann, "cup open shut-the-box", room)
    for player in (pub.bob, pub.cid, pub.dee):
        await pub.press(player, cup, "Join")
    await pub.press(pub.ann, cup, "Start")
    await hide(pub, room)
    assert "no such cup" in (await pub.slash(pub.world.user("Eve"), "verify", cup=1)).text
    for user in (pub.ann, pub.bob):
        assert "The draw of cup 1" in (await pub.slash(user, "verify", cup=1)).text


async def test_a_sweepstakes_draw_is_proved_only_in_sight(pub, room):
    terms = {"question": "Who wins?", "outcomes": "Red, Blue", "entry": 10}
    await pub.slash(pub.ann, "pool open", room, **terms)
    for player in (pub.bob, pub.cid):
        await pub.slash(player, "pool enter", room)
    await pub.slash(pub.ann, "pool close", room)
    await hide(pub, room)
    assert "is no pool 1" in (await pub.slash(pub.dee, "verify", pool=1)).text
    for user in (pub.ann, pub.bob):
        assert "The draw of pool 1" in (await pub.slash(user, "verify", pool=1)).text
