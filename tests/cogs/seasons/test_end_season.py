"""Ending a season."""

from tests.wire import Fault, Perm


async def play(pub):
    await pub.game("shut-the-box", pub.ann, pub.bob, ante=5, ties="playoff", pace="quick")
    await pub.finish(pub.ann, pub.bob)


def announcements(pub):
    return [message.text for message in pub.here.history() if "is over" in message.text]


async def test_a_second_press_does_not_end_the_next_season(pub, mod):
    await play(pub)
    question = await pub.slash(mod, "admin season")
    end = question.buttons[0].custom_id
    assert not announcements(pub)
    await pub.press(mod, question, "End season 1")
    await play(pub)
    again = await pub.world.press(mod, question, end)
    assert "Season 1 has already ended" in again.message.text
    (announced,) = announcements(pub)
    assert "Season 1 is over" in announced and ("Ann" in announced or "Bob" in announced)
    assert (await pub.slash(mod, "admin log")).text.count("ended season") == 1


async def test_a_season_ends_only_with_games_a_moderator_and_a_yes(pub, mod):
    empty = await pub.slash(mod, "admin season")
    assert "No game has been played" in empty.text and not empty.buttons
    await play(pub)
    question = await pub.slash(mod, "admin season")
    mod.permissions = Perm.USUAL
    assert "Manage Server" in (await pub.press(mod, question, "End season 1")).text
    mod.permissions |= Perm.MANAGE_GUILD
    assert "Nothing was changed" in (await pub.press(mod, question, "Not yet")).text
    assert not announcements(pub)
    assert "No moderator has done anything" in (await pub.slash(mod, "admin log")).text


async def test_the_champions_are_announced_though_the_answer_is_lost(pub, mod):
    await play(pub)
    question = await pub.slash(mod, "admin season")
    pub.world.inject(Fault("POST /interactions/*", 404, 10062, applied=True))
    await pub.press(mod, question, "End season 1")
    assert len(announcements(pub)) == 1
