"""A name is readable, keeps its place, and cannot be taken for another."""

import pytest

from cogs.kit import text
from cogs.kit.escaping import clip
from cogs.kit.voice import Voice, speaking
from storage.players import Person, told_apart
from tests import acting
from tests.storage.leaderboards.regulars import BOX

PERSIAN = "مریم احمدی"
OPEN, CLOSE = "\u2068", "\u2069"


def shown(*names, width=32):
    people = told_apart({n: Person(n, n, name) for n, name in enumerate(names, 1)})
    return [text.name(person, width).replace("\\", "") for person in people.values()]


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800", "\u200b\ufe0f", "\u115f \uffa0", ""])
def test_an_invisible_name_has_a_fallback(name):
    assert shown("Ann", name) == ["Ann", "Player #2"]


@pytest.mark.parametrize("twin", ["Sam", "SAM", "Sam\u200b", "\uff33am", "Sam\u3164", "Sam #1"])
def test_names_that_look_alike_are_numbered(twin):
    assert shown("Sam", twin, "Samuel") == ["Sam #1", f"{twin} #2", "Samuel"]


def test_the_number_outlasts_a_cut():
    assert shown("Wilhelmina", "Wilhelmina", width=8) == ["Wilh… #1", "Wilh… #2"]


def test_nobody_passes_for_a_computer_or_an_erased_player():
    assert shown("🤖 Expert", "A former player") == ["👤 Expert", "A former player #2"]


@pytest.mark.parametrize("width", range(1, 20))
def test_no_cut_leaves_an_isolate_open(width):
    name = text.plain_name(Person(1, 1, PERSIAN))
    for words in (name, f"Go {name} on"):
        cut = clip(words, width)
        assert cut.count(OPEN) == cut.count(CLOSE) and len(cut) <= width


def test_in_persian_a_latin_name_is_isolated_too(monkeypatch):
    monkeypatch.setattr("cogs.kit.text.translate", str)
    with speaking(Voice("fa")):
        assert shown("Ann!") == [f"{OPEN}Ann!{CLOSE}"]


async def test_a_name_that_reads_leftwards_is_isolated_on_every_screen(pub):
    maryam = pub.world.user(PERSIAN)
    table = await pub.lobby(BOX, maryam, pub.ann, pace="quick")
    seen = [str(table.components)]
    seen.append(str((await pub.press(maryam, table, "Start")).components))
    seen.append(str((await pub.finish(maryam, pub.ann)).components))
    for command in ("leaderboard", "stats", "history"):
        seen.append(str((await pub.slash(maryam, command)).components))
    seen.append(str((await pub.slash(maryam, "history", game=1)).components))
    for screen in seen:
        assert PERSIAN[:4] in screen
        assert screen.count(PERSIAN[:4]) == screen.count(f"\\u2068{PERSIAN[:4]}")


async def test_namesakes_are_told_apart_on_a_board(pub, regulars):
    await regulars.enrol(2, name=lambda _: "Sam")
    await regulars.beat(5, 6)
    for command in ("leaderboard", "history"):
        screen = (await pub.slash(pub.ann, command)).text
        assert "Sam \\#5" in screen and "Sam \\#6" in screen


async def test_namesakes_and_a_false_computer_are_told_apart_at_a_table(pub):
    one, other, robot = map(pub.world.user, ("Sam", "Sam", "🤖 Expert"))
    table = await pub.lobby(BOX, one, other)
    assert "Sam \\#1" in table.text and "Sam \\#2" in table.text
    assert "👤 Expert" in (await pub.press(robot, table, "Join")).text


@pytest.mark.parametrize("command", ["help", "history", "leaderboard"])
async def test_any_command_notes_a_new_name(pub, regulars, command):
    await regulars.beat(1, 2)
    pub.world.rename(pub.ann, "Annabel")
    answer = await pub.slash(pub.ann, command)
    assert command == "help" or "Annabel" in answer.text
    assert "🥇 Annabel" in (await pub.slash(pub.bob, "leaderboard")).text


async def test_a_rename_does_not_hold_up_a_press(pub, regulars):
    await regulars.beat(1, 2)
    board = await pub.slash(pub.ann, "leaderboard")
    pub.world.rename(pub.ann, "Annabel")
    async with pub.database.write(pub.server):
        await acting.press(pub.world, pub.ann, board, "Hall of fame")
        assert "No season has ended" in board.text
    await pub.idle()
    assert "🥇 Annabel" in (await pub.slash(pub.bob, "leaderboard")).text
