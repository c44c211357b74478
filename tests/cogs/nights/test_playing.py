"""Playing at once: pub nights and the four-sided box."""

import asyncio
import itertools
import re

from cogs.kit.messenger import CROWD_GAP
from tests.acting import is_over, labels, make_move, moves_on, press


async def night(pub, host, *guests, **options):
    table = await pub.slash(host, "night start", **options)
    await asyncio.gather(*(press(pub.world, guest, table, "Join") for guest in guests))
    await pub.idle()
    return table


async def begin(pub, host):
    await pub.press(host, pub.table(), "Start")
    await pub.wait()
    return pub.table()


async def play_turn(pub, user, board):
    heading = board.displays[0]
    while moves_on(board) and board.displays[0] == heading:
        await make_move(pub.world, user, board)
    await pub.idle()


async def test_everyone_has_a_private_board_that_no_other_makes_stale(pub):
    players = pub.ann, pub.bob, pub.cid
    await night(pub, *players, rounds=2)
    table = await begin(pub, pub.ann)
    assert table.pings == {user.mention for user in players} and labels(table) == [
        "My board",
        "How to play",
        "Resign",
    ]
    boards = [await pub.press(user, table, "My board") for user in players]
    assert all(board.ephemeral for board in boards)
    await play_turn(pub, pub.ann, boards[0])
    await pub.press(pub.bob, boards[1], "Roll")
    assert "rolled" in boards[1].text
    assert (await pub.press(pub.bob, table, "My board")).buttons == boards[1].buttons
    assert "no board" in (await pub.press(pub.dee, table, "My board")).text


async def test_a_rounds_scores_show_only_when_it_is_complete(pub):
    await night(pub, pub.ann, pub.bob, rounds=2)
    table = await begin(pub, pub.ann)
    anns, bobs = [await pub.press(user, table, "My board") for user in (pub.ann, pub.bob)]
    await play_turn(pub, pub.ann, anns)
    assert table.displays[1].splitlines() == ["✅ Ann", "🎲 **Bob**"]
    assert "Waiting" in anns.text
    await play_turn(pub, pub.bob, bobs)
    scores = (await pub.bot.landlord.look(pub.server, 1)).table.match.position.scores
    assert f"**Ann** · {scores[0][0]}" in table.text and "Round 2 of 2" in table.text
    assert labels(anns) == ["Roll", "How to play"], "a waiting board turns over by itself"


async def test_one_timer_covers_the_round_and_only_idlers_are_pinged(pub):
    await night(pub, pub.ann, pub.bob, timer=60, rounds=3)
    table = await begin(pub, pub.ann)
    board = await pub.press(pub.ann, table, "My board")
    await pub.wait(59)
    assert not table.deleted
    await pub.press(pub.ann, board, "Roll")
    await pub.wait(1)
    assert "Round 2" in table.text and "**Bob** · 45" in table.text
    await pub.press(pub.ann, board, "Roll")
    await pub.wait(20)
    assert pub.table().pings == {pub.bob.mention}


async def test_the_public_message_is_edited_at_most_every_two_seconds(pub):
    pub.painter.messenger.crowd_gap = CROWD_GAP
    table = await pub.slash(pub.ann, "night start")
    for n in range(12):
        await press(pub.world, pub.world.user(f"Guest{n}"), table, "Join")
    await pub.idle()
    drawn = [
        call for call in pub.world.calls if "seats" in str(call.body) and "Pub" in str(call.body)
    ]
    assert "13 of 50" in table.text and table.edits < 12
    assert all(b.at - a.at >= CROWD_GAP for a, b in itertools.pairwise(drawn))


async def test_fifty_long_names_and_a_full_side_pool_fit(pub):
    crowd = [pub.world.user(f"{n:03}{'_*' * 15}"[:32]) for n in range(100)]
    players = crowd[:50]
    await night(pub, *players, rounds=1, ante=10, prizes="50/30/20", pace="quick")
    for first in range(0, 100, 10):  # a slow machine would tell a bigger crowd that it is busy
        await asyncio.gather(
            *(
                pub.world.slash(user, pub.here, "bet", player=players[n % 50], amount=400 + n % 7)
                for n, user in enumerate(crowd[first : first + 10], first)
            )
        )
    await pub.idle()
    assert all(f"{n:03}" in pub.table().text for n in range(50))
    table = await begin(pub, players[0])
    assert len(table.pings) == 50
    for user in players[:3]:
        await play_turn(pub, user, await pub.press(user, table, "My board"))
    assert all(f"{n:03}" in table.text for n in range(50))
    await pub.wait(120)
    assert is_over(table) and table.files
    pages = await press(pub.world, crowd[-1], table, "Full results")
    await pub.idle()
    everything = "\n".join(page.text for page in (pages.message, *pages.followups))
    assert everything.count(" on ") == 100 and "Tonight" not in everything


async def test_a_result_shows_the_podium_and_keeps_the_rest_a_press_away(pub):
    crowd = [pub.ann, pub.bob, pub.cid, pub.dee, pub.world.user("Eve")]
    await night(pub, *crowd, limit=30, ties="playoff", pace="quick")
    await begin(pub, pub.ann)
    while not is_over(table := pub.table()):
        for user in crowd:
            if not is_over(table):
                await play_turn(pub, user, await pub.press(user, table, "My board"))
    position = (await pub.bot.landlord.look(pub.server, 1)).table.match.position
    full = (await pub.press(pub.dee, table, "Full results")).text
    *places, league = full.splitlines()
    assert len(places) == 5 and "\n".join(places[:3]) in table.text
    assert league == "-# League points: Cid +7 · Ann +3 · Bob +2 · Eve +1"
    assert "League points: Cid +7 · Ann +3 · Bob +2\n" in table.text
    assert full.splitlines()[-1] not in table.text and "Tonight" not in table.text
    early = {n: len(own) for n, own in enumerate(position.scores) if len(own) <= position.round}
    assert early
    for seat, rounds in early.items():
        assert f"{crowd[seat].name} · {position.total(seat)} points · out in round {rounds}" in full


async def test_play_off_points_are_kept_out_of_the_totals(pub):
    await night(pub, pub.ann, pub.bob, rounds=1, ties="playoff")
    table = await begin(pub, pub.ann)
    await pub.world.click(pub.ann, await pub.press(pub.ann, table, "My board"), label="Roll")
    await pub.wait(121)
    await play_turn(pub, pub.ann, await pub.press(pub.ann, pub.table(), "My board"))
    await pub.wait(121)
    assert re.search(r"🥇 Ann · 45 points · play-off \d+\n", pub.table().text)


async def test_tonights_standings_run_over_rematches(pub):
    await night(pub, pub.ann, pub.bob, pub.cid)
    for quitters in ((pub.cid, pub.bob), (pub.ann, pub.cid)):
        table = await begin(pub, pub.ann)
        for user in quitters:
            await pub.slash(user, "table leave")
        for user in (pub.ann, pub.bob, pub.cid):
            await pub.press(user, table, "Rematch")
    tonight = table.text.partition("Tonight, over 2 games**\n")[2].splitlines()[:3]
    assert tonight == ["🥇 Bob · 3 points, 1 win", "🥈 Ann · 2 points, 1 win", "🥉 Cid · 1 point"]


async def test_four_boxes_share_one_public_picture(pub):
    table = await pub.lobby("shut-the-box", pub.ann, pub.bob, variant="fecha-a-caixa")
    for label in ("Add computer", "Start"):
        await pub.press(pub.ann, table, label)
    before = table.files[0].data
    for user in (pub.bob, pub.ann):
        await play_turn(pub, user, await pub.press(user, table, "My board"))
    assert table.files[0].data != before
    assert is_over(await pub.finish())
