"""`pubdice player export|erase USER_ID`."""

import json

import pytest

from bot.cli import main, player
from bot.me import personal_data
from rules.table import actions
from tests.bot.till import ANN, BOB, CID, SERVER, Till


@pytest.fixture
async def tills(database):
    tills = [Till(database, SERVER + n) for n in range(3)]
    for till in tills[:2]:
        await till.win(ANN, BOB)
    await tills[2].balance(BOB)
    return tills


async def exported(url, user, capsys):
    capsys.readouterr()
    assert await player.export(url, user) == 0
    return json.loads(capsys.readouterr().out)["servers"]


async def test_an_export_has_what_each_server_would_give(tills, database_url, capsys):
    own = [await personal_data.export(till.context, till.visit(ANN)) for till in tills[:2]]
    assert await exported(database_url, ANN, capsys) == [json.loads(o.content) for o in own]
    assert await exported(database_url, CID, capsys) == []


async def test_erasing_reaches_every_server_and_waits_for_a_seat(tills, database_url, capsys):
    lobby = await tills[1].lobby(BOB, ANN)
    assert await player.erase(database_url, ANN) == 1
    assert f"Server {SERVER + 1}: not erased" in capsys.readouterr().out
    await tills[1].press(ANN, lobby, actions.Leave)
    assert await player.erase(database_url, ANN) == 0
    left = await exported(database_url, ANN, capsys)
    assert [(each["player"], bool(each["erasure"])) for each in left] == [(None, True)] * 2
    assert len(await exported(database_url, BOB, capsys)) == 3
    assert await tills[0].adds_up()
    assert await player.erase(database_url, ANN) == 0
    assert "nothing was erased" in capsys.readouterr().out


@pytest.mark.parametrize("typed", ["Annabel", "0", "9" * 19, "1.5"])
def test_what_is_no_user_id_is_refused(typed, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["player", "erase", typed])
    assert "Copy User ID" in capsys.readouterr().err
