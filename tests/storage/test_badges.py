import pytest

from bot import audit
from bot.trophies.badges import catch_up
from rules.ranking.badges import Badge
from rules.table import actions
from storage.leaderboards import careers
from storage.me import personal
from storage.trophies.badges import backlog, deeds, rows
from storage.trophies.badges.rows import Earned
from tests.keepsake.opening import open_keepsake
from tests.storage.leaderboards.regulars import BOX, SERVER, Regulars


@pytest.fixture
async def regulars(database):
    return await Regulars(database).enrol(6)


async def test_a_badge_comes_once_with_the_game_that_earns_it_and_never_by_walkover(regulars):
    await regulars.walkover(1, 2)
    assert not await regulars.read(rows.held, [1, 2])
    games = [await regulars.beat(1, 2) for _ in range(3)]
    new = [{badge for _, badge in game.new_badges} - {Badge.SHUT_BOX} for game in games]
    assert new == [{Badge.FIRST_WIN}, set(), {Badge.THREE_WINS}]
    assert (await regulars.landlord.look(SERVER, games[2].number)).new_badges == games[2].new_badges


async def test_a_crowd_and_a_spectators_bet_and_the_audit_of_them(regulars):
    game = await regulars.beat(1, 2, 3, 4, bets=[(5, 1, 10), (6, 2, 20)])
    assert {Earned(1, Badge.CROWD), Earned(5, Badge.SIDE_BET)} <= set(game.new_badges)
    assert await audit.problems(regulars.database) == []
    await regulars.write(rows.add, [Earned(6, Badge.SIDE_BET)], "table:1", 0)
    (finding,) = await audit.problems(regulars.database)
    assert "player 6: `side-bet` is not proved" in finding


async def test_a_hinted_game_earns_nothing(regulars):
    game = await regulars.game(BOX, 1, 2, hints="on")
    assert game.table.result and not await regulars.read(rows.held, [1, 2])


async def test_a_whole_climb_is_replayed_to_find_its_best_turn(regulars):
    game = await regulars.game("cant-stop", 1, 2, pace="quick")
    (won,) = (result for result in game.results if result.won)
    async with regulars.database.read() as tx:
        assert (await deeds.at_table(tx, game, won)).columns_in_a_turn in (1, 2)


async def test_erasing_deletes_them_and_a_later_result_brings_none_back(regulars):
    await regulars.beat(1, 2)
    game = await regulars.start(BOX, 2, 3, bets=[(1, 2, 10), (4, 3, 90)])
    await regulars.write(personal.forget, 1, regulars.now)
    while not game.table.game_on.thrown[1]:
        game = await regulars.play_on(game, 1)
    await regulars.act(game, actions.Leave(3, may_forfeit=True))
    assert not await regulars.read(rows.held, [1])


async def has_backlog(database, server):
    async with database.read() as tx:
        return await tx.row("SELECT 1 FROM badge_backlog WHERE server_id = ?", server)


async def test_what_1_0s_results_prove_is_awarded_quietly(database_url, monkeypatch):
    monkeypatch.setattr(backlog, "_GAMES_A_BATCH", 3)
    async with open_keepsake(database_url) as database:
        async with database.read() as tx:
            server = await tx.value("SELECT server_id FROM badge_backlog")
        while await has_backlog(database, server):
            await catch_up(database, server, 0)
        async with database.read() as tx:
            known = await tx.rows("SELECT player FROM careers WHERE server_id = ?", server)
            lives = await careers.load(tx, server, [player for (player,) in known])
            held = await rows.held(tx, server, lives)
            assert await tx.rows("SELECT 1 FROM badges WHERE quiet = 0") == []
        winners = {player for player, life in lives.items() if life.wins}
        assert winners and {p for p, badge in held if badge is Badge.FIRST_WIN} == winners
        shutters = {player for player, life in lives.items() if life.boxes_shut}
        assert {p for p, badge in held if badge is Badge.SHUT_BOX} == shutters
        assert await audit.problems(database) == []
