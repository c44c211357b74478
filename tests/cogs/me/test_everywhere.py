"""`/me export` and `/me erase` for every pub at once, from the bot's own DM."""

import json

import pytest

from bot.me import personal_data
from bot.visitor import Place, Visitor
from storage.database import Unavailable
from storage.me import personal
from tests.acting import labels

ALL = "Every server and chat"
ELSEWHERE = 5 << 22
"""A server that this process has never heard of."""


@pytest.fixture
async def pubs(pub):
    """Ann plays in a server, a DM with Bob and a server elsewhere. She is now in the bot's DM."""
    home = pub.server
    await pub.slash(pub.ann, "daily")
    pub.move_to(pub.chat(pub.ann, pub.bob))
    await pub.slash(pub.ann, "daily")
    async with pub.database.write(ELSEWHERE) as tx:
        await pub.bot.context.enrol(tx, Visitor(pub.ann.id, "Ann", Place(ELSEWHERE, 1), 1))
    found = [pub.server, ELSEWHERE, home]
    pub.move_to(pub.chat(pub.ann))
    return found


async def where_ann_plays(pub):
    async with pub.database.read() as tx:
        return await personal.servers_of(tx, pub.ann.id)


async def erase_all(pub):
    question = await pub.press(pub.ann, await pub.slash(pub.ann, "me erase"), ALL)
    assert "every server and chat?" in question.text
    return (await pub.press(pub.ann, question, "Erase my data")).text


async def test_one_pubs_export_names_no_other_and_the_whole_has_them_all(pub, pubs):
    own = await pub.slash(pub.ann, "me export")
    assert not any(str(abs(other)) in own.files[0].data.decode() for other in pubs)
    whole = await pub.press(pub.ann, own, ALL)
    exported = json.loads(whole.files[0].data)["servers"]
    assert whole.ephemeral and [int(each["server_id"]) for each in exported] == pubs
    assert [each["wallet"] for each in exported] == [600, 500, 600]


async def test_it_is_offered_nowhere_else(pub, pubs):
    pub.move_to(pub.world.channels[-pubs[0]])
    for command in ("me export", "me erase"):
        answer = await pub.slash(pub.ann, command)
        assert ALL not in labels(answer)
    for custom_id in ("pd:export-all", f"pd:erase-all:{pub.ann.id}"):
        forged = await pub.world.press(pub.ann, answer, custom_id)
        assert not forged.message.files
    assert await where_ann_plays(pub) == pubs


async def test_erasing_says_where_a_seat_or_a_bar_stood_in_the_way(pub, pubs, mod):
    chat, _, home = pubs
    friends = pub.world.channels[-chat]
    table = await pub.lobby("canoga", pub.ann, channel=friends)
    await pub.slash(mod, "admin bar", pub.world.guilds[0].channels[0], player=pub.ann, reason="No")
    done, staked, barred = (await erase_all(pub)).replace("Erased, but", "**Not").split("**Not")
    assert "in 2 servers and chats" in done and f"@me/{friends.id}" in staked
    assert "bar still stands" in barred and pub.bot.get_guild(home).name in barred
    assert await where_ann_plays(pub) == [chat]

    await pub.press(pub.ann, table, "Leave")
    assert await erase_all(pub) == "Your data has been erased in 1 server or chat."
    assert await erase_all(pub) == "Nothing was erased."


async def test_a_pub_that_fails_is_named_and_stops_no_other(pub, pubs, monkeypatch):
    erase = personal_data.erase

    async def failing(context, visitor):
        if visitor.server == ELSEWHERE:
            raise Unavailable("It is away.")
        return await erase(context, visitor)

    monkeypatch.setattr(personal_data, "erase", failing)
    report = await erase_all(pub)
    assert "Perhaps not erased" in report and report.endswith(f"/channels/{ELSEWHERE}")
    assert await where_ann_plays(pub) == [ELSEWHERE]
