"""A lobby waits for hours, calls its host back, and can be found."""

import pytest

from bot import audit, limits
from storage.table import codec

BOX, MINUTE, HOUR = "shut-the-box", 60, 3_600


def joins_told(channel):
    return [message for message in channel.history() if "has joined" in (message.content or "")]


@pytest.mark.parametrize("command", ["play cant-stop", "night start"])
async def test_an_idle_lobby_gives_way_with_every_stake_refunded(pub, command):
    table = await pub.lobby(BOX, pub.ann, pub.bob, ante=10)
    await pub.wait(15 * MINUTE - 1)
    await pub.slash(pub.cid, "bet", player=pub.ann, amount=5)
    assert "busy" in (await pub.slash(pub.dee, command)).text
    await pub.wait(1)
    assert "Dee (host)" in (await pub.slash(pub.dee, command)).text
    await pub.wait(5)
    assert "gave way to a new table. Every stake has been given back." in table.text
    assert [await pub.wallet(user) for user in (pub.ann, pub.bob, pub.cid)] == [500] * 3


async def test_my_own_idle_challenge_does_not_count_against_my_next(pub, monkeypatch):
    monkeypatch.setattr(limits, "TABLES_A_PLAYER", 1)
    monkeypatch.setattr(limits, "TABLES_A_SERVER", 1)
    old = await pub.lobby(BOX, pub.ann, against=pub.bob, ante=300)
    await pub.wait(HOUR)
    assert (await pub.lobby(BOX, pub.ann, against=pub.bob, ante=501)).ephemeral
    await pub.wait(5)
    assert "closed" not in old.text, "a refused opening knocks nothing over"
    assert not (await pub.lobby(BOX, pub.ann, against=pub.bob, ante=300)).ephemeral
    assert await pub.wallet(pub.ann) == 200


async def test_a_lobby_that_waits_for_ready_keeps_its_channel(pub):
    table = await pub.lobby(BOX, pub.ann, against=pub.bob)
    await pub.wait(HOUR)
    await pub.press(pub.bob, table, "Join")
    assert "busy" in (await pub.lobby(BOX, pub.cid)).text
    await pub.wait(10)
    assert not joins_told(pub.here) and "Ready" in pub.here.history()[-1].content


@pytest.mark.rough
@pytest.mark.parametrize("down_for", [0, HOUR])
async def test_out_of_reach_the_host_is_called_and_the_expiry_waits_for_a_press(pub, down_for):
    room = pub.world.channel("snug", parent=pub.here, private=True)
    table = await pub.lobby(BOX, pub.ann, channel=room, ante=10)
    await pub.wait(HOUR)
    await pub.press(pub.bob, table, "Join")
    assert len(joins_told(room)) == 1
    await pub.restart(down_for=down_for)
    for seconds in 12 * HOUR, 1, 1, 10:
        await pub.wait(seconds)
    refused = len(pub.world.rejected)
    for _ in range(3):
        await pub.wait(5 * MINUTE)
    assert await pub.wallet(pub.ann) == 500 and len(pub.world.rejected) == refused
    await pub.press(pub.cid, table, "Join")
    assert "expired" in table.text and await audit.problems(pub.database) == []


@pytest.mark.parametrize("pings", [True, False])
async def test_a_host_who_is_away_is_called_once(pub, pings):
    await pub.prefer(pub.ann, pings=pings)
    table = await pub.lobby(BOX, pub.ann, pub.dee)
    await pub.press(pub.dee, table, "Leave")
    await pub.wait(HOUR)
    assert not joins_told(pub.here), "she was there for Dee"
    for user, label in (pub.bob, "Join"), (pub.bob, "Leave"), (pub.cid, "Join"), (pub.bob, "Join"):
        await pub.press(user, table, label)
    await pub.wait(10)
    told = [(notice.pings, "**Bob**" in notice.content) for notice in joins_told(pub.here)]
    assert told == [({pub.ann.mention}, True)] * pings


async def test_games_lists_what_i_could_join_or_watch_after_my_own(pub):
    names = ("own", "open", "game", "full", "kept", "removed", "hidden")
    rooms = {name: pub.world.channel(name) for name in names}
    rooms["private"] = pub.world.channel("private", parent=pub.here, private=True)
    pub.world.hide(rooms["hidden"], pub.ann)
    await pub.idle()
    await pub.lobby(BOX, pub.ann, channel=rooms["own"])
    lobby = await pub.lobby(BOX, pub.bob, channel=rooms["open"], ante=10)
    await pub.game(BOX, pub.bob, pub.cid, channel=rooms["game"])
    await pub.lobby("canoga", pub.bob, pub.cid, channel=rooms["full"])
    await pub.lobby(BOX, pub.bob, channel=rooms["kept"], against=pub.cid)
    unwelcome = await pub.lobby(BOX, pub.bob, pub.ann, channel=rooms["removed"])
    await pub.option(pub.bob, unwelcome, "Ann")
    for name in "hidden", "private":
        await pub.lobby(BOX, pub.bob, channel=rooms[name])
    listed = (await pub.slash(pub.ann, "games")).text
    assert [name for name, room in rooms.items() if f"<#{room.id}>" in listed] == [*names[:3]]
    _, to_join, to_watch = listed.split("### You could ")
    assert f"/{lobby.id})" in to_join and "Bob · 1 of 8 seats · ante 10" in to_join
    assert "Bob and Cid" in to_watch or "Cid and Bob" in to_watch


async def test_games_reads_only_the_tables_that_it_lists(pub, monkeypatch):
    for n in range(8):
        await pub.lobby(BOX, pub.bob, channel=pub.world.channel(f"open-{n}"))
    await pub.lobby(BOX, pub.bob, against=pub.cid)
    await pub.slash(pub.ann, "balance")
    decoded, decode = [], codec._table_adapter
    monkeypatch.setattr(codec, "_table_adapter", lambda game: decoded.append(game) or decode(game))
    assert (await pub.slash(pub.ann, "games")).text.count("1 of 8 seats") == 5
    assert len(decoded) <= 5
