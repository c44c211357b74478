"""`/games`, and the pings of a game with a long timer."""

import pytest

from cogs.kit.base import PubCog
from cogs.kit.open_games import ListsOpenGames, OpenGame
from tests.acting import make_move, whose_turn

BOX, HOUR = "shut-the-box", 3_600


def said(pub, words):
    return [message for message in pub.here.history() if words in message.content]


async def slow_duel(pub, **options):
    """Returns who is due, and who is not."""
    table = await pub.game(BOX, pub.ann, pub.bob, timer=HOUR, **options)
    due = whose_turn(table, [pub.ann, pub.bob])
    return due, pub.bob if due is pub.ann else pub.ann


async def test_games_lists_mine_with_those_waiting_for_me_first(pub):
    assert "no open games" in (await pub.slash(pub.ann, "games")).text
    snug, yard, den = map(pub.world.channel, ("snug", "yard", "den"))
    await pub.lobby("high-rollers", pub.cid, pub.dee, channel=den)
    lobby = await pub.lobby("cant-stop", pub.bob, pub.ann, channel=snug)
    solo = await pub.game(BOX, pub.ann, channel=yard)
    listed = await pub.slash(pub.ann, "games")
    mine, others = listed.text.split("### Waiting for others")
    assert listed.ephemeral and "High Rollers" not in listed.text
    assert f"/{pub.server}/{yard.id}/{solo.id})** · <#{yard.id}>\n-# Your turn" in mine
    assert f"/{snug.id}/{lobby.id})** · <#{snug.id}>\n-# Not started yet" in others
    assert "Ready for you to start" in (await pub.slash(pub.bob, "games")).text


async def test_games_says_whose_turn_it_is_and_until_when(pub):
    due, other = await slow_duel(pub)
    until = f" · ⏳ <t:{pub.now + HOUR:.0f}:R>"
    assert f"Your turn against {other.name}{until}" in (await pub.slash(due, "games")).text
    assert f"{due.name} to play{until}" in (await pub.slash(other, "games")).text


async def test_games_lists_a_challenge_that_i_have_not_answered(pub):
    await pub.lobby(BOX, pub.ann, against=pub.bob)
    listed = (await pub.slash(pub.bob, "games")).text
    assert listed.startswith("### Waiting for you") and "A seat is kept for you" in listed


async def test_a_feature_adds_its_own_entries(pub):
    class Raffles(PubCog, ListsOpenGames):
        async def open_games(self, tx, server, player):
            return [OpenGame("Raffle", "Pick a ticket", 7, waits_for_me=True, deadline=pub.now)]

    await pub.bot.add_cog(Raffles(pub.bot))
    await pub.game(BOX, pub.ann)
    listed = (await pub.slash(pub.ann, "games")).text
    assert listed.index("Raffle") < listed.index("Shut the Box")


async def test_a_player_is_reminded_once_even_mid_turn_and_across_a_restart(pub):
    due, _ = await slow_duel(pub)
    await pub.wait(600)
    await make_move(pub.world, due, pub.table())
    deadline = pub.now + HOUR
    await pub.wait(2_690)
    assert not said(pub, "runs out"), "the first timer's reminder lapsed with the move"
    await pub.restart()
    await pub.wait(20)
    await pub.wait(800)
    (reminder,) = said(pub, "runs out")
    assert reminder.pings == {due.mention} and f"<t:{deadline:.0f}:R>" in reminder.content


async def test_a_reminder_after_an_outage_gives_the_new_deadline(pub):
    await slow_duel(pub)
    await pub.wait(60)
    deadline = pub.now + HOUR - 60 + 2 * HOUR
    await pub.restart(down_for=2 * HOUR)
    await pub.wait(2)
    assert not said(pub, "runs out")
    await pub.wait(2_700)
    (reminder,) = said(pub, "runs out")
    assert f"<t:{deadline:.0f}:R>" in reminder.content


async def test_the_host_hears_of_each_guest_once(pub):
    table = await pub.lobby(BOX, pub.ann, pub.bob, timer=HOUR)
    await pub.wait(1)
    for label in ("Leave", "Join"):
        await pub.press(pub.bob, table, label)
    await pub.wait(1)
    (notice,) = said(pub, "has joined")
    assert notice.pings == {pub.ann.mention} and "**Bob**" in notice.content


async def test_whoever_was_not_there_is_pinged_with_the_result(pub):
    first, _ = await slow_duel(pub)
    table = await pub.finish(pub.ann, pub.bob)
    await pub.wait(1)
    (notice,) = said(pub, "is over")
    assert notice.pings == {first.mention} and notice.content.endswith(f"/{table.id}")
    assert table.text.splitlines()[0].removeprefix("## 🏆 ") in notice.content


@pytest.mark.parametrize(("timer", "pings"), [(900, True), (HOUR, False)])
async def test_a_fast_game_and_people_without_pings_get_none_of_this(pub, timer, pings):
    for user in (pub.ann, pub.bob):
        await pub.prefer(user, pings=pings)
    table = await pub.lobby(BOX, pub.ann, pub.bob, timer=timer)
    await pub.wait(1)
    await pub.press(pub.ann, table, "Start")
    await pub.wait(timer - 10)
    await pub.finish(pub.ann, pub.bob)
    await pub.wait(1)
    assert not (said(pub, "has joined") or said(pub, "runs out") or said(pub, "is over"))
