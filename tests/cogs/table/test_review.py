"""`Review`, as a player reads it."""

import asyncio
import re

import pytest

from rules.games import GAMES
from tests import acting
from tests.acting import labels

BOX = "shut-the-box"


async def played_badly(pub, game, *players, **options):
    """Every move on offer is taken in rotation."""
    table = await pub.game(game, *players, **options)
    for count in range(24):
        if moves := acting.moves_on(table):
            user = acting.whose_turn(table, players)
            await pub.world.click(user, table, custom_id=moves[count % len(moves)].custom_id)
            await pub.idle()
    return await pub.finish(*players)


@pytest.mark.parametrize("game", GAMES)
async def test_a_costly_decision_is_shown_and_leads_to_its_move_in_the_replay(pub, game):
    await pub.prefer(pub.ann, text_board=True)
    await pub.prefer(pub.bob, text_board=True)
    options = {BOX: {"rounds": 3}}.get(game, {})
    table = await played_badly(pub, game, pub.ann, pub.bob, **options)
    review = await pub.press(pub.bob, table, "Review")
    words = review.text
    assert review.ephemeral and "```" in words and not review.files
    assert re.search(r"(Luck|Choices) decided it", words)
    assert re.search(r"💡 \*\*.+\*\* would (save [\d.]+ points?|add \d\d?\.\d%)", words), words
    assert not re.search(r"[-+−]\d+\.\d", words)

    move, chosen = re.search(r"Move (\d+)", words)[1], re.search(r"Chose (.+)", words)[1]
    replay = await pub.press(pub.bob, review, "See in replay")
    assert f"Move {move} of" in replay.text and review.text == words
    assert chosen == "**Roll**" or f"**Bob** chose {chosen}" in replay.text


async def test_the_figures_add_up_and_the_decisions_get_cheaper(pub):
    table = await played_badly(pub, BOX, pub.ann, rounds=4)
    review = await pub.press(pub.cid, table, "Review")
    assert len(review.files) == 1
    score, par, how, luck, choices = re.search(
        r"Ann\*\*: (\d+) points, where par is (\S+)\n🎲 Luck (\w+) (\S+) .*\n🧠 Choices cost (\S+)",
        review.text,
    ).groups()
    sign = {"cost": 1, "saved": -1}[how]
    assert float(par) + sign * float(luck) + float(choices) == pytest.approx(float(score))
    assert f"**{score}**" in table.text

    costs, pages = [], []
    while True:
        pages.append(review.text)
        costs.append(float(re.search(r"would save (\S+)", review.text)[1]))
        if "Next ▶" not in labels(review):
            break
        await pub.press(pub.cid, review, "Next ▶")
    assert len(costs) > 1 and costs == sorted(costs, reverse=True)
    assert f"{len(costs)} of {len(costs)}" in review.text
    assert any("the next roll gets stuck" in page for page in pages)


async def test_a_forfeit_is_put_down_to_neither_luck_nor_choices(pub):
    table = await pub.game(BOX, pub.ann, pub.bob)
    await pub.finish(pub.ann, pub.bob, moves=2)
    await pub.world.press(pub.bob, await pub.press(pub.bob, table, "Resign"), "pd:resign-yes:1")
    await pub.wait(2)
    assert "**Bob** forfeited" in (await pub.press(pub.ann, pub.table(), "Review")).text


async def test_a_review_is_worked_out_once_however_many_press(pub, monkeypatch):
    await pub.game(BOX, pub.ann, pub.bob)
    table = await pub.finish(pub.ann, pub.bob)
    ask, asked = pub.bot.workers.ask_in_parts, []

    def counted(work, *arguments, server):
        asked.append((work.__name__, server))
        return ask(work, *arguments, server=server)

    monkeypatch.setattr(pub.bot.workers, "ask_in_parts", counted)
    crowd = [pub.ann, pub.bob, *(pub.world.user(f"Fan {n}") for n in range(8))]
    answers = await asyncio.gather(*(pub.press(user, table, "Review") for user in crowd))
    assert all("Review of game 1" in answer.text for answer in answers)
    assert asked == [(name, pub.server) for name in ("steps_in_parts", "review", "review")]
