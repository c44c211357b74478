"""Export and erasure, on each engine."""

import gzip
import json
from itertools import groupby
from unittest.mock import AsyncMock

import pytest

from bot.me import personal_data, preferences
from rules.refusal import Refusal
from rules.table import actions
from storage import bulk
from storage.trophies import reigns
from tests.bot.till import ANN, BOB, CID, DAY, NAMES, Till


@pytest.fixture
async def till(database):
    till = Till(database)
    yield till
    assert await till.adds_up()


async def erase(till, user):
    await personal_data.erase(till.context, till.visit(user))


async def exported(till, user):
    return (await personal_data.export(till.context, till.visit(user))).content.decode()


async def test_an_export_has_all_that_is_theirs_and_nobody_elses(till, monkeypatch):
    monkeypatch.setattr(bulk, "PAGE", 2)
    await till.daily(ANN)
    await till.give(ANN, BOB, 25)
    await till.grant(ANN, 5, note='a "prize" 🎲\n')
    await till.win(ANN, BOB, for_the_box=True)
    await till.note(ANN, "a mistake")
    await till.note(BOB, "Roberto swore")
    playing = await till.lobby(ANN, CID, ante=20)
    playing = await till.press(ANN, playing, actions.Start, 1)

    text = await exported(till, ANN)
    data = json.loads(text)
    assert (data["player"]["user_id"], data["player"]["name"]) == (str(ANN), "Annabel")
    assert [line["change"] for line in data["transfers"]] == [-20, 20, -10, 5, -25, 100, 500]
    assert data["wallet"] == 570
    assert data["transfers"][3]["note"] == 'a "prize" 🎲\n'
    assert data["stakes"] == [{"table_number": 2, "amount": 20}]
    assert [(row["reason"], row["used"]) for row in data["allowances"]] == [
        ("daily", 100),
        ("gift", 25),
    ]
    done = [action for action, _ in groupby(move["action"] for move in data["moves"])]
    assert done == ["Join", "Start", "Play", "Join", "Start"]
    assert len(data["reigns"]) == len(data["record"]["results"]) == 1
    assert [action["reason"] for action in data["moderation"]] == ["a mistake"]
    for private in (BOB, CID, NAMES[BOB], NAMES[CID], playing.dice.secret.hex()):
        assert str(private) not in text
    assert str(playing.table.seats[1].entropy) not in text


async def test_an_export_holds_only_a_page_of_a_long_record_at_a_time(till, monkeypatch):
    for rival in (BOB, CID):
        await till.win(ANN, rival)
        await till.note(ANN, "a mistake")
    whole = await exported(till, ANN)
    monkeypatch.setattr(bulk, "PAGE", 1)
    pieces = [piece async for piece in personal_data.as_json(till.context, till.visit(ANN))]
    assert "".join(pieces) == whole
    for field in ('"walkover"', '"by_you"'):
        assert [piece.count(field) for piece in pieces if field in piece] == [1, 1], field


async def test_an_export_makes_way_for_players_before_each_piece(till, monkeypatch):
    await till.win(ANN, BOB)
    monkeypatch.setattr(till.context.writers, "make_way", make_way := AsyncMock())
    rests = [
        make_way.await_count async for _ in personal_data.as_json(till.context, till.visit(ANN))
    ]
    assert len(rests) > 10 and rests[:-1] == list(range(1, len(rests)))


async def test_an_export_tells_player_1_from_player_10(till):
    for user in range(ANN, ANN + 10):
        await till.balance(user)
    sitting = await till.lobby(ANN + 9)
    await till.press(ANN + 9, sitting, actions.Cancel)
    assert json.loads(await exported(till, ANN))["moves"] == []
    moves = json.loads(await exported(till, ANN + 9))["moves"]
    assert [move["action"] for move in moves] == ["Join", "Cancel"]


async def test_asking_for_an_export_stores_nothing(till):
    assert json.loads(await exported(till, ANN))["player"] is None
    assert not any((await till.everything()).values())


async def test_a_large_export_is_compressed_and_a_huge_one_refused(till):
    for _ in range(30):
        await till.give(ANN, BOB, 1)
    plain = await exported(till, ANN)
    packed = await personal_data.export(till.context, till.visit(ANN), largest=len(plain) - 1)
    assert packed.filename == "pubdice.json.gz"
    assert gzip.decompress(packed.content).decode() == plain
    with pytest.raises(Refusal, match="too large"):
        await personal_data.export(till.context, till.visit(ANN), largest=100)


async def test_erasing_leaves_nothing_that_names_them(till):
    await till.daily(ANN)
    await till.give(ANN, BOB, 25)
    gift_key = (await till.rows("transfers"))[-1][2]
    await till.grant(ANN, 5, note="Annabel's birthday")
    await till.grant(BOB, 5, note="for sweeping up")
    await till.win(ANN, BOB, for_the_box=True)
    await preferences.choose(till.context, till.visit(ANN), pings=False, text_board=True)
    await till.bar(ANN)
    await till.note(ANN, "Annabel swore")
    traces = (str(ANN), "Annabel", gift_key)
    stored = repr(await till.everything())
    assert all(trace in stored for trace in traces)

    await erase(till, ANN)

    stored = repr(await till.everything())
    assert not [trace for trace in traces if trace in stored]
    assert "for sweeping up" in stored
    assert (till.server, 1, None, "", 1, 0, 0, 0, 0, None, None, "") in await till.rows("players")
    assert (till.server, "wallet", 1, 0, 0) in await till.rows("accounts")
    assert await till.rows("allowances") == []
    for table in ("standings", "careers"):
        assert {row[1] for row in await till.rows(table)} == {2}
    assert await till.balance(BOB) == 520
    async with till.database.read() as tx:
        assert await reigns.holder(tx, till.server, till.now) is None
    midnight = till.now + DAY / 2
    kept = json.loads(await exported(till, ANN))["erasure"]
    limits = json.dumps({"new-account-stake": [10, midnight]})
    assert await till.rows("erasures") == [
        (till.server, kept["hash"], 1, midnight, midnight, midnight + 30 * 24 * 60 * 60, limits)
    ]


async def test_the_hash_differs_from_server_to_server(till):
    tills = (till, Till(till.database, till.server + 1))
    for each in tills:
        await each.balance(ANN)
        await erase(each, ANN)
    assert len({(await each.rows("erasures"))[0][1] for each in tills}) == 2


async def test_erasing_is_refused_with_a_seat_or_a_bet(till):
    sitting = await till.lobby(ANN, ante=0, channel=77)
    await till.press(BOB, sitting, actions.PlaceBet, 1, 5)
    for user in (ANN, BOB):
        with pytest.raises(Refusal, match="a seat or a bet in <#77>"):
            await erase(till, user)
    await till.press(ANN, sitting, actions.Cancel)
    await erase(till, BOB)
    with pytest.raises(Refusal, match="nothing to erase"):
        await erase(till, BOB)


async def test_erasing_mints_nothing_however_often(till):
    await till.daily(ANN)
    await till.give(ANN, BOB, 500)
    for _ in range(3):
        await erase(till, ANN)
        assert await till.balance(ANN) == 0
        with pytest.raises(Refusal, match="already claimed"):
            await till.daily(ANN)
        await till.give(BOB, ANN, 10)
        with pytest.raises(Refusal, match="0 left today"):
            await till.give(ANN, BOB, 1)
    await erase(till, ANN)
    till.now += DAY / 2
    assert await till.daily(ANN) == 100
    await till.give(ANN, BOB, 100)


async def test_a_claim_that_was_not_made_is_still_there_after_erasing(till):
    await till.balance(ANN)
    await erase(till, ANN)
    assert await till.daily(ANN) == 100


async def test_a_bar_outlasts_erasing_and_an_unbar_outlasts_both(till):
    await till.bar(ANN)
    await erase(till, ANN)
    with pytest.raises(Refusal, match="barred"):
        await till.lobby(ANN, ante=0)
    await till.bar(ANN, False)
    await erase(till, ANN)
    await till.lobby(ANN, ante=0)
