"""Tables that another feature opens, and what it hears of them."""

import pytest

from bot.table.admission import ChannelBusy
from bot.table.news import Happening
from bot.visitor import Place
from rules.table import Terms, Why
from storage import players
from tests.acting import labels

SEATS, STARTED, CLOSED = Happening


@pytest.fixture
def heard(pub):
    heard = []

    async def listener(tx, news):
        heard.append(news)

    pub.bot.landlord.listen(listener)
    return heard


async def open_in(pub, tx, *, seated=False):
    people = [
        await players.enrol(tx, pub.server, u.id, u.name, pub.now) for u in (pub.ann, pub.bob)
    ]
    pair = [person.number for person in people]
    terms, place = Terms("shut-the-box").as_fixture(pair, wait=600), Place(pub.server, pub.here.id)
    return await pub.bot.landlord.open_reserved(tx, place, terms, seated=pair if seated else ())


async def arrange(pub, **how):
    async with pub.database.write(pub.server) as tx:
        sitting = await open_in(pub, tx, **how)
    await pub.wait(10)
    return sitting


async def test_a_fixture_is_posted_pings_once_and_starts_by_itself(pub, heard):
    await arrange(pub)
    await pub.wait(300)
    table, ping = pub.here.history()
    assert f"{pub.ann.mention} and {pub.bob.mention}, your seats" in ping.text
    assert "reserved" in (await pub.press(pub.cid, table, "Join")).text
    for user in pub.ann, pub.bob:
        await pub.press(user, table, "Join")
    assert [news.what for news in heard] == [SEATS, SEATS, STARTED]
    await pub.slash(pub.ann, "table leave")
    assert heard[-1].what is CLOSED and len(heard[-1].sitting.table.winners) == 1
    assert "Rematch" not in labels(pub.table())
    answer = await pub.world.press(pub.bob, pub.table(), "pd:rematch:1")
    assert "no rematch" in answer.message.text


async def test_a_fixture_lapses_and_says_who_sat(pub, heard):
    ann, bob = (await arrange(pub)).table.reserved
    await pub.press(pub.bob, pub.table(), "Join")
    await pub.wait(600)
    table = heard[-1].sitting.table
    assert (table.why, table.people, table.absent) == (Why.LAPSED, (bob,), (ann,))
    assert "not taken in time" in pub.table().text


async def test_the_next_game_can_open_as_the_last_one_closes(pub):
    async def play_again(tx, news):
        if news.what is CLOSED and news.number == 1:
            await open_in(pub, tx, seated=True)

    pub.bot.landlord.listen(play_again)
    await arrange(pub)
    for user in pub.ann, pub.bob:
        await pub.press(user, pub.table(), "Join")
    await pub.slash(pub.ann, "table leave")
    await pub.wait(10)
    assert "Game 2" in pub.table().text and "Roll" in labels(pub.table())


async def test_a_refusal_leaves_the_openers_transaction_usable(pub, heard):
    await pub.lobby("cant-stop", pub.cid)
    async with pub.database.write(pub.server) as tx:
        with pytest.raises(ChannelBusy):
            await open_in(pub, tx, seated=True)
    assert await pub.wallet(pub.ann) == 500 and [news.number for news in heard] == [1]


async def test_a_table_that_is_written_off_is_heard_of_once(pub, heard):
    await arrange(pub)
    async with pub.database.write(pub.server) as tx:
        for _ in range(2):
            await pub.bot.landlord.write_off(tx, pub.server, 1)
    assert [(news.what, news.sitting) for news in heard] == [(CLOSED, None)]
