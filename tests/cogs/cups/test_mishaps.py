"""Whatever goes wrong, a cup goes on to a winner or a refund."""

import pytest

from bot import audit
from bot.cups.kind import Cups
from bot.kinds import new_context
from bot.me import personal_data
from bot.visitor import Place, Visitor
from rules.cups import Ending, Phase, Stage, Why
from storage.servers import ServerSettings
from tests import acting

START = ServerSettings.starting_tokens


async def test_whoever_sits_down_goes_through_and_an_outage_is_not_counted(pub, knockout):
    await knockout.start(4, ante=10)
    (thread, keen, _), _ = await knockout.tables()
    await knockout.sit(thread, keen)
    await pub.restart(down_for=3_600)
    await pub.wait(500)
    assert len(await knockout.tables()) == 2
    await pub.wait(101)
    assert await pub.wallet(keen) == START + 30
    assert "not on the Cups board" in knockout.message.text


async def test_if_nobody_sits_down_every_ante_comes_back(pub, knockout):
    await knockout.start(4, ante=10)
    await pub.wait(601)
    assert await knockout.wallets() == [START] * 4
    assert "called off" in knockout.message.text


@pytest.mark.parametrize(("moves", "counts"), [(0, False), (2, True)])
async def test_leaving_the_final_loses_it_and_the_second_prize(pub, knockout, moves, counts):
    await knockout.start(3, ante=10, prizes="70/30", rounds=3)
    await knockout.resign(*(await knockout.tables())[0])
    ((thread, *pair),) = await knockout.tables()
    await knockout.sit(thread, *pair)
    await pub.wait()
    leaver = acting.whose_turn(acting.table_in(thread), pair)
    await knockout.play(thread, *pair, moves=moves)
    mine = await pub.press(leaver, knockout.message, "My match")
    await pub.press(leaver, await pub.press(leaver, mine, "Leave"), "Leave the cup")
    await pub.wait(5)
    assert await knockout.wallets() == [START - 10, START - 10, START + 20]
    assert await pub.wallet(leaver) == START - 10
    assert (await knockout.cup()).counts is counts
    assert not await pub.bot.landlord.look_in(pub.server, thread.id)


async def test_a_bar_loses_the_match(pub, knockout, mod):
    await knockout.start(4)
    (thread, barred, _), _ = await knockout.tables()
    await pub.slash(mod, "admin bar", player=barred)
    await pub.wait(5)
    await pub.wait(5)
    match = (await knockout.cup()).matches[0]
    assert (match.ending, match.winner) == (Ending.LEFT, match.players[1])
    assert any("no longer needed" in message.text for message in thread.history())


async def test_an_erasure_from_the_terminal_needs_no_running_bot(pub, knockout):
    await knockout.start(4, ante=10)
    (_, erased, _), _ = await knockout.tables()
    visitor = Visitor(erased.id, "", Place(pub.server, 0), 0)
    assert b'"action": "Join"' in (await personal_data.export(pub.bot.context, visitor)).content
    await personal_data.erase(new_context(pub.database, lambda: pub.now), visitor)
    await pub.wait(5)
    assert erased.name not in knockout.message.text
    assert len(await knockout.tables()) == 1


@pytest.mark.rough
async def test_a_deleted_thread_is_replaced_and_the_match_keeps_its_score(pub, knockout):
    await knockout.start(3, best_of=3)
    ((thread, *pair),) = await knockout.tables()
    await knockout.resign(thread, *pair)
    pub.world.delete_channel(thread)
    await pub.wait()
    ((another, *_),) = await knockout.tables()
    match = (await knockout.cup()).matches[1]
    assert (another is thread, match.stage, len(match.games)) == (False, Stage.PLAYING, 1)


@pytest.mark.rough
async def test_a_deleted_channel_refunds_the_cup(pub, knockout):
    await knockout.start(4, ante=10)
    pub.world.delete_channel(pub.here)
    await pub.wait(5)
    assert (await knockout.cup()).why is Why.UNREACHABLE
    assert await knockout.wallets() == [START] * 4


async def test_a_moderator_can_call_off_a_game_or_the_cup(pub, knockout, mod):
    await knockout.start(3, ante=10)
    ((thread, *pair),) = await knockout.tables()
    await knockout.sit(thread, *pair)
    await pub.slash(mod, "admin call-off", thread)
    await pub.wait()
    assert (await knockout.cup()).matches[1].replays == 1
    assert await knockout.tables() == [(thread, *pair)]
    await pub.slash(mod, "cup cancel", thread)
    assert await knockout.wallets() == [START] * 3
    assert not await pub.bot.landlord.look_in(pub.server, thread.id)


async def test_a_cup_whose_channel_is_closed_to_games_is_refunded(pub, knockout):
    await knockout.open(3, ante=10, starts="10m")
    await pub.configure(channels=(pub.world.channel().id,))
    await pub.wait(600)
    assert (await knockout.cup()).why is Why.WRONG_CHANNEL
    assert await knockout.wallets() == [START] * 3


async def test_a_restored_cup_is_drawn_with_a_new_secret(pub, knockout):
    old = (await (await knockout.open(3)).stored()).dice.secret
    await pub.bot.context.contests.of(Cups).reseal(pub.server, 1)
    await pub.press(pub.ann, knockout.message, "Start")
    stored = await knockout.stored()
    assert (stored.cup.phase, stored.dice.secret == old) == (Phase.PLAYING, False)


@pytest.mark.rough
async def test_a_damaged_cup_is_found_and_refunded_and_spoils_no_move(pub, knockout):
    await knockout.start(3, ante=10)
    ((thread, one, _),) = await knockout.tables()
    async with pub.database.write(pub.server) as tx:
        await tx.run("UPDATE cup_matches SET open_table = 99")
    assert "never hear from" in str(await audit.problems(pub.database))
    async with pub.database.write(pub.server) as tx:
        await tx.run("UPDATE cup_matches SET open_table = 1")
        await tx.run("UPDATE cups SET state = '{}'")
    assert "cannot be read" in str(await audit.problems(pub.database))
    await knockout.sit(thread, one)
    assert await knockout.wallets() == [START] * 3


@pytest.mark.rough
async def test_cancelling_a_damaged_cup_refunds_it(pub, knockout, mod):
    await knockout.open(3, ante=10)
    async with pub.database.write(pub.server) as tx:
        await tx.run("UPDATE cups SET state = '{}'")
    assert "no such cup" in (await pub.slash(mod, "cup cancel", cup=1)).text
    assert await knockout.wallets() == [START] * 3


async def test_the_audit_passes_an_overdue_cup_that_has_been_woken(pub, knockout, mod):
    await knockout.open(3, starts="10m")
    pub.now += 700
    await pub.slash(mod, "admin bar", player=pub.bob)
    assert await audit.problems(pub.database) == []


async def test_the_audit_passes_an_overdue_cup_that_1_1_owed_time(pub, knockout):
    await knockout.open(3, starts="10m")
    async with pub.database.write(pub.server) as tx:
        await tx.run("UPDATE cups SET owed = 60, due_at = ?", pub.now + 700)
    assert await audit.problems(pub.database) == []


async def test_a_match_that_was_a_walkover_says_so(pub, knockout):
    await knockout.start(4)
    await knockout.resign(*(await knockout.tables())[0])
    await pub.wait(5)
    bracket = await pub.world.press(pub.ann, knockout.message, "pd:cup-bracket:1:-1")
    await pub.idle()
    assert bracket.message.text.count("walkover") == 1
