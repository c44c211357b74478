import pytest

from tests import acting
from tests.cogs.daily.playing import DAY, erase, exported, new_account, play, stored
from tests.wire import Fault, Perm


def recaps(pub):
    channels = pub.world.channels.values()
    return [m for c in channels for m in c.history() if "players finished" in m.text]


async def posted_in(pub):
    await pub.wait(DAY)
    return [message.channel for message in recaps(pub)]


def refusals(pub):
    codes = [call.code for call in pub.world.rejected]
    pub.world.rejected.clear()
    return codes


async def play_in(pub, *channels):
    for user, channel in zip((pub.ann, pub.bob, pub.cid, pub.dee), channels, strict=False):
        await play(pub, user, -1, channel)


async def test_it_names_the_leaders_the_expert_and_the_streak_and_pings_nobody(pub):
    await play(pub, pub.cid, -1)
    await pub.slash(pub.dee, "play daily")
    assert await posted_in(pub) == []
    for user, choice in ((pub.ann, 0), (pub.bob, 0), (pub.cid, -1)):
        await play(pub, user, choice)
    assert await posted_in(pub) == [pub.here]
    (recap,), (ann, _), (cid, _) = recaps(pub), await stored(pub, 3), await stored(pub, 5)
    leaders = "Ann and Bob" if ann.total < cid.total else "Cid"
    assert f"**{min(ann.total, cid.total)} points** · {leaders}" in recap.text
    assert f"expert scored **{ann.verdict.expert}**" in recap.text
    assert "**2 days** · Cid" in recap.text and "3 players" in recap.text
    assert not recap.pings and not recap.ephemeral
    assert acting.labels(await pub.press(pub.dee, recap, "Play today's box")) == [
        "Roll",
        "How to play",
    ]


async def test_it_is_posted_once_under_its_date_whoever_closes_the_day(pub):
    await play_in(pub, pub.here, pub.here)
    await pub.restart(down_for=5 * DAY)
    await pub.slash(pub.cid, "play daily")
    assert await posted_in(pub) == await posted_in(pub) == [pub.here]
    assert "2027-01-15" in recaps(pub)[0].text and "Ann and Bob" in recaps(pub)[0].text


async def test_a_crowd_of_leaders_is_cut_short(pub, monkeypatch):
    monkeypatch.setattr("cogs.daily.screens._MOST_NAMED", 2)
    await play_in(pub, *[pub.here] * 3)
    await pub.wait(DAY)
    assert "Ann and Bob\n-# and 1 more" in recaps(pub)[0].text


async def test_it_can_be_turned_off_and_speaks_the_servers_language(pub):
    await play_in(pub, pub.here, pub.here)
    await pub.configure(daily_recap=False)
    assert await posted_in(pub) == []
    await play_in(pub, pub.here, pub.here)
    await pub.configure(language="de")
    await pub.wait(DAY)
    recap = pub.here.history()[-1]
    assert not recap.ephemeral and "2027-01-16" in recap.text and "Ann und Bob" in recap.text


@pytest.mark.parametrize("gone", ["barred", "departed", "erased"])
async def test_it_leaves_out_those_who_are_off_the_boards(pub, gone):
    await play_in(pub, pub.world.channel("corner"), pub.here, pub.world.channel("snug"))
    await (erase(pub, pub.ann) if gone == "erased" else pub.prefer(pub.ann, **{gone: True}))
    assert await posted_in(pub) == [pub.here]
    assert "· Bob and Cid" in recaps(pub)[0].text and "2 players" in recaps(pub)[0].text


async def test_a_channel_counts_with_its_threads_and_the_busiest_of_them_gets_it(pub):
    snug = pub.world.channel("snug")
    thread = pub.world.channel("thread", parent=snug)
    await play_in(pub, pub.here, snug, thread, thread)
    assert await posted_in(pub) == [thread]


async def test_a_private_thread_gives_way_to_its_channel(pub):
    thread = pub.world.channel("thread", parent=pub.here, private=True)
    await play_in(pub, thread, thread)
    assert await posted_in(pub) == [pub.here] and refusals(pub) == [50001]


@pytest.mark.parametrize(
    ("how", "refused"), [("deleted", [10003]), ("forbidden", [50013]), ("not for games", [])]
)
async def test_the_next_channel_will_do(pub, how, refused):
    snug = pub.world.channel("snug")
    await play_in(pub, pub.here, snug, snug)
    if how == "deleted":
        pub.world.delete_channel(snug)
    elif how == "forbidden":
        snug.bot_permissions &= ~Perm.SEND_MESSAGES
    else:
        await pub.configure(channels=(pub.world.channel("games").id, pub.here.id))
    assert await posted_in(pub) == [pub.here] and refusals(pub) == refused


async def test_a_passing_failure_does_not_move_it(pub):
    await play_in(pub, pub.here, pub.world.channel("snug"))
    pub.world.inject(Fault("POST /channels/*/messages", 400, 0))
    assert await posted_in(pub) == []
    assert await posted_in(pub) == [pub.here]


async def test_new_accounts_choose_the_channel_only_when_nobody_else_does(pub):
    corner = pub.world.channel("corner")
    spares = [new_account(pub, name) for name in ("One", "Two")]
    for spare in spares:
        await play(pub, spare, -1, corner)
    await play_in(pub, pub.here)
    assert await posted_in(pub) == [pub.here]
    for spare in spares:
        await play(pub, spare, -1, corner)
    assert await posted_in(pub) == [pub.here, corner]


async def test_the_channel_is_exported_and_kept_only_until_an_erasure_or_the_days_end(pub):
    async def kept():
        async with pub.database.read() as tx:
            return await tx.value("SELECT COUNT(channel_id) FROM daily_attempts")

    await play_in(pub, pub.here, pub.here)
    assert (await exported(pub, pub.ann))["daily_attempts"][0]["channel_id"] == str(pub.here.id)
    await erase(pub, pub.ann)
    assert await kept() == 1
    assert await posted_in(pub) == [] and await kept() == 0
