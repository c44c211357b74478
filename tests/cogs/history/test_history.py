import re

import pytest

from bot.limits import COSTLY_COMMANDS_A_MINUTE
from rules.games import GAMES
from rules.record import check, fingerprint, loads
from rules.table import Why, actions
from tests.acting import labels
from tests.cogs.leaderboards.browsing import forge, pick
from tests.storage.leaderboards.regulars import BOX
from tests.wire.model import Perm


def move_shown(message):
    return tuple(
        int(n.replace(",", "")) for n in re.findall(r"Move (\S+) of (\S+)", message.text)[0]
    )


def games_listed(message):
    return [int(number) for number in re.findall(r"\*\*Game (\d+)", message.text)]


async def test_games_are_listed_in_pages_and_by_player(pub, regulars):
    for number in range(1, 11):
        await regulars.walkover(1, 2 if number > 2 else 3)
    past = await pub.slash(pub.ann, "history")
    assert past.ephemeral and games_listed(past) == [10, 9, 8, 7, 6, 5, 4, 3]
    assert "Ann, Bob" in past.text and labels(past) == ["Older"]
    assert games_listed(await pub.press(pub.ann, past, "Older")) == [2, 1]
    assert games_listed(await pub.press(pub.ann, past, "Newer"))[0] == 10
    assert games_listed(await pub.slash(pub.ann, "history", player=pub.cid)) == [2, 1]
    await pick(pub, pub.ann, past, "Game 9 · Shut the Box")
    assert "**Bob** left.\n🏳️ **Ann** has a walkover" in (await pub.press(pub.ann, past, "▶")).text


@pytest.mark.parametrize("game", GAMES)
async def test_every_game_can_be_stepped_through_and_jumped_about_in(pub, regulars, game):
    sitting = await regulars.game(game, 1, 2)
    replay = await pub.slash(pub.cid, "history", game=sitting.number)
    first_board = replay.files[0].data
    assert replay.ephemeral and move_shown(replay)[0] == 0
    assert "rolled" in (await pub.press(pub.cid, replay, "▶")).text or game == "high-rollers"
    assert move_shown(await pub.press(pub.cid, replay, "Turn ▶"))[0] > 1
    assert move_shown(await pub.press(pub.cid, replay, "◀ Turn"))[0] == 1
    at, total = move_shown(await pick(pub, pub.cid, replay, "The end"))
    assert at == total and "won." in replay.text and replay.files[0].data != first_board
    assert move_shown(await pub.press(pub.cid, replay, "◀"))[0] == total - 1


async def test_fast_stepping_meets_no_throttle(pub, regulars):
    await regulars.game(BOX, 1, 2, rounds=8)
    pub.here.bot_permissions &= ~Perm.ATTACH_FILES
    replay = await pub.slash(pub.ann, "history", game=1)
    for move in range(1, 2 * COSTLY_COMMANDS_A_MINUTE):
        assert move_shown(await pub.press(pub.ann, replay, "▶"))[0] == move
    assert not replay.files


async def test_a_full_pub_night_can_be_followed_one_player_at_a_time(pub, regulars):
    await regulars.enrol(46, name=lambda number: f"{'_*' * 14}{number}")
    await regulars.game(BOX, *range(1, 51), night=True, rounds=1)
    replay = await pick(pub, pub.ann, await pub.slash(pub.ann, "history", game=1), "Dee")
    for _ in range(2):
        assert "**Dee**" in (await pub.press(pub.ann, replay, "▶")).text
    assert sum(len(menu["options"]) for menu in replay.selects[1:]) == 51
    assert "won." in (await pick(pub, pub.ann, replay, "The end")).text


async def test_a_computers_moves_can_be_followed(pub, regulars):
    await regulars.game(BOX, 1, computers=1, variant="fecha-a-caixa")
    replay = await pub.slash(pub.ann, "history", game=1)
    (computer,) = (o["label"] for o in replay.selects[1]["options"] if "🤖" in o["label"])
    await pick(pub, pub.ann, replay, computer)
    assert f"**{computer}** rolled" in (await pub.press(pub.ann, replay, "▶")).text


async def test_forged_moves_seats_and_players_are_refused(pub, regulars):
    await regulars.walkover(1, 2)
    replay = await pub.slash(pub.ann, "history", game=1)
    for forged in ("replay:1:-1:2:x", "replay:1:-1:-1:x", "replay:1:2:0:x", "past:99:0"):
        assert "not a button" in (await forge(pub, pub.ann, replay, f"pd:{forged}")).text
    assert replay.edits == 0


async def test_verify_attaches_the_record_of_this_channels_last_game(pub):
    assert "No game has finished in this channel" in (await pub.slash(pub.ann, "verify")).text
    table = await pub.game(BOX, pub.ann, pub.bob)
    await pub.finish(pub.ann, pub.bob)
    await pub.game(BOX, pub.ann, pub.bob)
    proof = await pub.slash(pub.cid, "verify")
    (file,) = proof.files
    record = loads(file.data)
    check(record)
    assert file.name == "pubdice-game-1.json" and record["commitment"][:12] in table.text
    for value in (record["commitment"], record["secret"], fingerprint(record)):
        assert f"`{value}`" in proof.text
    dice = sum(len(event.get("dice", ())) for event in record["events"])
    assert "Checked just now" in proof.text and f"all {dice} dice" in proof.text
    assert "no seat" in proof.text and "pubdice verify" not in proof.text
    assert "**seat 1**" in (await pub.slash(pub.bob, "verify")).text


@pytest.mark.rough
async def test_verify_fails_a_game_whose_secret_was_changed(pub, caplog):
    await pub.game(BOX, pub.ann, pub.bob)
    await pub.finish(pub.ann, pub.bob)
    async with pub.database.write(pub.server) as tx:
        await tx.run("UPDATE tables SET secret = ?", "ab" * 32)
    proof = await pub.slash(pub.ann, "verify")
    assert "fails its check" in proof.text and not proof.files
    assert "Game 1" in caplog.text


async def test_verify_says_what_it_needs_to_attach_the_record(pub, regulars):
    await regulars.walkover(1, 2)
    pub.here.bot_permissions &= ~Perm.ATTACH_FILES
    proof = await pub.press(pub.ann, await pub.slash(pub.ann, "history", game=1), "Verify")
    assert not proof.files and "Attach Files" in proof.text


@pytest.mark.parametrize("command", ["verify", "history"])
async def test_only_a_settled_game_gives_up_its_secret(pub, regulars, command):
    sitting = await regulars.start(BOX, 1, 2)
    answer = await pub.slash(pub.ann, command, game=1)
    assert "has not finished" in answer.text and not answer.files
    await regulars.act(sitting, actions.CallOff(Why.MODERATOR))
    assert "called off" in (await pub.slash(pub.ann, command, game=1)).text


async def test_the_list_names_nights_and_computers(pub, regulars):
    await regulars.game(BOX, 1, 2, night=True)
    sitting = await regulars.game(BOX, 1, computers=1)
    text = (await pub.slash(pub.ann, "history")).text
    assert "Game 1 · Pub night" in text and "Game 2 · Shut the Box" in text
    solo = text.splitlines()[2]
    assert ", 🤖 " in solo and "🏆" in solo
    assert ("Ann🏆" in solo) == (1 in sitting.table.winners)


async def test_a_replay_leads_back_to_the_list_that_it_came_from(pub, regulars):
    await regulars.game(BOX, 1, 2)
    await regulars.game(BOX, 3, 4)
    past = await pub.slash(pub.ann, "history", player=pub.bob)
    await pick(pub, pub.ann, past, "Game 1 · Shut the Box")
    await pub.press(pub.ann, past, "▶")
    await pick(pub, pub.ann, past, "The end")
    await pub.press(pub.ann, past, "Back to the list")
    assert "Past games · Bob" in past.text and "Game 2" not in past.text
